import asyncio

import pytest

from app.platform import priority
from app.platform.priority import WritePriority


@pytest.fixture
def patient(monkeypatch):
    """Readers wait for as long as a write takes."""
    monkeypatch.setattr(priority, "LONGEST_SECONDS", 600)
    monkeypatch.setattr(priority, "_SPACING_SECONDS", 600)


def readers(writes):
    return [
        asyncio.create_task(each) for each in (writes.turn(), asyncio.to_thread(writes.give_way))
    ]


@pytest.mark.usefixtures("patient")
def test_readers_wait_until_the_last_write_is_done():
    async def run():
        await (writes := WritePriority()).turn()
        with writes.held():
            with writes.held():
                waiting = readers(writes)
            done, _ = await asyncio.wait(waiting, timeout=0.1)
            assert not done
        await asyncio.wait_for(asyncio.gather(*waiting), 30)

    asyncio.run(run())


def test_a_write_that_never_ends_does_not_starve_readers():
    async def run():
        await (writes := WritePriority()).turn()
        with writes.held():
            _, waiting = await asyncio.wait(readers(writes), timeout=30)
            assert not waiting

    asyncio.run(run())


def test_a_write_goes_ahead_of_a_crowd_that_came_before_it():
    order = []

    async def read(writes):
        await writes.turn()
        order.append("read")

    async def write():
        await asyncio.sleep(0)
        order.append("write")

    async def run():
        writes = WritePriority()
        await asyncio.gather(*(read(writes) for _ in range(100)), write())

    asyncio.run(run())
    assert order.index("write") <= 2
