"""The one thread on which a process makes points and stores them."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from sqlalchemy import Connection, Engine

from app.platform.priority import WritePriority
from app.platform.sql import in_sql
from app.tournaments import log
from app.tournaments.catalogue import LogId

Result = TypeVar("Result")


class Saver:
    """Call it on the event loop."""

    def __init__(self, engine: Engine, priority: WritePriority) -> None:
        self._engine, self._priority = engine, priority
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="timeline")

    async def run(self, job: Callable[[], Result]) -> Result:
        return await asyncio.wrap_future(self._thread.submit(job))

    async def in_sql(self, work: Callable[[Connection], Result]) -> Result:
        return await in_sql(self._engine, work, self._thread)

    async def save(self, log_id: LogId, save: Callable[[Connection], None]) -> None:
        """Unless it has been deleted. In SQLite a score waits for `save`, so it must be brief."""

        def held(connection: Connection) -> None:
            self._priority.give_way()
            if log.hold(connection, *log_id):
                save(connection)

        await self.in_sql(held)

    def close(self) -> None:
        self._thread.shutdown()
