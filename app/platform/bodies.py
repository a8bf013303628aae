"""Routes that take a body. Access is checked, then the size, and only then is it parsed."""

import json
from collections.abc import AsyncGenerator, Callable, Coroutine
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic import BaseModel, ValidationError
from starlette.requests import ClientDisconnect

from app.platform import limits
from app.platform.dependencies import part
from app.platform.executors import ReadExecutors
from cutline.errors import CutlineError, InvalidError, TooLargeError


class _JsonRequest(Request):
    body_bytes = limits.BODY_BYTES
    parsed: object = None

    async def stream(self) -> AsyncGenerator[bytes, None]:
        _check_size(int(self.headers.get("content-length", 0)), self.body_bytes)
        size = 0
        try:
            async for chunk in super().stream():
                size += len(chunk)
                _check_size(size, self.body_bytes)
                yield chunk
        except ClientDisconnect:
            raise CutlineError("The connection closed before its end", "body") from None

    async def json(self) -> object:
        return self.parsed


def _check_size(size: int, most: int) -> None:
    if size > most:
        raise TooLargeError(f"Larger than the limit of {most:,} bytes", "body")


def _json_object(body: bytes) -> dict[str, Any]:
    """FastAPI's own parsing would blur the cause of a failure."""
    try:
        parsed = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise InvalidError(f"Not valid JSON: {error}", "body") from None
    if not isinstance(parsed, dict):
        raise InvalidError("Input should be a JSON object", "body")
    return parsed


class BodyRoute(APIRoute):
    """Give a subclass to a router as `route_class`."""

    body_bytes: int | None = None  # a limit below the usual one

    async def admit(self, request: Request) -> None:
        """Raise if the sender may not. By default anyone may."""

    async def parse(self, request: Request) -> object:
        return _json_object(await request.body())

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handler = super().get_route_handler()

        async def guarded(raw: Request) -> Response:
            # Every body is JSON, whatever it is called: `curl -d` calls it a form.
            headers = [(b"content-type", b"application/json"), *raw.scope["headers"]]
            request = _JsonRequest({**raw.scope, "headers": headers}, raw.receive)
            request.body_bytes = self.body_bytes or limits.BODY_BYTES
            await self.admit(request)
            request.parsed = await self.parse(request)
            return await handler(request)

        return guarded


class QuestionRoute(BodyRoute):
    """Stores nothing, so needs no key. Checking its body is a reader's work, off the event loop."""

    async def parse(self, request: Request) -> object:
        assert self.body_field is not None
        body = await request.body()
        shape: type[BaseModel] = self.body_field.field_info.annotation  # type: ignore[assignment]
        readers = part(request, ReadExecutors)

        def checked() -> BaseModel:
            parsed = _json_object(body)
            readers.priority.give_way()
            return shape.model_validate(parsed, from_attributes=True)

        try:
            return await readers.work.run(checked)
        except ValidationError as error:
            faults = [{**each, "loc": ("body", *each["loc"])} for each in error.errors()]
            raise RequestValidationError(faults) from None
