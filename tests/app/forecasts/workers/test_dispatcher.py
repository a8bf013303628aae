import asyncio
from contextlib import aclosing

import pytest
import redis

from app.forecasts.workers import dispatcher
from app.forecasts.workers.heartbeats import Heartbeats
from app.forecasts.workers.jobs import JobQueue
from app.platform.background import running
from tests.services import wait_until
from tests.serving import Api, definition, metric, score, server_thread


async def do_nothing(over):
    pass


async def fail(over):
    raise MemoryError


async def hang(over):
    await over.wait()


@pytest.mark.parametrize("job", [do_nothing, fail, hang])
def test_a_server_forecasts_for_itself_when_a_live_worker_does_not_deliver(
    redis_url, monkeypatch, caplog, job
):
    monkeypatch.setattr(dispatcher, "PATIENCE_SECONDS", 0.3)

    async def run(namespace):
        async with (
            aclosing(JobQueue(redis_url, namespace)) as queue,
            running(Heartbeats(queue).stay_listed()),
        ):
            over = asyncio.Event()
            work = asyncio.create_task(queue.work(lambda _: job(over), 1))
            await asyncio.to_thread(wait_until, lambda: metric(client, "workers") == 1)
            api.post(scores=[score()])
            assert (await asyncio.to_thread(api.snapshot))["seq"] == 2
            over.set()
            queue.stop_working()
            await work

    with server_thread(redis_url=redis_url) as client, redis.Redis.from_url(redis_url) as store:
        api = Api(client)
        api.put(**definition())
        (key,) = wait_until(store.keys)
        asyncio.run(run(key.decode().split(":")[1]))
    assert "Workers are late" in caplog.text
