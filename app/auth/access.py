"""Who may do what: the holder of a key, or a sender who signs by Standard Webhooks."""

import re
from urllib.parse import unquote

from pydantic import SecretStr
from standardwebhooks.webhooks import EmptyWebhookSecretError, Webhook, WebhookVerificationError
from starlette.requests import HTTPConnection, Request

from app.auth.embed_keys import check_shown
from app.auth.keyring import Grant, Keyring
from app.auth.pool_secrets import is_for_its_pool
from app.auth.store import Role
from app.platform.settings import Settings
from cutline.errors import CutlineError, ForbiddenError, UnauthorizedError, UnavailableError

_TOURNAMENTS = "/v1/tournaments"
_BETTING_TOOLS = "/betting-tools/"  # a key in their query shows books' prices, even to open reads
# Data Golf's routes, whose clients would take a 401's body for data.
DATA_GOLF = ("/preds/", "/field-updates", "/get-", "/historical-", _BETTING_TOOLS)
_MAKING_A_POOL = re.compile(
    rf"POST {_TOURNAMENTS}/[^/]+/pools|\w+ {_TOURNAMENTS}/[^/]+/pool-options"
)
BEARER = "bearer"


class Access:
    def __init__(self, settings: Settings, keyring: Keyring) -> None:
        self.keyring = keyring
        self.private_reads = settings.private_reads
        secrets = {
            "CUTLINE_WEBHOOK_SECRET": settings.webhook_secret,
            "CUTLINE_PREVIOUS_WEBHOOK_SECRET": settings.previous_webhook_secret,
        }
        self._webhooks = [_webhook(name, secret) for name, secret in secrets.items() if secret]

    async def admit(self, connection: HTTPConnection, query_key: str | None) -> None:
        """Note whose request this is and, if reads are private, refuse one who may not read."""
        scope, grant = connection.scope, None
        if (key := bearer_of(connection)) is not None:
            if is_for_its_pool(key, scope["path"]):
                scope["pool_secret"] = key  # only the pool can tell, so each of its routes asks
                return
            try:
                grant = scope["grant"] = await self.keyring.find(key)
            except UnavailableError:
                if self.private_reads or scope.get("method", "GET") != "GET":
                    raise
        elif query_key and self.private_reads:
            grant = await self.keyring.find(query_key)
        elif query_key and scope["path"].startswith(_BETTING_TOOLS):
            found = await self.keyring.find(query_key)
            scope["reader"] = found if found and found.has("read") else None
        if not self.private_reads or _is_signed_score(connection):
            return
        if grant is None:
            cause = "Send a valid key, as the header 'Bearer KEY' or, to read, the query 'key'"
            if scope["path"].startswith(DATA_GOLF):
                raise ForbiddenError(cause, "key")
            raise UnauthorizedError(cause, "Authorization")
        if grant.role == "embed":
            check_shown(connection, f"{_TOURNAMENTS}/{_tournament(connection)}")
            grant.require("embed", _tournament(connection))
        elif scope["path"] != _TOURNAMENTS:  # that list shows each key its own
            makes = _MAKING_A_POOL.fullmatch(f"{scope.get('method')} {scope['path']}")
            grant.require("pools" if makes else "read", _tournament(connection))
        scope["reader"] = grant

    async def check_publishable(self, key: str) -> None:
        """An address that gives away a stronger key must fail before its author publishes it."""
        grant = await self.keyring.find(key)
        if grant and grant.role != "embed":
            raise ForbiddenError(
                "That key opens more than embeds, so it must not be in a public address. Revoke it "
                "if others have seen it. A private server needs an embed key, and an open one none",
                "key",
            )

    async def check_key_or_signature(self, request: Request) -> None:
        try:
            check_key(request)
        except CutlineError:
            if "webhook-signature" not in request.headers:
                raise
            await self._check_signature(request)

    async def _check_signature(self, request: Request) -> None:
        cause = "This server has no webhook secret"
        for webhook in self._webhooks:
            try:
                webhook.verify(await request.body(), dict(request.headers), json_parse=False)
            except (WebhookVerificationError, ValueError) as error:
                cause = str(error)
            else:
                return
        raise UnauthorizedError(cause, "webhook-signature")


def bearer_of(connection: HTTPConnection) -> str | None:
    """A browser cannot set a WebSocket's headers, so it offers the subprotocols `bearer, KEY`.

    Their few allowed characters mean that the key may be percent-encoded.
    """
    offered: list[str] = connection.scope.get("subprotocols") or []
    if len(offered) == 2 and offered[0] == BEARER:
        return unquote(offered[1])
    scheme, _, key = connection.headers.get("authorization", "").partition(" ")
    return key.strip() if scheme.lower() == BEARER else None


def reader_of(connection: HTTPConnection) -> Grant | None:
    """The key that this read rests on. There is none where reads are open."""
    return connection.scope.get("reader")


def is_limited(request: HTTPConnection) -> bool:
    """Whether it comes with a key that is limited to some tournaments."""
    grant: Grant | None = request.scope.get("grant")
    return grant is not None and not grant.covers(None)


def check_key(request: HTTPConnection, role: Role = "write") -> None:
    """Only a header counts, since URLs get copied. Beyond a tournament, it takes an admin."""
    grant: Grant | None = request.scope.get("grant")
    if grant is None:
        given = "grant" in request.scope
        cause = "That is not a valid key" if given else "This needs the header 'Bearer KEY'"
        raise UnauthorizedError(cause, "Authorization")
    tournament_id = _tournament(request)
    grant.require(role if tournament_id else "admin", tournament_id)


def _webhook(name: str, secret: SecretStr) -> Webhook:
    try:
        return Webhook(secret.get_secret_value().strip())
    except (ValueError, EmptyWebhookSecretError):
        raise CutlineError(f"{name} must be whsec_ followed by base64") from None


def _tournament(connection: HTTPConnection) -> str | None:
    path: str = connection.scope["path"]
    return path.split("/")[3] if path.startswith(f"{_TOURNAMENTS}/") else None


def _is_signed_score(connection: HTTPConnection) -> bool:
    """Its route checks the signature, which takes the body."""
    scope = connection.scope
    return (
        scope.get("method") == "POST"
        and scope["path"] == f"{_TOURNAMENTS}/{_tournament(connection)}/scores"
        and "webhook-signature" in connection.headers
    )
