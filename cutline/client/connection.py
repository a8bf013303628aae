"""What the two clients share on the way to a server: headers, signatures and when to retry."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

import httpx
from standardwebhooks.webhooks import EmptyWebhookSecretError, Webhook
from tenacity import retry_if_exception, stop_after_attempt

from cutline.client.address import is_local
from cutline.client.call import Call, Reply
from cutline.client.failures import UnreachableError, refusal
from cutline.errors import CutlineError, InvalidError, TooManyError, UnavailableError
from cutline.retry import backoff

_CONNECT_SECONDS = 5
_BACKOFF = backoff(0.5, 8)
_LONGEST_WAIT_SECONDS = 60  # a call that is told to wait longer raises, and does not seem to hang


class Connection:
    """It does no I/O itself."""

    def __init__(
        self, url: str, key: str | None, webhook_secret: str | None, timeout: float, retries: int
    ) -> None:
        self._url, self._timeout = url, timeout
        self._webhook = None if webhook_secret is None else _webhook(webhook_secret)
        self.reached = False  # until it has been, a failure is most likely a wrong address
        self.httpx_options: dict[str, Any] = {
            "base_url": url,
            "headers": {"Authorization": f"Bearer {key.strip()}"} if key else {},
            # Each subscription holds a connection, and none may keep a write waiting.
            "limits": httpx.Limits(max_connections=None, max_keepalive_connections=20),
            # A proxy named in the environment has no business with this machine's own traffic.
            "trust_env": not is_local(url),
        }
        self.retry_options: dict[str, Any] = {
            "retry": retry_if_exception(self._is_worth_retrying),
            "wait": _BACKOFF,
            "stop": stop_after_attempt(1 + retries),
            "reraise": True,
        }

    def request(self, call: Call[Any]) -> dict[str, Any]:
        """httpx's arguments for one attempt. Each is signed afresh, since signatures expire."""
        headers, timeout = dict(call.headers), call.timeout or self._timeout
        if call.body is not None:
            headers["Content-Type"] = "application/json"
        if call.webhook_id:
            headers["webhook-id"] = call.webhook_id
            headers |= self._signature(call.webhook_id, call.body or b"")
        return {
            "method": call.method,
            "url": call.path,
            "params": call.params,
            "content": call.body,
            "headers": headers,
            "timeout": httpx.Timeout(timeout, connect=min(timeout, _CONNECT_SECONDS)),
        }

    @contextmanager
    def reaching(self) -> Iterator[None]:
        """Around I/O, to turn httpx's errors into Cutline's."""
        try:
            yield
        except httpx.RequestError as error:
            if isinstance(error, httpx.ReadError | httpx.ReadTimeout | httpx.RemoteProtocolError):
                self.reached = True  # the request went out, and its reply was lost
            cause = str(error).rstrip(".") or type(error).__name__
            raise UnreachableError(
                f"Cannot reach {self._url}: {cause}. Is `cutline serve` running?"
            ) from error

    def check(self, response: httpx.Response) -> None:
        """Raise if it is a refusal, whose body must have been read."""
        self.reached = True
        if not response.is_success and response.status_code != httpx.codes.NOT_MODIFIED:
            raise refusal(response)

    def parse(self, call: Call[Reply], response: httpx.Response) -> Reply:
        try:
            return call.parse(response.content)
        except ValueError as error:
            raise CutlineError(
                f"The reply to {call.path} is not what this version of Cutline gives"
            ) from error

    def _is_worth_retrying(self, error: BaseException) -> bool:
        return (
            self.reached
            and isinstance(error, TooManyError | UnavailableError)
            and (error.retry_after or 0) <= _LONGEST_WAIT_SECONDS
        )

    def _signature(self, webhook_id: str, body: bytes) -> dict[str, str]:
        if self._webhook is None:
            return {}
        now = datetime.now(UTC)
        return {
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": self._webhook.sign(webhook_id, now, body.decode()),
        }


def _webhook(secret: str) -> Webhook:
    try:
        return Webhook(secret.strip())
    except (ValueError, EmptyWebhookSecretError):
        cause = "The webhook secret must be whsec_ followed by base64"
        raise InvalidError(cause, "webhook_secret") from None
