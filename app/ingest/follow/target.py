"""The server that a follower writes to, and its hold on the feed there."""

import threading
import time
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any
from urllib.parse import quote

import httpx

from app.auth.server_key import problem_in, server_client
from cutline.errors import CutlineError, InvalidError, UnavailableError

LEASE_SECONDS = 15.0


class Target:
    def __init__(self, client: httpx.Client) -> None:
        self._client = client
        self._lease = f"/espn/followers/{uuid.uuid4().hex}"
        self._held_until = 0.0

    @property
    def held(self) -> bool:
        return time.monotonic() < self._held_until

    def post(self, body: bytes, query: Mapping[str, Any]) -> Any:
        return self._request("POST", "/espn", content=body, params=query).json()

    def hold(self) -> None:
        """Take or renew the feed, unless another follower has it."""
        asked_at = time.monotonic()
        with suppress(_TakenError):
            self._request("PUT", self._lease, json={"seconds": LEASE_SECONDS})
            self._held_until = asked_at + LEASE_SECONDS

    def keep_holding(self, done: threading.Event) -> None:
        while not done.wait(LEASE_SECONDS / 5):
            with suppress(CutlineError):
                self.hold()
        with suppress(CutlineError):
            self._request("DELETE", self._lease, timeout=5)

    def _request(self, method: str, path: str, **options: Any) -> httpx.Response:
        try:
            response = self._client.request(method, path, **options)
        except httpx.TransportError as error:
            raise UnavailableError(f"Cannot reach the server: {error}") from None
        if response.is_success:
            return response
        problem = problem_in(response)
        status, cause = response.status_code, problem["detail"]
        if status >= 500 or status == 429:
            raise UnavailableError(f"The server answered {status}: {cause}")
        if status == 409 and method == "PUT":
            raise _TakenError(cause)
        if status in (409, 413, 422) and str(problem.get("field")).startswith(("body", "event")):
            raise InvalidError(cause)  # the next body may be better
        raise CutlineError(f"The server answered {status}: {cause}")


class _TakenError(CutlineError):
    pass


@contextmanager
def holding(url: str, key: str, tournament_id: str) -> Iterator[Target]:
    """It keeps asking for the feed, so it takes over from a follower that stops."""
    feeds = f"{url}/v1/tournaments/{quote(tournament_id, safe='')}/feeds"
    with server_client(feeds, key) as client:
        target, done = Target(client), threading.Event()
        target.hold()
        keeper = threading.Thread(target=target.keep_holding, args=(done,), daemon=True)
        keeper.start()
        try:
            yield target
        finally:
            done.set()
            keeper.join()
