"""Having a database to oneself. A server or a worker remembers logs that a restore would undo."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.exc import DatabaseError
from tenacity import retry, retry_if_exception_type, stop_after_delay, wait_fixed

from app.backup.tables import is_intact
from cutline.errors import ConflictError

_LEAVING_SECONDS = 1  # for a process that has just been stopped
_IN_USE = "The database is in use. Stop its servers, workers and other clients, then restore"
_OTHERS = sa.text(
    "SELECT count(*) FROM pg_stat_activity"
    " WHERE datname = current_database() AND pid <> pg_backend_pid()"
    " AND (usename = session_user OR application_name = 'cutline')"
)


class DamagedError(Exception):
    """The SQLite file cannot be trusted."""


@contextmanager
def sole_use(engine: sa.Engine) -> Iterator[sa.Connection]:
    """One transaction. It is refused if others are connected, and any who come later wait."""
    try:
        with engine.begin() as connection:
            (_take_sqlite if engine.dialect.name == "sqlite" else _take_postgres)(connection)
            yield connection
    except DatabaseError as error:
        code = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_BUSY:
            raise ConflictError(_IN_USE) from None
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise DamagedError from None
        raise
    finally:
        engine.dispose()


@contextmanager
def set_aside(database: Path, folder: Path) -> Iterator[None]:
    """Move a damaged SQLite database, with its `-wal`, into a new folder; on failure, back."""
    _check_unopened(database)
    files = [Path(f"{database}{ending}") for ending in ("", "-wal", "-shm", "-journal")]
    folder.mkdir(0o700)
    try:
        for file in filter(Path.exists, files):
            file.rename(folder / file.name)
        yield
    except BaseException:
        for moved in list(folder.iterdir()):
            moved.replace(database.with_name(moved.name))
        folder.rmdir()
        raise


def _take_sqlite(connection: sa.Connection) -> None:
    connection.exec_driver_sql(f"PRAGMA busy_timeout = {_LEAVING_SECONDS * 1000}")
    connection.exec_driver_sql(
        "PRAGMA locking_mode = EXCLUSIVE"
    )  # even an idle reader is in its way
    connection.exec_driver_sql("BEGIN EXCLUSIVE")
    if not is_intact(connection):
        raise DamagedError


def _take_postgres(connection: sa.Connection) -> None:
    _check_alone(connection)  # first, so that no running server is held up
    if sa.inspect(connection).has_table("alembic_version"):
        connection.exec_driver_sql("LOCK TABLE alembic_version")  # which each reads as it starts
    _check_alone(connection)


@retry(
    retry=retry_if_exception_type(ConflictError),
    wait=wait_fixed(0.1),
    stop=stop_after_delay(_LEAVING_SECONDS),
    reraise=True,
)
def _check_alone(postgres: sa.Connection) -> None:
    postgres.exec_driver_sql("SELECT pg_stat_clear_snapshot()")
    if postgres.scalar(_OTHERS):
        raise ConflictError(_IN_USE)


def _check_unopened(database: Path) -> None:
    """SQLite cannot lock what it cannot read. Windows itself refuses to move an open file."""
    if sys.platform != "win32":
        import fcntl

        with database.open("r+b") as file:
            try:
                fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError:
                raise ConflictError(_IN_USE) from None
