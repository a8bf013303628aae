"""What a caller gives, as a checked body. Any list in it may be a data frame."""

from collections.abc import Mapping
from itertools import chain
from typing import Any, TypeVar, cast

import numpy as np
from pydantic import BaseModel, ValidationError

from cutline.errors import InvalidError
from cutline.inputs.batch import Batch
from cutline.inputs.causes import MOST_CAUSES, cause_of, path_of
from cutline.inputs.fields import Body
from cutline.inputs.trading import Supposition
from cutline.library.frames import Frame, inner_bodies, is_frame, read_frame

Checked = TypeVar("Checked", bound=Body)
Json = Mapping[str, Any]

_PLAIN = frozenset({str, int, float, bool, type(None)})


def checked(shape: type[Checked], given: object, name: str = "") -> Checked:
    """Or an `InvalidError` in the service's words. `name` is that of the caller's argument."""
    if isinstance(given, shape):
        return given
    if not isinstance(given, Mapping):
        raise InvalidError(f"Input should be a dict, not {type(given).__name__}", name)
    try:
        return shape.model_validate(_plain(given, shape, ()))
    except ValidationError as error:
        found = error.errors()[:MOST_CAUSES]
        causes = [(path_of(each["loc"]) or name, cause_of(each)) for each in found]
        detail = "; ".join(f"{field}: {cause}" for field, cause in causes)
        raise InvalidError(detail, causes[0][0]) from None


def checked_batch(given: Batch | Json | Frame) -> Batch:
    return checked(Batch, _as_body(given), "batch")


def checked_supposition(given: Batch | Json | Frame) -> Batch:
    return given if isinstance(given, Batch) else checked(Supposition, _as_body(given), "batch")


def _as_body(given: Batch | Json | Frame) -> object:
    """A frame alone holds scores or, if it has a `lie`, shots."""
    if is_frame(given):
        return {"shots" if "lie" in cast(Frame, given).columns else "scores": given}
    return given


def _plain(value: Any, shape: type[Body] | None, place: tuple[str | int, ...]) -> Any:
    """With Python's own values in place of numpy's, and rows in place of frames."""
    if type(value) in _PLAIN or isinstance(value, BaseModel):
        return value
    if type(value) is list and _is_plain(value):
        return value  # as scores nearly always are, of which there may be 100,000
    if isinstance(value, Mapping):
        inner = inner_bodies(shape) if shape else {}
        return {key: _plain(part, inner.get(key), (*place, key)) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item, shape, (*place, index)) for index, item in enumerate(value)]
    if shape and is_frame(value):
        return read_frame(value, shape, path_of(place))
    if isinstance(value, np.datetime64):  # `tolist` would give nanoseconds as a bare number
        return value.astype("datetime64[us]").item()
    if hasattr(value, "tolist"):  # numpy's numbers and arrays, and pandas's series
        return value.tolist()
    return value.to_list() if hasattr(value, "to_list") else value


def _is_plain(items: list[Any]) -> bool:
    """Whether they are Python's own values, or dicts of those."""
    kinds = set(map(type, items))
    if kinds == {dict}:
        kinds = set(map(type, chain.from_iterable(map(dict.values, items))))
    return kinds <= _PLAIN
