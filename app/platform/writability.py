"""Knowing that the database takes no writes though it answers reads, and when that is over."""

import logging
import os
import threading

import sqlalchemy as sa
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.pool import ConnectionPoolEntry

from app.platform.background import repeat
from app.platform.database import metadata
from app.platform.sql import READ_ONLY, in_sql, write_fault

PROBE_SECONDS = 1.0
_PROBE_BYTES = 256 * 2**10  # a full disk may well have room for less, and yet none for a field

logger = logging.getLogger(__name__)

write_probes = sa.Table(
    "write_probes", metadata, sa.Column("filler", sa.LargeBinary, nullable=False)
)


class Writability:
    """It sees every failure on the engine, whichever feature was writing."""

    def __init__(self, engine: sa.Engine) -> None:
        self.fault: str | None = None
        self._engine, self._noting = engine, threading.Lock()
        self._recoveries = 0
        sa.event.listen(engine, "handle_error", self._note)
        sa.event.listen(engine, "checkout", self._replace_if_old)

    async def keep_probing(self) -> None:
        """A balancer sends nothing to a server that is not ready, so it must try for itself."""
        await repeat(self._probe, PROBE_SECONDS)

    def _note(self, context: ExceptionContext) -> None:
        if fault := write_fault(context.original_exception):
            if fault == READ_ONLY:  # a connection can stay so, as one to a former primary does
                context.is_disconnect = True
            with self._noting:
                if not self.fault:
                    cause = f"{fault}: {context.original_exception}"
                    logger.error("The database takes no writes", extra={"cause": cause})
                self.fault = fault

    def _replace_if_old(self, _driver: object, entry: ConnectionPoolEntry, _proxy: object) -> None:
        """A connection that was opened during a fault may still be read-only."""
        if entry.info.setdefault("recoveries", self._recoveries) != self._recoveries:
            raise sa.exc.DisconnectionError

    async def _probe(self) -> None:
        if self.fault:  # only then, so that no score ever waits for a probe
            await in_sql(self._engine, _write_filler)
            self._recoveries += 1
            self.fault = None
            logger.warning("The database takes writes again")


def _write_filler(connection: sa.Connection) -> None:
    """Random, so that it cannot be compressed."""
    connection.execute(write_probes.insert(), {"filler": os.urandom(_PROBE_BYTES)})
    connection.commit()
    connection.execute(write_probes.delete())
