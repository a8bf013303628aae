"""Calling ESPN politely. Only these two paths are ever asked for: no link, and no redirect."""

import random
import threading
import time
from contextlib import suppress
from datetime import UTC, date, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version

import httpx

from app.auth.server_key import is_local
from app.platform import limits
from cutline.errors import CutlineError

_GAP_SECONDS = 1.0  # between requests
_LONGEST_BACKOFF = 256  # gaps
_LONGEST_RETRY_AFTER = 3600.0


class SiteError(CutlineError):
    """`lasting` says that asking again will not help."""

    def __init__(self, detail: str, lasting: bool = False) -> None:
        super().__init__(detail)
        self.lasting = lasting


class Site:
    """Each call waits its turn, which comes later after each failure. `stop` ends a wait."""

    def __init__(self, url: str, tour: str, timeout: float = 20) -> None:
        self.tour, self.stop, self.local = tour, threading.Event(), is_local(url)
        self._timeout = timeout
        self._gap = _GAP_SECONDS / 100 if self.local else _GAP_SECONDS
        self._failures, self._not_before = 0, 0.0
        self._client = httpx.Client(
            base_url=url,
            headers={"User-Agent": f"cutline/{version('cutline')}"},
            timeout=timeout,
            follow_redirects=False,
            trust_env=not self.local,
        )

    def scoreboard(self, day: date | None = None) -> bytes:
        """Of the events on that day; by default, of the current ones."""
        return self._get(f"/{self.tour}/scoreboard", {"dates": f"{day:%Y%m%d}"} if day else {})

    def leaderboard(self, event_id: str) -> bytes:
        return self._get("/leaderboard", {"league": self.tour, "event": event_id})

    def close(self) -> None:
        self._client.close()

    def _get(self, path: str, query: dict[str, str]) -> bytes:
        if self.stop.wait(max(0, self._not_before - time.monotonic())):
            raise SiteError("Stopped", lasting=True)
        asked, self._failures = 0.0, self._failures + 1
        try:
            with self._client.stream("GET", path, params=query) as response:
                if response.status_code != 200:
                    asked = _retry_after(response)
                    raise SiteError(
                        f"ESPN answered {response.status_code} for {path}",
                        lasting=response.status_code in (400, 404, 410) or response.is_redirect,
                    )
                body = self._read(response, path)
            self._failures = 0
            return body
        except httpx.HTTPError as error:
            raise SiteError(f"ESPN gave no {path}: {str(error) or type(error).__name__}") from None
        finally:
            backoff = min(2**self._failures, _LONGEST_BACKOFF) * self._gap
            self._not_before = time.monotonic() + max(asked, backoff * random.uniform(1, 1.25))

    def _read(self, response: httpx.Response, path: str) -> bytes:
        """httpx's timeout is for each chunk, so a trickle needs a limit of its own."""
        body, deadline = bytearray(), time.monotonic() + 3 * self._timeout
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > limits.BODY_BYTES:
                raise SiteError(f"ESPN's {path} is over {limits.BODY_BYTES:,} bytes", lasting=True)
            if time.monotonic() > deadline:
                raise SiteError(f"ESPN's {path} is coming too slowly")
        return bytes(body)


def _retry_after(response: httpx.Response) -> float:
    text, seconds = response.headers.get("retry-after", ""), 0.0
    with suppress(ValueError, TypeError):
        if text.isdigit():
            seconds = float(text)
        else:
            seconds = (parsedate_to_datetime(text) - datetime.now(UTC)).total_seconds()
    return min(seconds, _LONGEST_RETRY_AFTER)
