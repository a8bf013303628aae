"""Refusing a query that a route would not read, since a typo would price the wrong thing."""

from collections import Counter
from typing import Any, get_args, get_origin

from fastapi import params
from fastapi.dependencies.utils import get_flat_params
from starlette.requests import HTTPConnection

from cutline.errors import InvalidError

_KNOWN: dict[object, dict[str, bool]] = {}  # `_parameters`, by each route's function


async def check_query(connection: HTTPConnection) -> None:
    """A dependency of every route. Only those under /v1 are ours to be strict about."""
    if not (connection.scope["query_string"] and connection.scope["path"].startswith("/v1/")):
        return
    route = connection.scope["route"]
    if (repeatable := _KNOWN.get(route.endpoint)) is None:
        repeatable = _KNOWN[route.endpoint] = _parameters(route)
    for name, times in Counter(name for name, _ in connection.query_params.multi_items()).items():
        if name not in repeatable:
            known = ", ".join(repeatable) or "none"
            raise InvalidError(
                f"No such parameter; this route takes {known}", name[:100] or "query"
            )
        if times > 1 and not repeatable[name]:
            raise InvalidError("It may be given only once", name)


def _parameters(route: Any) -> dict[str, bool]:
    """By name, whether each may be repeated."""
    found = {
        field.alias: _is_list(field.field_info.annotation)
        for field in get_flat_params(route.dependant)
        if not isinstance(field.field_info, params.Path | params.Header)
    }
    by_hand = (getattr(route, "openapi_extra", None) or {}).get("parameters", ())
    return found | {each["name"]: False for each in by_hand}


def _is_list(annotation: object) -> bool:
    return get_origin(annotation) is list or any(map(_is_list, get_args(annotation)))
