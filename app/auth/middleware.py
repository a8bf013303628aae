"""What every request passes before it is routed, so that a new route is guarded from the start."""

from urllib.parse import parse_qsl, urlencode

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from app.auth.access import BEARER, Access, bearer_of
from app.auth.embed_keys import is_for_publishing
from app.auth.pool_secrets import is_pool_secret
from app.auth.quota import RateLimit, client_of
from app.platform import metrics, problems
from app.platform.priority import WritePriority
from app.platform.settings import Settings
from cutline.errors import CutlineError, ForbiddenError

_PROBES = frozenset({"/healthz", "/readyz"})
# These stay open when reads are private, so they must serve only files that ship with Cutline.
_SHIPPED = frozenset({"/", "/favicon.ico", "/docs", "/openapi.json"})
_SHIPPED_FOLDERS = ("/static/", "/static-offline-docs/", "/embed/")
# Open too, since a chat has no key. Where reads are private, they say nothing.
_PREVIEWS = ("/p/", "/t/")


class AccessMiddleware:
    def __init__(
        self, app: ASGIApp, access: Access, priority: WritePriority, settings: Settings
    ) -> None:
        self._app, self._access, self._priority = app, access, priority
        self._rate, self._origins = RateLimit(settings.rate_limit), settings.cors_origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            connection = HTTPConnection(scope)
            if BEARER in scope.get("subprotocols", ()):
                send = _agreeing_to_bearer(send)
            if not _may_write(connection):
                await self._priority.turn()
            try:
                await self._check(connection)
            except CutlineError as error:
                if scope["type"] == "websocket":
                    return await problems.close(WebSocket(scope, receive, send), error)
                return await problems.refusal(error)(scope, receive, send)
        return await self._app(scope, receive, send)

    async def _check(self, connection: HTTPConnection) -> None:
        path, key = connection.scope["path"], _take_key(connection.scope)
        if path in _PROBES:
            return
        metrics.REQUESTS.inc()
        self._rate.count(client_of(connection))
        if connection.scope["type"] == "websocket":
            self._check_origin(connection)
        if key and is_for_publishing(path):
            await self._access.check_publishable(key)
        if path not in _SHIPPED and not path.startswith((*_SHIPPED_FOLDERS, *_PREVIEWS)):
            await self._access.admit(connection, key)

    def _check_origin(self, connection: HTTPConnection) -> None:
        """Browsers do not apply CORS to WebSockets. Other clients need send no Origin."""
        origin = connection.headers.get("origin")
        if origin is None or origin in self._origins or "*" in self._origins:
            return
        hosts = (connection.headers.get(name) for name in ("host", "x-forwarded-host"))
        if origin.partition("://")[2] not in hosts:
            raise ForbiddenError("The page's origin is not in CUTLINE_CORS_ORIGINS", "Origin")


def _may_write(connection: HTTPConnection) -> bool:
    """A pool's entrants and organiser are readers, as far as scores go."""
    if connection.scope.get("method", "GET") in ("GET", "HEAD"):
        return False
    has_credentials = any(map(connection.headers.get, ("authorization", "webhook-signature")))
    return has_credentials and not is_pool_secret(bearer_of(connection) or "")


def _agreeing_to_bearer(send: Send) -> Send:
    """A browser drops a WebSocket that agrees to none of the subprotocols that it offered."""

    async def agreeing(message: Message) -> None:
        accepts = message["type"] == "websocket.accept"
        await send({**message, "subprotocol": BEARER} if accepts else message)

    return agreeing


def _take_key(scope: Scope) -> str | None:
    """Remove `key` from the query, so that no route, cache or log ever sees it."""
    if b"key=" not in scope["query_string"]:
        return None
    query = parse_qsl(scope["query_string"].decode("latin-1"), keep_blank_values=True)
    scope["query_string"] = urlencode([pair for pair in query if pair[0] != "key"]).encode()
    return dict(query).get("key")
