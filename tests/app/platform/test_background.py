import asyncio
from contextlib import suppress

from app.platform.background import repeat, running, stop
from cutline.errors import UnavailableError


def test_stopping_ends_a_task_that_swallows_a_cancel():
    async def deaf_once():
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(60)
        await asyncio.sleep(60)

    async def run():
        task = asyncio.create_task(deaf_once())
        await asyncio.sleep(0)
        await asyncio.wait_for(stop(task), 10)
        assert task.cancelled()

    asyncio.run(run())


def test_a_repeated_job_outlives_its_failures_and_only_a_surprise_is_logged(caplog):
    failures, recovered = [UnavailableError("down"), KeyError("surprise")], asyncio.Event()

    async def job():
        if failures:
            raise failures.pop()
        recovered.set()

    async def run():
        async with running(repeat(job, 0)):
            await asyncio.wait_for(recovered.wait(), 10)
        assert asyncio.all_tasks() == {asyncio.current_task()}

    asyncio.run(run())
    assert [record.exc_info[0] for record in caplog.records] == [KeyError]
