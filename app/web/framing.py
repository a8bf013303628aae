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
                # A refused embed says why in its frame, or its author would see only a blank.
                is_refused_embed = message["status"] == 403 and scope["path"].startswith("/embed/")
                if _POLICY not in dict(headers) and not is_refused_embed:
                    message = {**message, "headers": [*headers, *_REFUSAL]}
            await send(message)

        await self._app(scope, receive, refusing if scope["type"] == "http" else send)
