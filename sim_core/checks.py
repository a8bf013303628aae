"""Refusing nonsense by name, with ValueError.

Stored logs and histories are read back through these checks, so a bound must never be narrower
than what a release has accepted. The service's own limits are tighter, and are in `cutline`.
"""

import math
from collections import Counter
from collections.abc import Collection, Iterable
from typing import Any

import numpy as np

_WHOLE = (int, np.integer)
_NUMBER = (float, np.floating, *_WHOLE)


def number(name: str, value: object, low: float = -math.inf, high: float = math.inf) -> None:
    if not (isinstance(value, _NUMBER) and math.isfinite(value) and low <= value <= high):
        raise ValueError(f"{name} must be a finite number{_bounds(low, high)}, not {value!r}")


def positive(name: str, value: object) -> None:
    if not (isinstance(value, _NUMBER) and 0 < value < math.inf):
        raise ValueError(f"{name} must be a finite number above 0, not {value!r}")


def whole(name: str, value: object, low: float = -math.inf, high: float = math.inf) -> None:
    if not (isinstance(value, _WHOLE) and low <= value <= high):
        raise ValueError(f"{name} must be a whole number{_bounds(low, high)}, not {value!r}")


def numbers(
    name: str, values: Collection[Any], count: int, low: float = -math.inf, high: float = math.inf
) -> None:
    length(name, values, count)
    for value in values:
        number(f"each of {name}", value, low, high)


def length(name: str, values: object, count: int) -> None:
    found = len(values) if isinstance(values, Collection) else repr(values)
    if found != count:
        raise ValueError(f"{name} must have {count} values, not {found}")


def one_of(name: str, value: object, choices: Collection[object]) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")


def distinct(name: str, ids: Iterable[str]) -> None:
    for each, count in Counter(ids).items():
        if count > 1:
            raise ValueError(f"{name} {each!r} is listed twice")


def is_unknown(value: object) -> bool:
    """A data frame gives NaN for a blank."""
    return value is None or (isinstance(value, _NUMBER) and math.isnan(value))


def _bounds(low: float, high: float) -> str:
    if high < math.inf:
        return f" from {low:g} to {high:g}"
    return f" of at least {low:g}" if low > -math.inf else ""
