"""Writing the history's parts to SQL. Callers own the transaction: nothing here commits."""

from dataclasses import asdict, dataclass

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from app.history.tables import history_parts, history_version, history_versions

_parts = history_parts.c


@dataclass(frozen=True)
class Part:
    key: str
    table_name: str
    digest: str
    csv_gz: bytes


def replace_event(connection: Connection, event_id: str, parts: list[Part]) -> bool:
    """Leave the event with these parts and no others. Returns whether that changed it."""
    version = lock(connection) + 1
    others = _parts.table_name.not_in([part.table_name for part in parts])
    deleted = connection.execute(
        update(history_parts)
        .where(of_event(event_id), others, _parts.csv_gz.is_not(None))
        .values(version=version, digest=None, csv_gz=None)
    ).rowcount
    changed = bool(write(connection, parts, version) or deleted)
    if changed:
        connection.execute(update(history_versions).values(version=version))
    return changed


def delete_event(connection: Connection, event_id: str) -> bool:
    """Remove an event and all its rows. Returns whether it was stored."""
    return replace_event(connection, event_id, [])


def of_event(event_id: str) -> ColumnElement[bool]:
    return (_parts.key == event_id) & (_parts.table_name != "rankings")


def lock(connection: Connection) -> int:
    """Wait for other writers of the history to commit, and return the version that they left."""
    connection.execute(update(history_versions).values(version=history_versions.c.version))
    return history_version(connection)


def write(connection: Connection, parts: list[Part], version: int) -> set[str]:
    """Store those that differ from what is stored, and return their keys."""
    stored = connection.execute(
        select(_parts.key, _parts.table_name, _parts.digest).where(
            _parts.key.in_({part.key for part in parts})
        )
    )
    digests = {(key, table): digest for key, table, digest in stored}
    changed = [part for part in parts if digests.get((part.key, part.table_name)) != part.digest]
    for table in {part.table_name for part in changed}:
        keys = [part.key for part in changed if part.table_name == table]
        connection.execute(
            delete(history_parts).where(_parts.table_name == table, _parts.key.in_(keys))
        )
    if changed:
        rows = [asdict(part) | {"version": version} for part in changed]
        connection.execute(insert(history_parts), rows)
    return {part.key for part in changed}
