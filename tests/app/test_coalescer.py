import asyncio
from contextlib import suppress

from app.coalescer import stop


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
