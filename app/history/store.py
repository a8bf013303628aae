"""The history in SQL. Callers own the transaction: nothing here commits."""

from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from typing import Self

import polars as pl
from sqlalchemy import ColumnElement, Connection, select, update

from app.history.aliases.store import history_aliases
from app.history.parts import batches, pack, part_key, unpack
from app.history.tables import history_parts, history_versions
from app.history.writing import lock, write
from cutline.errors import ConflictError
from cutline.history.layout import in_order
from cutline.history.linking import LinkedHistory, linked, with_ids
from sim_core.history import SCHEMAS, History

NAMING = "events", "holes", "entries"  # the tables that name courses and players

_RATED = *NAMING, "cards", "strokes_gained"
_KEYS_PER_STATEMENT = 200
_NAMES, _CODED = ("player_name", "country"), pl.Schema({"player_id": pl.Categorical()})

_parts = history_parts.c


class OvertakenError(ConflictError):
    """Another writer has changed what was about to be replaced."""


def save_history(connection: Connection, history: History, seen: int | None = None) -> set[str]:
    """Store the events and rankings of `history`. Returns the ids and dates that changed.

    Each is replaced whole, and other events and dates are untouched. If any has changed since the
    version `seen`, nothing is stored.
    """
    by_key = defaultdict(list)
    for part in pack(history):  # the slow step, done before any lock is taken
        by_key[part.key].append(part)
    version = lock(connection) + 1
    if seen is not None:
        since = connection.execute(select(_parts.key).where(_parts.version > seen)).scalars()
        if overtaken := sorted(by_key.keys() & set(since)):
            raise OvertakenError(f"Another writer changed {', '.join(overtaken)} meanwhile")
    keys, events, changed = list(by_key), set(history.events["event_id"]), set()
    for start in range(0, len(keys), _KEYS_PER_STATEMENT):
        batch = keys[start : start + _KEYS_PER_STATEMENT]
        parts = [part for key in batch for part in by_key[key]]
        changed |= write(connection, parts, version, events.intersection(batch))
    if changed:
        connection.execute(update(history_versions).values(version=version))
    return changed


def load_linked(connection: Connection, pause: Callable[[], None] = lambda: None) -> LinkedHistory:
    """To be rated, and so without odds or checkpoints. It calls `pause` between its steps.

    Weekly rankings are long, so they have no names, and their ids are codes.
    """
    lists, named = load_ranked(connection, pause)
    found = linked(_with_ranked_players(connection, named, pause), history_aliases(connection))
    ids, main = found.identities.main_ids(), []
    while lists:
        pause()
        rows = lists.pop(0).cast({"player_id": pl.String})
        main.append(with_ids(replace(History.empty(), rankings=rows), ids).rankings.cast(_CODED))
    rankings = pl.concat(main).with_columns(pl.lit(None, pl.String).alias(name) for name in _NAMES)
    return replace(found, history=replace(found.history, rankings=rankings))


def load_ranked(
    connection: Connection, pause: Callable[[], None] = lambda: None
) -> tuple[list[pl.DataFrame], pl.DataFrame]:
    """The ranks of a few lists at a time, and the first row with each name, which linking reads."""
    first = pl.struct("player_id", *_NAMES).hash().is_first_distinct()
    lists, named = [], History.empty().rankings
    for rows in batches("rankings", stored_parts(connection, "rankings")):
        pause()
        lists.append(rows.drop(_NAMES).cast(_CODED))
        named = pl.concat([named, rows]).filter(first)
    # Built afresh, since rows that are filtered keep the text of the others in memory.
    return lists, pl.DataFrame(named.to_dict(as_series=False), SCHEMAS["rankings"])


def _with_ranked_players(
    connection: Connection, named: pl.DataFrame, pause: Callable[[], None]
) -> History:
    stored = StoredHistory().with_parts(connection, _parts.table_name.in_(_RATED))
    pause()
    return replace(stored.history, rankings=named)


def load_history(connection: Connection) -> History:
    """As it is rated: every event once, and one id for each player."""
    stored = StoredHistory().refreshed(connection).history
    return linked(stored, history_aliases(connection)).history


def load_names(connection: Connection) -> History:
    """The tables that name courses and players: events, holes and entries."""
    return StoredHistory().with_parts(connection, _parts.table_name.in_(NAMING)).history


def load_results(connection: Connection, event_ids: Collection[str]) -> History:
    """Those events as they are stored, with their sources' own ids."""
    parts = _parts.key.in_(event_ids) & (_parts.table_name != "rankings")
    return StoredHistory().with_parts(connection, parts).history


def load_events(connection: Connection) -> pl.DataFrame:
    return StoredHistory().with_parts(connection, _parts.table_name == "events").history.events


def stored_parts(
    connection: Connection, table: str, keys: Collection[str] | None = None
) -> list[bytes]:
    """A table's parts in order of key: all of them, or those with these keys."""
    parts = select(_parts.key, _parts.csv_gz).where(_parts.table_name == table)
    if keys is None:
        return [data for _, data in sorted(connection.execute(parts))]
    keys = sorted(keys)
    return [
        data
        for start in range(0, len(keys), _KEYS_PER_STATEMENT)
        for _, data in sorted(
            connection.execute(
                parts.where(_parts.key.in_(keys[start : start + _KEYS_PER_STATEMENT]))
            )
        )
    ]


@dataclass(frozen=True)
class StoredHistory:
    """A copy of the stored history as of `version`. Keep one, and call `refreshed` before use."""

    version: int = 0
    history: History = field(default_factory=History.empty)

    def refreshed(self, connection: Connection) -> Self:
        """The current history. Only what changed is read; if nothing did, this is `self`."""
        return self.with_parts(connection, _parts.version > self.version)

    def with_parts(self, connection: Connection, which: ColumnElement[bool]) -> Self:
        # One statement sees one committed state, whatever the isolation level.
        found = connection.execute(
            select(_parts.table_name, _parts.key, _parts.version, _parts.csv_gz).where(which)
        ).all()
        if not found:
            return self
        tables = {}
        for table in SCHEMAS:
            rows = getattr(self.history, table)
            if parts := {key: data for name, key, _, data in found if name == table}:
                kept = rows.filter(~part_key(table).is_in(list(parts)))
                rows = unpack(table, (parts[key] for key in sorted(parts)))
                # Parts in order of key are rows in order, so a first load needs no sorted copy.
                if kept.height or table == "events":
                    rows = in_order(table, pl.concat([kept, rows]))
            tables[table] = rows
        return type(self)(max(part.version for part in found), History(**tables))
