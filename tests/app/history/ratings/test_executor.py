import asyncio
import threading
import time

import pytest

from app.history.ratings import executor
from app.history.ratings.executor import WAITING, RatingsExecutor
from app.platform.priority import WritePriority
from cutline.errors import UnavailableError


@pytest.fixture(autouse=True)
def _no_history(monkeypatch):
    monkeypatch.setattr(RatingsExecutor, "rated", lambda executor, model: None)


def test_a_crowd_of_readers_is_refused_and_a_write_goes_ahead_of_them():
    async def run():
        executor, done, go = RatingsExecutor(None, WritePriority()), [], threading.Event()
        reads = [
            executor.read(None, lambda _: go.wait(20) and done.append("read"))
            for _ in range(WAITING + 1)
        ]
        outcomes = asyncio.gather(*reads, return_exceptions=True)
        await asyncio.sleep(0.01)
        write = asyncio.ensure_future(executor.work(done.append, "write"))
        await asyncio.sleep(0)
        go.set()
        assert [type(each) for each in await outcomes if each] == [UnavailableError]
        await write
        assert done.index("write") <= 1
        executor.close()

    asyncio.run(run())


def test_readers_rest_once_their_burst_is_spent(monkeypatch):
    monkeypatch.setattr(executor, "BURST_SECONDS", 0.02)

    async def run():
        executor, began = RatingsExecutor(None, WritePriority()), time.monotonic()
        for _ in range(8):
            await executor.read(None, lambda _: time.sleep(0.01))
        executor.close()
        return time.monotonic() - began

    assert asyncio.run(run()) > 0.2
