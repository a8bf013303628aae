"""A log as JSON Lines: a heading, then each entry as it is stored. Later releases must read it."""

import re
from collections.abc import Sequence
from hashlib import sha256
from typing import Literal

from pydantic import BaseModel, ValidationError
from sqlalchemy import Connection

from app.forecasts.books.store import book_bodies
from app.forecasts.books.transfer import add_books, read_books
from app.reads.pools.transfer import Exported, add_pools, export_pools, read_pools
from app.tournaments import deliveries, log
from app.tournaments.entry import Entry
from app.tournaments.state import State, not_found
from cutline.errors import ConflictError, InvalidError
from cutline.inputs.fields import Id
from sim_core.reprs import counted


class Heading(BaseModel):
    format: Literal["cutline-log/1"]
    tournament_id: Id
    seq: int
    sha256: str  # of the entries, joined by line feeds
    # Here, so that every other line is still a write. Each is JSON text, as it is stored.
    pools: dict[Id, str] = {}
    pool_records: dict[Id, str] = {}  # each pool's links, lock and changes
    pools_sha256: str | None = None
    books: dict[str, str] = {}
    books_sha256: str | None = None
    webhook_ids: list[str] = []  # of the messages that changed nothing, and so are in no write
    webhook_ids_sha256: str | None = None


def export_log(connection: Connection, tournament_id: str, with_pools: bool) -> bytes:
    bodies = log.bodies(connection, tournament_id)
    if not bodies:
        raise not_found(tournament_id)
    heading = Heading(
        format="cutline-log/1", tournament_id=tournament_id, seq=len(bodies), sha256=_hash(bodies)
    )
    if with_pools:
        heading.pools, heading.pool_records = export_pools(connection, tournament_id)
        heading.pools_sha256 = _pools_hash(heading)
        heading.books = book_bodies(connection, tournament_id)
        heading.books_sha256 = _books_hash(heading)
    heading.webhook_ids = sorted(deliveries.every(connection, tournament_id))
    heading.webhook_ids_sha256 = _ids_hash(heading.webhook_ids)
    return "\n".join([heading.model_dump_json(exclude_defaults=True), *bodies, ""]).encode()


def restore_log(connection: Connection, content: bytes, tournament_id: str | None) -> list[str]:
    """Add the writes, pools and books that are missing, all or none. Return what to tell."""
    heading, bodies = _read(content)
    state = State(tournament_id or heading.tournament_id)
    try:
        for body in bodies:
            state.apply(Entry.from_json(body))
        state.inputs()
        pools = read_pools(Exported(heading.pools, heading.pool_records), state.id)
        books = read_books(heading.books)
    except (ValueError, TypeError, LookupError):
        raise InvalidError("This Cutline cannot read the log; is it from a newer one?") from None
    log.lock(connection, state.id)
    held = log.bodies(connection, state.id)
    if any(ours != theirs for ours, theirs in zip(held, bodies, strict=False)):
        raise ConflictError(f"'{state.id}' has a different log here; --id restores it as another")
    if missing := bodies[len(held) :]:
        log.append(connection, state, missing)
    unknown = set(heading.webhook_ids) - deliveries.every(connection, state.id)
    deliveries.note(connection, state.id, unknown)
    notes = [*add_pools(connection, pools), *add_books(connection, state.id, books)]
    connection.commit()
    return [
        f"'{state.id}' has the file's {counted(state.seq, 'write')}, {len(missing):,} of them new",
        *notes,
    ]


def _read(content: bytes) -> tuple[Heading, list[str]]:
    text = content.decode("utf-8-sig", "replace")  # a bad byte then fails a checksum
    first, *bodies = re.split(r"\r\n?|\n", text.strip())  # splitlines would split inside names
    try:
        heading = Heading.model_validate_json(first)
    except ValidationError:
        raise InvalidError(
            "It is not a file from `cutline backup` or `cutline export`, or is from a newer one"
        ) from None
    if len(bodies) != heading.seq:
        writes = counted(len(bodies), "write")
        raise InvalidError(f"The file has {writes}, and should have {heading.seq:,}")
    if (
        _hash(bodies) != heading.sha256
        or _pools_hash(heading) != heading.pools_sha256
        or _books_hash(heading) != heading.books_sha256
        or _ids_hash(heading.webhook_ids) != heading.webhook_ids_sha256
    ):
        raise InvalidError("The file has changed since it was exported")
    return heading, bodies


def _pools_hash(heading: Heading) -> str | None:
    pairs = [*sorted(heading.pools.items()), *sorted(heading.pool_records.items())]
    return _hash([part for pair in pairs for part in pair]) if pairs else None


def _books_hash(heading: Heading) -> str | None:
    return _ids_hash([part for book in sorted(heading.books.items()) for part in book])


def _ids_hash(webhook_ids: list[str]) -> str | None:
    return _hash(webhook_ids) if webhook_ids else None


def _hash(bodies: Sequence[str]) -> str:
    return sha256("\n".join(bodies).encode()).hexdigest()
