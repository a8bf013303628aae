"""Every table, read from one database and written to another of either kind."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from app.platform.database import revision, upgrade

_ROWS_AT_ONCE = 100


@contextmanager
def sqlite_file(path: Path) -> Iterator[sa.Connection]:
    """One transaction on a file that nothing else is using."""
    url = sa.URL.create("sqlite", database=str(path))
    with sa.create_engine(url, poolclass=sa.NullPool, hide_parameters=True).begin() as connection:
        yield connection


def is_intact(sqlite: sa.Connection) -> bool:
    return str(sqlite.scalar(sa.text("PRAGMA integrity_check(1)"))) == "ok"


def tables_of(connection: sa.Connection) -> list[sa.Table]:
    """With types that suit either database. Each comes after those that it refers to."""
    found = sa.MetaData()

    @sa.event.listens_for(found, "column_reflect")
    def generalise(_inspector: object, _table: object, column: dict[str, Any]) -> None:
        is_json = isinstance(column["type"], sa.JSON)
        column["type"] = sa.JSON(none_as_null=True) if is_json else column["type"].as_generic()

    found.reflect(connection, only=lambda name, _: name != "alembic_version")
    return found.sorted_tables


def dump(source: sa.Connection, path: Path) -> None:
    """Into a new SQLite file. The migrations make its tables, so none can be forgotten."""
    with sqlite_file(path) as copy:
        upgrade(copy, revision(source) or "base")
        replace_rows(tables_of(copy), source, copy)


def replace_rows(tables: list[sa.Table], source: sa.Connection, target: sa.Connection) -> None:
    for table in reversed(tables):
        target.execute(table.delete())
    for table in tables:
        with source.execute(table.select().execution_options(yield_per=_ROWS_AT_ONCE)) as rows:
            for some in rows.mappings().partitions():
                target.execute(table.insert(), [dict(row) for row in some])
        if target.dialect.name == "postgresql" and table.autoincrement_column is not None:
            _count_on_from(table.autoincrement_column, target)


def _count_on_from(column: sa.Column[int], postgres: sa.Connection) -> None:
    sequence = sa.func.pg_get_serial_sequence(column.table.name, column.name)
    highest = sa.func.greatest(sa.func.max(column), sa.func.nextval(sequence))  # no rollback here
    postgres.execute(sa.select(sa.func.setval(sequence, highest)))
