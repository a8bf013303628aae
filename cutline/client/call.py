"""One call of the API as a value: what to send, and how to read the reply."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from typing import Any, Generic, TypeVar
from urllib.parse import quote

from pydantic import BaseModel, TypeAdapter

from cutline.errors import InvalidError

Reply = TypeVar("Reply")


@dataclass(frozen=True)
class Call(Generic[Reply]):
    method: str
    path: str
    parse: Callable[[bytes], Reply]
    query: Mapping[str, Any] = field(default_factory=dict)
    body: bytes | None = None
    headers: Mapping[str, str] = field(default_factory=dict)
    webhook_id: str | None = None  # the same in every attempt, so that the server sees a retry
    timeout: float | None = None  # by default, the client's

    @property
    def params(self) -> dict[str, Any]:
        return {name: _param(value) for name, value in self.query.items() if value is not None}


def parser(shape: type[Reply]) -> Callable[[bytes], Reply]:
    """It checks the reply, and makes its times and dates what their types say."""
    parse: Callable[[bytes], Reply] = _adapter(shape).validate_json  # type: ignore[arg-type]
    return parse


@cache
def _adapter(shape: type) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def tournament_path(tournament_id: str, route: str = "") -> str:
    return f"/v1/tournaments/{segment(tournament_id, 'tournament_id')}{route}"


def segment(id_: str, name: str) -> str:
    """The server unquotes a path before it routes it, so a slash could reach another route."""
    if not id_ or "/" in id_:
        raise InvalidError(f"{name}: {id_!r} is empty or has a slash", name)
    return quoted(id_)


def quoted(id_: str) -> str:
    """Dots too, or an id of ".." would go up a level."""
    return quote(id_, safe="").replace(".", "%2E")


def to_json(body: object) -> bytes:
    """NaN is sent as it is, to be refused. As null it would retract a score."""
    return json.dumps(body, default=_plain).encode()


def _plain(value: object) -> object:
    if isinstance(value, BaseModel):
        return value.model_dump(exclude_unset=True)  # an omitted field stays, and null clears
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, date):
        return value.isoformat()
    if hasattr(value, "tolist"):  # numpy's numbers and arrays
        return value.tolist()
    raise TypeError(f"A {type(value).__name__} cannot be sent as JSON")


def _param(value: Any) -> object:
    if isinstance(value, date):
        return value.isoformat()
    return list(value) if hasattr(value, "__iter__") and not isinstance(value, str) else value
