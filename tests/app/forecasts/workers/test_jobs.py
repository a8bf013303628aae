import asyncio
from contextlib import aclosing, asynccontextmanager

import redis

from app.forecasts.workers.jobs import LEASE_SECONDS, JobQueue
from tests.services import free_port, running_redis, wait_until


async def until(condition):
    await asyncio.to_thread(wait_until, condition)


@asynccontextmanager
async def working(queue, job, at_once=1):
    work = asyncio.create_task(queue.work(job, at_once))
    try:
        yield
    finally:
        queue.stop_working()
        await asyncio.wait_for(work, 30)


class Jobs:
    """Each notes its tournament, and then waits for leave to end."""

    def __init__(self):
        self.begun, self.may_end = [], asyncio.Event()

    async def __call__(self, tournament_id):
        self.begun.append(tournament_id)
        await self.may_end.wait()


def test_a_tournament_has_one_job_at_a_time_however_long_it_runs(redis_url):
    async def run():
        async with aclosing(JobQueue(redis_url, "db")) as queue:
            assert [await queue.add("a"), await queue.add("a")] == [True, False]
            async with working(queue, jobs := Jobs(), at_once=2):
                await until(lambda: jobs.begun)
                await asyncio.sleep(1.2 * LEASE_SECONDS)
                assert not await queue.add("a")
                jobs.may_end.set()
            assert await queue.redis.keys() == []
            assert await queue.add("a")

    asyncio.run(run())


def test_a_full_worker_leaves_jobs_for_others(redis_url):
    async def run():
        async with (
            aclosing(JobQueue(redis_url, "db")) as queue,
            working(queue, jobs := Jobs(), at_once=2),
        ):
            for tournament_id in "abc":
                await queue.add(tournament_id)
            await until(lambda: len(jobs.begun) == 2)
            assert await queue.redis.llen("cutline:db:jobs:queue") == 1
            jobs.may_end.set()
            await until(lambda: sorted(jobs.begun) == ["a", "b", "c"])

    asyncio.run(run())


def test_a_job_whose_lease_ran_out_gives_way_to_the_next(redis_url):
    async def run():
        async with aclosing(JobQueue(redis_url, "db")) as queue:
            await queue.add("a")
            await queue.redis.delete("cutline:db:jobs:lease:a")
            assert await queue.add("a")
            async with working(queue, jobs := Jobs()):
                jobs.may_end.set()
                await until(lambda: not store.keys())
            assert jobs.begun == ["a"]

    with redis.Redis.from_url(redis_url) as store:
        asyncio.run(run())


def test_a_failed_job_frees_its_tournament_and_its_worker(redis_url, caplog):
    begun = []

    async def fail(tournament_id):
        begun.append(tournament_id)
        raise MemoryError

    async def run():
        async with aclosing(JobQueue(redis_url, "db")) as queue, working(queue, fail):
            for _ in range(2):
                assert await queue.add("a")
                await until(lambda: not store.keys())

    with redis.Redis.from_url(redis_url) as store:
        asyncio.run(run())
    assert begun == ["a", "a"]
    assert "MemoryError" in caplog.text


def test_a_worker_waits_in_silence_for_a_redis_that_is_down_or_hangs(caplog):
    port = free_port()

    async def run():
        async with (
            aclosing(JobQueue(f"redis://127.0.0.1:{port}/0", "db")) as queue,
            working(queue, jobs := Jobs()),
        ):
            jobs.may_end.set()
            await asyncio.sleep(0.1)  # for it to find no Redis
            with running_redis(port) as url, redis.Redis.from_url(url) as store:
                store.client_pause(2000)
                await asyncio.to_thread(store.ping)  # answered once the pause is over
                await queue.add("a")
                await until(lambda: jobs.begun)

    asyncio.run(run())
    assert caplog.text == ""
