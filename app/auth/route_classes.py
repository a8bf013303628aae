"""Routes that take a body. Access is checked, then the size, and only then is it parsed."""

import json
from collections.abc import AsyncGenerator, Callable, Coroutine
from typing import Any

from fastapi import Request, Response, Security
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer
from starlette.requests import ClientDisconnect

from app.auth.access import Access
from app.platform import limits
from cutline.errors import CutlineError, InvalidError, TooLargeError

# A dependency that only tells OpenAPI of the key. The route classes check it, before the body.
TAKES_KEY = Security(HTTPBearer(auto_error=False))


class _JsonRequest(Request):
    body_bytes = limits.BODY_BYTES
    _parsed: dict[str, Any] | None = None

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

    async def json(self) -> dict[str, Any]:
        if self._parsed is None:
            try:
                parsed = json.loads(await self.body())
            except (ValueError, RecursionError) as error:
                raise InvalidError(f"Not valid JSON: {error}", "body") from None
            if not isinstance(parsed, dict):
                raise InvalidError("Input should be a JSON object", "body")
            self._parsed = parsed
        return self._parsed


def _check_size(size: int, most: int) -> None:
    if size > most:
        raise TooLargeError(f"Larger than the limit of {most:,} bytes", "body")


class WriteRoute(APIRoute):
    """Needs the key. Give it to a router as `route_class`."""

    body_bytes: int | None = None  # a limit below the usual one
    parses = True  # False leaves the bytes to the route

    async def admit(self, access: Access, request: Request) -> None:
        access.check_key(request)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handler = super().get_route_handler()

        async def guarded(raw: Request) -> Response:
            # Every body is JSON, whatever it is called: `curl -d` calls it a form.
            headers = [(b"content-type", b"application/json"), *raw.scope["headers"]]
            request = _JsonRequest({**raw.scope, "headers": headers}, raw.receive)
            request.body_bytes = self.body_bytes or limits.BODY_BYTES
            await self.admit(request.app.state.services.access, request)
            if self.parses:
                await request.json()  # FastAPI would blur the cause of a failure
            return await handler(request)

        return guarded


class OpenRoute(WriteRoute):
    """Takes a question and stores nothing, so needs no key."""

    async def admit(self, access: Access, request: Request) -> None:
        """Anyone may ask."""


class WebhookRoute(WriteRoute):
    """Needs the key or a signature."""

    async def admit(self, access: Access, request: Request) -> None:
        await access.check_key_or_signature(request)
