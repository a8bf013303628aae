"""A log as JSON Lines: a heading, then each entry as it is stored. Later releases must read it."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Literal

from pydantic import BaseModel, ValidationError
from sqlalchemy import Connection

from app.tournaments import log
from app.tournaments.entry import Entry
from app.tournaments.state import State, not_found
from cutline.errors import ConflictError, InvalidError
from cutline.inputs.fields import Id


class Heading(BaseModel):
    format: Literal["cutline-log/1"]
    tournament_id: Id
    seq: int
    sha256: str  # of the entries, joined by line feeds


def export_log(connection: Connection, tournament_id: str) -> bytes:
    bodies = log.bodies(connection, tournament_id)
    if not bodies:
        raise not_found(tournament_id)
    heading = Heading(
        format="cutline-log/1", tournament_id=tournament_id, seq=len(bodies), sha256=_hash(bodies)
    )
    return "\n".join([heading.model_dump_json(), *bodies, ""]).encode()


def restore_log(connection: Connection, text: str, tournament_id: str | None) -> tuple[State, int]:
    """Add the writes that the database lacks, all or none. Return the state, and their number."""
    heading, bodies = _read(text)
    state = State(tournament_id or heading.tournament_id)
    try:
        for body in bodies:
            state.apply(Entry.from_json(body))
        state.inputs()
    except (ValueError, TypeError, LookupError):
        raise InvalidError("This Cutline cannot read the log; is it from a newer one?") from None
    log.lock(connection, state.id)
    held = log.bodies(connection, state.id)
    if any(ours != theirs for ours, theirs in zip(held, bodies, strict=False)):
        raise ConflictError(f"'{state.id}' has a different log here; --id restores it as another")
    if missing := bodies[len(held) :]:
        log.append(connection, state, missing)
        connection.commit()
    return state, len(missing)


def _read(text: str) -> tuple[Heading, list[str]]:
    first, *bodies = text.strip().split("\n")  # not splitlines, which also splits inside names
    try:
        heading = Heading.model_validate_json(first)
    except ValidationError:
        raise InvalidError("It is not a file from `cutline export`, or from a newer one") from None
    if len(bodies) != heading.seq:
        raise InvalidError(f"The file has {len(bodies):,} writes, and should have {heading.seq:,}")
    if _hash(bodies) != heading.sha256:
        raise InvalidError("The file has changed since it was exported")
    return heading, bodies


def _hash(bodies: Sequence[str]) -> str:
    return sha256("\n".join(bodies).encode()).hexdigest()
