"""Who may write: the holder of the key, or a sender who signs by Standard Webhooks."""

import hmac

from fastapi import Request
from standardwebhooks.webhooks import EmptyWebhookSecretError, Webhook, WebhookVerificationError

from app.api_key import api_key
from app.errors import CutlineError, UnauthorizedError
from app.settings import Settings


class Access:
    def __init__(self, settings: Settings) -> None:
        self._key = api_key(settings).encode()
        secret = settings.webhook_secret
        try:
            self._webhook = Webhook(secret.get_secret_value().strip()) if secret else None
        except (ValueError, EmptyWebhookSecretError):
            raise CutlineError("CUTLINE_WEBHOOK_SECRET must be whsec_ followed by base64") from None

    def check_key(self, request: Request) -> None:
        scheme, _, key = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            raise UnauthorizedError("Writes need the header 'Bearer KEY'", "Authorization")
        if not hmac.compare_digest(key.strip().encode(), self._key):
            raise UnauthorizedError("That is not this server's key", "Authorization")

    async def check_key_or_signature(self, request: Request) -> None:
        try:
            self.check_key(request)
        except UnauthorizedError:
            if "webhook-signature" not in request.headers:
                raise
            await self._check_signature(request)

    async def _check_signature(self, request: Request) -> None:
        if self._webhook is None:
            raise UnauthorizedError("This server has no webhook secret", "webhook-signature")
        try:
            self._webhook.verify(await request.body(), dict(request.headers), json_parse=False)
        except (WebhookVerificationError, ValueError) as error:
            raise UnauthorizedError(str(error), "webhook-signature") from None
