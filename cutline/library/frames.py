"""A polars or pandas frame as the rows of a body's list. pandas is never imported."""

from functools import cache
from itertools import repeat
from typing import Any, Protocol, get_args

import numpy as np

from cutline.errors import InvalidError
from cutline.inputs.fields import Body

Row = dict[str, Any]


class Frame(Protocol):
    """A `DataFrame` of polars or of pandas."""

    @property
    def columns(self) -> Any: ...


def is_frame(value: object) -> bool:
    return hasattr(type(value), "columns") and hasattr(value, "to_dict")


@cache
def inner_bodies(shape: type[Body]) -> dict[str, type[Body]]:
    """The fields that hold a body, or a list of them."""
    return {
        name: inner
        for name, field in shape.model_fields.items()
        for inner in (field.annotation, *get_args(field.annotation))
        if isinstance(inner, type) and issubclass(inner, Body)
    }


def read_frame(frame: Any, shape: type[Body], place: str) -> list[Row]:
    """A blank cell is a field left out. The fields of an inner body may be columns too."""
    names, inner = [str(name) for name in frame.columns], inner_bodies(shape)
    paths = [_path(name, shape, place) for name in names]
    for index, path in enumerate(paths):
        if path in paths[:index] or (len(path) > 1 and path[:1] in paths):
            raise InvalidError("Another column gives this too", f"{place}.{names[index]}")
    columns = [_cells(frame[name]) for name in frame.columns]
    rows: list[Row] = list(map(dict, map(zip, repeat(names), zip(*columns, strict=True))))
    for name, path, cells in zip(names, paths, columns, strict=True):
        if len(path) > 1:
            for row in rows:
                row.setdefault(path[0], {})[path[1]] = row.pop(name)
        elif name == "strokes" and None in cells:
            _refuse_blank_strokes(rows, place)
        elif name == "lie" and None in cells:
            cause = "Blank; leave out the rows that have no lie, or retract a shot with a dict"
            raise InvalidError(cause, f"{place}[{cells.index(None)}].lie")
    for name in inner.keys() & {path[0] for path in paths}:
        for row in rows:
            row[name] = _inner(row[name], inner[name])
    if inner or any(None in cells for cells in columns):
        return [_without_blanks(row, shape) for row in rows]
    return rows


def _path(column: str, shape: type[Body], place: str) -> tuple[str, ...]:
    """A player's `mean`, `skill_mean` or `skill.mean` is ("skill", "mean")."""
    if column in shape.model_fields:
        return (column,)
    for name, inner in inner_bodies(shape).items():
        if (
            field := column.removeprefix(f"{name}_").removeprefix(f"{name}.")
        ) in inner.model_fields:
            return name, field
    raise InvalidError("No such field", f"{place}.{column[:100]}")


def _cells(column: Any) -> list[Any]:
    """None where it is null or NaN."""
    if not hasattr(column, "isna"):  # polars
        return list((column.fill_nan(None) if column.dtype.is_float() else column).to_list())
    cells = column.to_numpy(object, copy=True)
    cells[column.isna().to_numpy()] = None
    return [cell.tolist() if isinstance(cell, np.generic | np.ndarray) else cell for cell in cells]


def _refuse_blank_strokes(rows: list[Row], place: str) -> None:
    """It could mean not played, picked up or retracted, and each has its own price."""
    for index, row in enumerate(rows):
        if row["strokes"] is None and not row.get("picked_up"):
            cause = "Blank; leave out the rows that have no score, or retract one with a dict"
            raise InvalidError(cause, f"{place}[{index}].strokes")


def _inner(value: Any, shape: type[Body]) -> Any:
    if isinstance(value, list):
        return [_inner(each, shape) for each in value]
    if not isinstance(value, dict):
        return value
    row = {name: None if _is_nan(cell) else cell for name, cell in value.items()}
    return _without_blanks(row, shape) if any(cell is not None for cell in row.values()) else None


def _is_nan(cell: object) -> bool:
    return isinstance(cell, float) and cell != cell


def _without_blanks(row: Row, shape: type[Body]) -> Row:
    optional = _optional(shape)
    return {name: cell for name, cell in row.items() if cell is not None or name not in optional}


@cache
def _optional(shape: type[Body]) -> frozenset[str]:
    return frozenset(name for name, field in shape.model_fields.items() if not field.is_required())
