"""One row for each tournament, moved with its log, so that none has to be folded to be listed."""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple, Self

import sqlalchemy as sa

from app.platform.database import metadata
from app.tournaments.authorship import Held
from app.tournaments.state import State
from cutline.inputs.to_core import Inputs

logs = sa.Table(
    "logs",
    metadata,
    sa.Column("tournament_id", sa.String(100), primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("seq", sa.Integer, nullable=False),
    sa.Column("written_at", sa.Double, nullable=False),
    sa.Column("simulated", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("tour", sa.Text),
    sa.Column("start_date", sa.Date),
    sa.Column("created_at", sa.Double, nullable=False, server_default="0"),
    sa.Column("before_play", sa.Integer, nullable=False, server_default="0"),
    sa.Column("final", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("generation", sa.BigInteger, nullable=False, server_default="0"),
    sa.Column("held", sa.JSON(none_as_null=True)),
    sa.Column("cancelled", sa.Boolean, nullable=False, server_default=sa.false()),
)

_MOVE_HEAD = logs.update().where(logs.c.tournament_id == sa.bindparam("id"))


class LogId(NamedTuple):
    """One tournament's log, as against that of a deleted one that had its id, and its seqs too."""

    tournament_id: str
    generation: int  # higher for a log that was begun later

    @classmethod
    def of(cls, inputs: Inputs) -> Self:
        return cls(inputs.tournament_id, inputs.generation)


class Head(NamedTuple):
    """A tournament as of its latest write."""

    tournament_id: str
    name: str
    seq: int
    written_at: float
    simulated: bool
    tour: str | None
    start_date: date | None
    created_at: float
    before_play: int  # the latest write after which no score stood; 0 if the first had one
    final: bool
    generation: int
    held: Held | None = None
    cancelled: bool = False

    @property
    def log_id(self) -> LogId:
        return LogId(self.tournament_id, self.generation)

    @property
    def over(self) -> bool:
        return self.final or self.cancelled

    @property
    def under_way(self) -> bool:
        return self.before_play < self.seq and not self.over


def heads(connection: sa.Connection, ids: Collection[str] | None = None) -> list[Head]:
    """Of the given tournaments or of all, latest first."""
    query = logs.select().order_by(logs.c.written_at.desc())
    if ids is not None:
        query = query.where(logs.c.tournament_id.in_(ids))
    return [Head(*row) for row in connection.execute(query)]


def move_head(connection: sa.Connection, state: State) -> Head:
    definition = state.definition
    head = Head(
        tournament_id=state.id,
        name=definition.name,
        seq=state.seq,
        written_at=state.written_at,
        simulated=definition.simulated,
        tour=definition.tour,
        start_date=definition.start_date,
        created_at=state.created_at,
        before_play=state.before_play,
        final=state.final,
        generation=state.generation,
        held=state.held,
        cancelled=state.cancelled,
    )
    columns = head._asdict()
    del columns["generation"]  # which the row was given as it was made
    connection.execute(_MOVE_HEAD, {"id": columns.pop("tournament_id"), **columns})
    return head
