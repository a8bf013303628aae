"""Sending a script to a server."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any
from urllib.parse import quote

import httpx

from app.auth.server_key import problem_in, server_client
from app.ingest.replay.script import Json, Step
from cutline.errors import CutlineError

_ATTEMPTS = 6
_LONGEST_LULL_SECONDS = 15 * 60  # of the event's time: nights and stoppages are cut to this


class Sender:
    def __init__(self, client: httpx.Client, tournament_id: str) -> None:
        self._client = client
        self._path = f"/v1/tournaments/{quote(tournament_id, safe='')}"
        self._reached = False

    def put(self, definition: Json) -> Any:
        return self._request("PUT", "", json=definition).json()

    def post(self, batch: Json) -> Any:
        return self._request("POST", "/scores", json=batch).json()

    def post_wind(self, readings: list[Json]) -> Any:
        return self._request("POST", "/wind", json={"wind": readings}).json()

    def definition(self) -> Any:
        return self._request("GET", "").json()

    def rated_players(self, as_of: date) -> dict[str, float]:
        """By id, the rounds behind each of the server's ratings on that day."""
        rounds: dict[str, float] = {}
        while True:
            query = {"as_of": as_of.isoformat(), "limit": 1000, "offset": len(rounds)}
            page = self._request("GET", "/v1/ratings", params=query).json()
            rounds |= {player["id"]: player["skill"]["rounds"] for player in page["players"]}
            if len(rounds) >= page["total"]:
                return rounds

    def predictions(self, min_seq: int = 0) -> Any:
        return self._request("GET", "/predictions", params={"min_seq": min_seq}).json()

    def play(self, steps: Iterable[Step], speed: float | None) -> Iterator[int]:
        """Yield the seq after each step.

        With a `speed`, the event's clock runs that many times faster than ours. Without one, a
        step waits only for the forecast of the one before, so that watchers see each.
        """
        due, previous, seq = time.monotonic(), None, 0
        for step in steps:
            if speed is None:
                self.predictions(seq)
            elif previous is not None:
                due += min(step.time - previous, _LONGEST_LULL_SECONDS) / speed
                time.sleep(max(0, due - time.monotonic()))
            previous = step.time
            if step.tee_times:
                seq = self.put({"tee_times": step.tee_times})["seq"]
            if step.batch:
                seq = self.post(step.batch)["seq"]
            yield seq

    def _request(self, method: str, path: str, **options: Any) -> httpx.Response:
        """Every write is safe to repeat, so a server that restarts meanwhile is waited for."""
        url = path if path.startswith("/v1/") else self._path + path
        for attempt in range(_ATTEMPTS):
            time.sleep(attempt)
            try:
                response = self._client.request(method, url, **options)
            except httpx.TransportError as error:
                fault = (
                    f"Cannot reach {self._client.base_url}: {error}. Is `cutline serve` running?"
                )
                if not self._reached:
                    break
                continue
            self._reached = True
            if response.is_success:
                return response
            fault = f"The server answered {response.status_code}: {problem_in(response)['detail']}"
            if response.status_code != 503:
                break
        raise CutlineError(fault)


@contextmanager
def sending(url: str, key: str, tournament_id: str) -> Iterator[Sender]:
    with server_client(url, key) as client:
        yield Sender(client, tournament_id)
