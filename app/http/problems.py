"""Every error leaves as RFC 9457 problem details."""

import json
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from app.errors import CutlineError

_MOST_CAUSES = 20
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}
_PLAINER = {
    "extra_forbidden": "No such field",
    "model_attributes_type": "Input should be a JSON object",
}


class Cause(BaseModel):
    field: str = Field(examples=["scores[0].hole"])
    detail: str = Field(examples=["Input should be less than or equal to 18"])


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str
    field: str | None = Field(None, description="The first input at fault, if one is.")
    errors: list[Cause] = []


_SCHEMA = {"$ref": "#/components/schemas/Problem"}
_DOCUMENTED = {"model": Problem, "content": {"application/problem+json": {"schema": _SCHEMA}}}
RESPONSES: dict[int | str, dict[str, Any]] = {
    "4XX": {"description": "Refused; nothing changed.", **_DOCUMENTED},
    503: {"description": "Try again after Retry-After.", **_DOCUMENTED},
}


async def _refused(_request: Request, error: CutlineError) -> Response:
    causes = [Cause(field=error.field, detail=error.detail)] if error.field else []
    return _problem(error.status, error.detail, causes, _HEADERS.get(error.status))


async def _invalid(_request: Request, error: RequestValidationError) -> Response:
    causes = [
        Cause(
            field=_path(each["loc"]),
            detail=_PLAINER.get(each["type"], each["msg"].removeprefix("Value error, ")),
        )
        for each in error.errors()[:_MOST_CAUSES]
    ]
    return _problem(422, "", causes)


async def _unrouted(_request: Request, error: HTTPException) -> Response:
    return _problem(error.status_code, error.detail, [], error.headers)


async def _broken(_request: Request, _error: Exception) -> Response:
    return _problem(500, "A fault in Cutline; the server's log has the details", [])


HANDLERS: dict[Any, Any] = {
    Exception: _broken,
    CutlineError: _refused,
    RequestValidationError: _invalid,
    HTTPException: _unrouted,
}


def _path(location: tuple[str | int, ...]) -> str:
    """("body", "scores", 0, "hole") is scores[0].hole."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:100]}" for step in location[1:])
    return "".join(steps).removeprefix(".") or str(location[0])


def _problem(
    status: int, detail: str, causes: list[Cause], headers: Mapping[str, str] | None = None
) -> Response:
    problem = Problem(
        title=HTTPStatus(status).phrase,
        status=status,
        detail="; ".join(f"{cause.field}: {cause.detail}" for cause in causes) or detail,
        field=causes[0].field if causes else None,
        errors=causes,
    )
    return Response(json.dumps(problem.model_dump()), status, headers, "application/problem+json")
