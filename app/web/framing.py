"""Only an embed may be framed. Every reply that has no policy of its own gets one that refuses."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send

_POLICY = b"content-security-policy"
_REFUSAL = [(_POLICY, b"frame-ancestors 'none'"), (b"x-frame-options", b"DENY")]


class NoFramingMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def refusing(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = message.get("headers", [])
                if _POLICY not in dict(headers):
                    message = {**message, "headers": [*headers, *_REFUSAL]}
            await send(message)

        # An embed's refusal is shown in its frame, or its author would see only a blank.
        is_framed = scope["type"] != "http" or scope["path"].startswith("/embed/")
        await self._app(scope, receive, send if is_framed else refusing)
