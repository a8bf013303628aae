"""Using SQL while serving: off the event loop, with an outage as `UnavailableError`."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import InterfaceError, InternalError, OperationalError

from cutline.errors import UnavailableError

Result = TypeVar("Result")

LOOK_SECONDS = 5.0  # for a small query

READ_ONLY = "The database is read-only"
_FULL, _FAILING = "The database's disk is full", "The database's disk is full or failing"
# By SQLite's primary code or PostgreSQL's SQLSTATE. A driver's own words may name paths and hosts.
_WRITE_FAULTS: dict[int | str, str] = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR: _FAILING,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_BUSY: "Another process has the database locked",
    "53100": _FULL,
    "58030": _FAILING,
    "25006": READ_ONLY,
}


def write_fault(error: BaseException | None) -> str | None:
    """If a driver's error means that the database takes no writes, why, in words for anyone."""
    sqlite_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return _WRITE_FAULTS.get(sqlite_code or getattr(error, "sqlstate", ""))


@contextmanager
def connected(engine: sa.Engine) -> Iterator[sa.Connection]:
    """Whatever is not committed by the end is rolled back."""
    try:
        with engine.connect() as connection:
            yield connection
    # PostgreSQL's "internal" errors include a read-only standby and a timed-out transaction.
    except (OperationalError, InterfaceError, InternalError, sa.exc.TimeoutError) as error:
        cause = write_fault(getattr(error, "orig", None)) or "The database is not available"
        raise UnavailableError(cause) from error


async def in_sql(
    engine: sa.Engine, work: Callable[[sa.Connection], Result], threads: Executor | None = None
) -> Result:
    """As one transaction, in a thread, so that the event loop does not wait."""

    def run() -> Result:
        with connected(engine) as connection:
            result = work(connection)
            connection.commit()
            return result

    return await asyncio.get_running_loop().run_in_executor(threads, run)


def upsert(
    table: sa.Table,
    columns: Sequence[str] = (),
    changing: Sequence[str] = (),
    where: str = "true",
    returning: str = "",
) -> sa.TextClause:
    """Insert a row or, `where` that holds, change the one with its key.

    Its parameters are `columns`, and `changing` are those that it changes: by default, all. It is
    text because SQLAlchemy has a separate upsert for each database, and this one suits both.
    """
    names, key = columns or table.columns.keys(), table.primary_key.columns.keys()
    changes = ", ".join(f"{name} = excluded.{name}" for name in changing or names)
    return sa.text(
        f"INSERT INTO {table.name} ({', '.join(names)}) VALUES (:{', :'.join(names)})"
        f" ON CONFLICT ({', '.join(key)}) DO UPDATE SET {changes} WHERE {where}"
        + (returning and f" RETURNING {returning}")
    ).bindparams(*(sa.bindparam(name, type_=table.c[name].type) for name in names))


async def within(seconds: float, answer: Awaitable[Result]) -> Result:
    """A database that hangs is as good as down."""
    try:
        async with asyncio.timeout(seconds):
            return await answer
    except TimeoutError:
        raise UnavailableError("The database is not answering") from None
