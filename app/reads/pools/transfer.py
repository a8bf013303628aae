"""Pools in a tournament's export. Later releases must read it. Callers own the transaction."""

import time
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from pydantic import BaseModel
from sqlalchemy import Connection

from app.reads.pools import store
from app.reads.pools.links import with_invitation
from app.reads.pools.revisions import Revision, revision
from app.reads.pools.stored import StoredEntry, StoredPool
from cutline.errors import ConflictError
from cutline.inputs.pool import PoolDefinition
from cutline.replies.pool_pages import Change


class _Record(BaseModel):
    """What is stored of a pool besides its definition. The first release's exports have none."""

    version: str | None = None
    locked_at: float | None = None
    maker_digest: str | None = None
    organiser_digest: str | None = None
    invitation_digest: str | None = None
    masked_invitation: str | None = None
    invitation: str | None = None  # in exports from before it was hashed
    entries: dict[str, dict[str, Any]] = {}  # by id, the rest of each `StoredEntry`
    changes: list[Change] = []


_KEPT = _Record.model_fields.keys() - {"invitation", "entries", "changes"}


class Exported(NamedTuple):
    """JSON text, by pool."""

    definitions: dict[str, str]
    records: dict[str, str]


def export_pools(connection: Connection, tournament_id: str) -> Exported:
    exported = Exported({}, {})
    for listed in store.listing(connection, tournament_id):
        if pool := store.load(connection, key := (tournament_id, listed["id"])):
            record = _Record(
                **{name: getattr(pool, name) for name in _KEPT},
                entries={
                    id_: rest
                    for id_, each in pool.entries.items()
                    if (rest := each.model_dump(exclude={"entry", "place"}, exclude_defaults=True))
                },
                changes=list(store.changes(connection, key, range(pool.changes))),
            )
            exported.definitions[pool.id] = pool.definition.model_dump_json(exclude_none=True)
            exported.records[pool.id] = record.model_dump_json(exclude_defaults=True)
    return exported


def read_pools(exported: Exported, tournament_id: str) -> list[Revision]:
    """Raises ValueError for what this release cannot read."""
    return [
        _read(StoredPool(tournament_id, id_, time.time()), definition, exported.records)
        for id_, definition in exported.definitions.items()
    ]


def _read(blank: StoredPool, body: str, records: Mapping[str, str]) -> Revision:
    definition = PoolDefinition.model_validate_json(body)
    record = _Record.model_validate_json(records.get(blank.id, "{}"))
    entries = {
        entry.id: StoredEntry(entry=entry, place=place, **record.entries.get(entry.id, {}))
        for place, entry in enumerate(definition.entries)
    }
    rules = definition.model_copy(update={"entries": []})
    made = revision(blank, replace(blank, rules=rules, entries=entries), blank.made_at)
    kept = {name: getattr(record, name) for name in _KEPT & record.model_fields_set}
    pool = replace(made.pool, changes=len(record.changes), **kept)
    if record.invitation:
        pool = with_invitation(pool, record.invitation, organiser=None)
    return made._replace(pool=pool, changes=record.changes)


def add_pools(connection: Connection, pools: list[Revision]) -> Iterator[str]:
    """Add those that the database lacks, and yield what to tell."""
    for made in pools:
        pool = made.pool
        if not (held := store.load(connection, pool.key)):
            blank = StoredPool(pool.tournament_id, pool.id, pool.made_at)
            if not store.Write(blank, made).apply(connection):
                raise ConflictError(f"The pool '{pool.id}' was made just now; restore again")
            yield f"Added the pool '{pool.id}'"
        elif held.definition.model_dump() != pool.definition.model_dump():
            yield (
                f"The pool '{pool.id}' is different here, and was left as it is."
                " For the file's, delete it and restore again"
            )
