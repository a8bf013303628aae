"""The two clients. They differ only in how they wait, so they hold nothing but I/O."""

import asyncio
import time
from collections.abc import AsyncGenerator, Generator
from contextlib import aclosing, closing
from typing import Any, Self, Unpack

import httpx
from tenacity import AsyncRetrying, Retrying

from cutline.client.call import Call, Reply
from cutline.client.connection import Connection
from cutline.client.routes import Routes
from cutline.client.watching import Poll, SubscribeOptions, Subscription, WatchOptions
from cutline.errors import CutlineError
from cutline.replies.predictions import Predictions

URL = "http://127.0.0.1:8000"
TIMEOUT_SECONDS = 60.0  # above the 30 for which a server waits for `min_seq`
RETRIES = 6
POLL_SECONDS = 5.0


class Client(Routes):
    """A client of the server at `url`. Threads may share one.

    Writes need a `key`, but scores may be signed with `webhook_secret` instead. `timeout` is for
    each attempt, and `retries` is how many more are made while the server is busy or restarting.
    """

    def __init__(
        self,
        url: str = URL,
        key: str | None = None,
        *,
        webhook_secret: str | None = None,
        timeout: float = TIMEOUT_SECONDS,
        retries: int = RETRIES,
    ) -> None:
        self._connection = Connection(url, key, webhook_secret, timeout, retries)
        self._http = httpx.Client(**self._connection.httpx_options)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def send(self, call: Call[Reply]) -> Reply:
        """Every route's method ends here."""
        response = Retrying(**self._connection.retry_options)(self._attempt, call)
        return self._connection.parse(call, response)

    def poll(
        self, tournament_id: str, seconds: float = POLL_SECONDS, **options: Unpack[WatchOptions]
    ) -> Generator[Predictions, None, None]:
        """Each new forecast, by asking every so many seconds with an ETag."""
        poll = Poll(tournament_id, **options)
        while True:
            call, wait = poll.call(), seconds
            try:
                response = self._attempt(call)
            except CutlineError as error:
                wait = max(seconds, poll.seconds_after(error, self._connection.reached))
            else:
                if poll.is_new(response):
                    yield self._connection.parse(call, response)
            time.sleep(wait)

    def subscribe(
        self, tournament_id: str, **options: Unpack[SubscribeOptions]
    ) -> Generator[Predictions, None, None]:
        """Each forecast, whole, as it is made. It reconnects and resumes until it is closed."""
        subscription = Subscription(tournament_id, **options)
        while True:
            try:
                response = self._attempt(subscription.connect(), stream=True)
                with closing(response), self._connection.reaching():
                    for chunk in response.iter_bytes():
                        yield from subscription.read(chunk)
                raise subscription.ended()
            except CutlineError as error:
                wait = subscription.seconds_after(error, self._connection.reached)
            time.sleep(wait)

    def _attempt(self, call: Call[Any], stream: bool = False) -> httpx.Response:
        request = self._http.build_request(**self._connection.request(call))
        with self._connection.reaching():
            response = self._http.send(request, stream=stream)
            if not response.is_success:
                response.read()
        self._connection.check(response)
        return response


class AsyncClient(Routes):
    """`Client` for asyncio: the same methods, to be awaited."""

    def __init__(
        self,
        url: str = URL,
        key: str | None = None,
        *,
        webhook_secret: str | None = None,
        timeout: float = TIMEOUT_SECONDS,
        retries: int = RETRIES,
    ) -> None:
        self._connection = Connection(url, key, webhook_secret, timeout, retries)
        self._http = httpx.AsyncClient(**self._connection.httpx_options)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    async def aclose(self) -> None:
        await self._http.aclose()

    async def send(self, call: Call[Reply]) -> Reply:
        """Every route's method ends here."""
        retrying = AsyncRetrying(**self._connection.retry_options)
        return self._connection.parse(call, await retrying(self._attempt, call))

    async def poll(
        self, tournament_id: str, seconds: float = POLL_SECONDS, **options: Unpack[WatchOptions]
    ) -> AsyncGenerator[Predictions, None]:
        """Each new forecast, by asking every so many seconds with an ETag."""
        poll = Poll(tournament_id, **options)
        while True:
            call, wait = poll.call(), seconds
            try:
                response = await self._attempt(call)
            except CutlineError as error:
                wait = max(seconds, poll.seconds_after(error, self._connection.reached))
            else:
                if poll.is_new(response):
                    yield self._connection.parse(call, response)
            await asyncio.sleep(wait)

    async def subscribe(
        self, tournament_id: str, **options: Unpack[SubscribeOptions]
    ) -> AsyncGenerator[Predictions, None]:
        """Each forecast, whole, as it is made. It reconnects and resumes until it is closed."""
        subscription = Subscription(tournament_id, **options)
        while True:
            try:
                response = await self._attempt(subscription.connect(), stream=True)
                async with aclosing(response):
                    with self._connection.reaching():
                        async for chunk in response.aiter_bytes():
                            for snapshot in subscription.read(chunk):
                                yield snapshot
                raise subscription.ended()
            except CutlineError as error:
                wait = subscription.seconds_after(error, self._connection.reached)
            await asyncio.sleep(wait)

    async def _attempt(self, call: Call[Any], stream: bool = False) -> httpx.Response:
        request = self._http.build_request(**self._connection.request(call))
        with self._connection.reaching():
            response = await self._http.send(request, stream=stream)
            if not response.is_success:
                await response.aread()
        self._connection.check(response)
        return response
