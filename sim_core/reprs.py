"""Reprs that fit a few lines of a notebook, for values that hold a whole field."""

from dataclasses import fields
from typing import Any

import numpy as np

_MOST_ITEMS = 4


def short_repr(self: Any) -> str:
    """A dataclass's `__repr__`, with the size of each array or long collection in its place."""
    parts = (f"{each.name}={_short(getattr(self, each.name))}" for each in fields(self))
    return f"{type(self).__name__}({', '.join(parts)})"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _short(value: object) -> str:
    if isinstance(value, np.ndarray):
        return f"<array {value.shape}>"
    if isinstance(value, list | tuple | dict) and len(value) > _MOST_ITEMS:
        return f"<{counted(len(value), 'item')}>"
    return repr(value)
