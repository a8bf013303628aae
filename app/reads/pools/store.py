"""Pools in SQL. Callers own the transaction."""

from collections.abc import Iterable, Sequence
from typing import Any

import orjson
import sqlalchemy as sa

from app.platform.documents import Document
from app.reads.pools import limits, tables
from app.reads.pools.revisions import Revision
from app.reads.pools.stored import StoredEntry, StoredPool
from cutline.errors import ConflictError
from cutline.inputs.pool import PoolDefinition
from cutline.replies.pools import SavedPool

Key = tuple[str, str]  # the tournament's id and the pool's
Stamp = tuple[float, int]  # `made_at` and `revision`

# The columns that are fields of `StoredPool` too.
_COLUMNS = (
    *("made_at", "revision", "version", "changes", "locked_at"),
    *("maker_digest", "organiser_digest", "invitation_digest", "masked_invitation"),
)


def _of(table: sa.Table, key: Key) -> sa.ColumnElement[bool]:
    return (table.c.tournament_id == key[0]) & (table.c.pool_id == key[1])


def stamps(connection: sa.Connection, keys: Sequence[Key]) -> dict[Key, Stamp]:
    """Of those that exist."""
    c = tables.pools.c
    query = sa.select(c.tournament_id, c.pool_id, c.made_at, c.revision)
    rows = connection.execute(query.where(sa.tuple_(c.tournament_id, c.pool_id).in_(keys)))
    return {(row[0], row[1]): (row[2], row[3]) for row in rows}


def load(connection: sa.Connection, key: Key, known: StoredPool | None = None) -> StoredPool | None:
    """Only the entries that were written since `known` are read."""
    row = connection.execute(tables.pools.select().where(_of(tables.pools, key))).first()
    if row is None:
        return None
    entries = None
    if known and known.made_at == row.made_at and known.revision <= row.revision:
        if known.revision == row.revision:
            return known
        entries = {**known.entries, **_entries(connection, key, known.revision)}
    if entries is None or len(entries) != row.entries:  # then some have been removed
        entries = _entries(connection, key, -1)
    return StoredPool(
        *key,
        rules=PoolDefinition.model_validate_json(row.body),
        entries=dict(sorted(entries.items(), key=lambda pair: pair[1].place)),
        **{name: getattr(row, name) for name in _COLUMNS},
    )


def _entries(connection: sa.Connection, key: Key, since: int) -> dict[str, StoredEntry]:
    table = tables.entries
    query = sa.select(table.c.entry_id, table.c.body).where(
        _of(table, key), table.c.revision > since
    )
    rows = connection.execute(query).all()
    return {id_: StoredEntry.model_validate_json(body) for id_, body in rows}


class Write:
    """A revision's rows. They are made before the transaction, for which a score may be waiting."""

    def __init__(self, before: StoredPool, revision: Revision) -> None:
        pool = revision.pool
        self._before, self._key = before, pool.key
        key = {"tournament_id": pool.tournament_id, "pool_id": pool.id}
        self._pool = key | {name: getattr(pool, name) for name in _COLUMNS}
        self._pool |= {
            "name": pool.rules.name,
            "entries": len(pool.entries),
            "body": pool.rules.model_dump_json(exclude_none=True, exclude={"entries"}),
        }
        rewritten = (each.entry.id for each in revision.written if each.entry.id in before.entries)
        self._dropped = [*revision.removed, *rewritten]
        self._entries = [
            key
            | {"entry_id": each.entry.id, "revision": pool.revision}
            | {"body": each.model_dump_json(exclude_none=True)}
            for each in revision.written
        ]
        self._changes = [
            key | {"number": number, "body": Document.of(change).text}
            for number, change in enumerate(revision.changes, before.changes)
        ]

    def apply(self, connection: sa.Connection) -> bool:
        """False if another write to the pool came first. Then roll back."""
        if not (self._add(connection) if self._before.is_new else self._replace(connection)):
            return False
        if self._dropped:
            dropped = _of(tables.entries, self._key) & tables.entries.c.entry_id.in_(self._dropped)
            connection.execute(tables.entries.delete().where(dropped))
        _insert(connection, tables.entries, self._entries)
        _insert(connection, tables.changes, self._changes)
        return True

    def _replace(self, connection: sa.Connection) -> bool:
        seen = {"made_at": self._before.made_at, "revision": self._before.revision}
        change = tables.pools.update().where(_of(tables.pools, self._key)).filter_by(**seen)
        return bool(connection.execute(change.values(self._pool)).rowcount)

    def _add(self, connection: sa.Connection) -> bool:
        try:
            connection.execute(tables.pools.insert(), self._pool)
        except sa.exc.IntegrityError:
            return False
        held = sa.select(sa.func.count()).select_from(tables.pools)
        held = held.filter_by(tournament_id=self._key[0])
        if connection.execute(held).scalar_one() > limits.POOLS:
            raise ConflictError(f"A tournament holds {limits.POOLS:,} pools; delete one first")
        if maker := self._pool["maker_digest"]:
            most = limits.MAKERS_POOLS
            if connection.execute(held.filter_by(maker_digest=maker)).scalar_one() > most:
                raise ConflictError(
                    f"One link makes {most} pools for a tournament; delete one first"
                )
        return True


def _insert(connection: sa.Connection, table: sa.Table, rows: Sequence[dict[str, Any]]) -> None:
    if rows:  # with RETURNING, many rows go as one statement
        connection.execute(table.insert().returning(table.c.pool_id), rows).all()


def delete(connection: sa.Connection, key: Key) -> None:
    # The pool's own row goes first, which waits for any write to it and turns away the rest.
    for table in tables.pools, tables.entries, tables.changes:
        connection.execute(table.delete().where(_of(table, key)))


def listing(connection: sa.Connection, tournament_id: str) -> list[SavedPool]:
    c = tables.pools.c
    query = sa.select(c.pool_id, c.name, c.entries, c.version).filter_by(
        tournament_id=tournament_id
    )
    return [
        {"id": id_, "name": name, "entries": entries, "version": version}
        for id_, name, entries, version in connection.execute(query.order_by(c.pool_id))
    ]


def changes(connection: sa.Connection, key: Key, numbers: range) -> Iterable[Any]:
    """Oldest first."""
    table = tables.changes
    wanted = _of(table, key) & table.c.number.between(numbers.start, numbers.stop - 1)
    query = sa.select(table.c.body).where(wanted).order_by(table.c.number)
    return map(orjson.loads, connection.execute(query).scalars().all())
