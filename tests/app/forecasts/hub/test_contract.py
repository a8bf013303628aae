"""What every hub must do."""

import asyncio
from contextlib import aclosing
from dataclasses import replace
from functools import cache

import pytest

from app.forecasts.hub.interface import HubError
from app.forecasts.hub.memory import MemoryHub
from app.forecasts.hub.redis import RedisHub
from app.forecasts.served import ServedSnapshot
from app.platform.cache import MemoryBudget
from cutline.prices.pricer import Pricer
from tests.feeding import Log
from tests.services import free_port
from tests.serving import definition, score


@cache
def forecast():
    """Stableford, with a cut, a gap and a withdrawal, so that every field has something in it."""
    log = Log()
    log.put(**definition(name="Ópen", scoring="stableford", cut={"size": 2}))
    log.post(scores=[score(hole=2)], statuses=[{"player_id": "p1", "status": "wd"}])
    return Pricer(log.state.inputs(), 100).snapshot()


def snapshot(seq):
    return replace(forecast(), seq=seq)


@pytest.fixture(params=["memory", "redis"])
def hub(request):
    if request.param == "memory":
        return MemoryHub(MemoryBudget(2**20))
    return RedisHub(request.getfixturevalue("redis_url"), "test")


def run(hub, check):
    async def checked():
        try:
            await asyncio.wait_for(check(), 30)
        finally:
            await hub.close()

    asyncio.run(checked())


def test_it_keeps_each_tournaments_newest_snapshot(hub):
    async def check():
        assert (await hub.latest("a"), await hub.seq("a")) == (None, 0)
        for tournament_id, seq in [("a", 9), ("a", 10), ("a", 9), ("b", 1)]:
            await hub.publish(tournament_id, snapshot(seq))
        assert (await hub.latest("a"), await hub.seq("a")) == (snapshot(10), 10)
        await hub.discard("a")
        assert (await hub.latest("a"), await hub.latest("b")) == (None, snapshot(1))

    run(hub, check)


def test_a_snapshot_from_it_is_served_with_the_same_bytes(hub):
    async def check():
        await hub.publish("a", snapshot(1))
        here, there = ServedSnapshot(snapshot(1)), ServedSnapshot(await hub.latest("a"))
        assert there.distributions == here.distributions
        for dead_heat in (False, True):
            assert there.predictions(dead_heat) == here.predictions(dead_heat)

    run(hub, check)


def test_it_announces_only_what_it_keeps(hub):
    async def check():
        await hub.publish("old", snapshot(2))
        async with aclosing(hub.announcements()) as announcements:
            heard, seq = asyncio.ensure_future(anext(announcements)), 0
            while not heard.done():  # until it is listening
                await hub.publish("old", snapshot(1))
                await hub.publish("new", snapshot(seq := seq + 1))
                await asyncio.sleep(0.01)
            await hub.publish("old", snapshot(1))
            await hub.publish("last", snapshot(1))
            ids = [heard.result()]
            while ids[-1] != "last":
                ids.append(await anext(announcements))
        assert set(ids) == {"new", "last"}

    run(hub, check)


def test_a_redis_that_is_down_raises_the_hubs_own_error():
    hub = RedisHub(f"redis://127.0.0.1:{free_port()}", "test")

    async def check():
        for call in (hub.ping(), hub.publish("a", snapshot(1)), anext(hub.announcements())):
            with pytest.raises(HubError):
                await call

    run(hub, check)
