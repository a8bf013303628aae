"""The catalogue's own columns, filled from each tournament's log."""

import json
from collections.abc import Iterable
from datetime import date
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_ON_CARDS = ("score", "round_total", "running_total")
_BODIES = sa.text("SELECT body FROM log_entries WHERE tournament_id = :id ORDER BY seq")


def upgrade() -> None:
    added: list[sa.Column[Any]] = [
        sa.Column("tour", sa.Text),
        sa.Column("start_date", sa.Date),
        sa.Column("created_at", sa.Double, nullable=False, server_default="0"),
        sa.Column("before_play", sa.Integer, nullable=False, server_default="0"),
        sa.Column("final", sa.Boolean, nullable=False, server_default=sa.false()),
    ]
    for column in added:
        op.add_column("logs", column)
    connection = op.get_bind()
    logs = sa.Table("logs", sa.MetaData(), autoload_with=connection)
    for id_ in connection.scalars(sa.select(logs.c.tournament_id)).all():
        row = _row(connection.scalars(_BODIES, {"id": id_}))
        connection.execute(logs.update().where(logs.c.tournament_id == id_).values(row))


def _row(bodies: Iterable[str]) -> dict[str, object]:
    """It reads the JSON as it was stored up to this revision, whatever later code makes of it."""
    row: dict[str, object] = {"final": False}
    scores: set[tuple[object, ...]] = set()
    for seq, entry in enumerate(map(json.loads, bodies), 1):
        row.setdefault("created_at", entry["received_at"])
        amendment = entry.get("amendment", {})
        if "tour" in amendment:
            row["tour"] = amendment["tour"]
        if "start_date" in amendment:
            day = amendment["start_date"]
            row["start_date"] = day and date.fromisoformat(day)
        for kind, key, value, *_ in entry.get("claims", ()):
            if kind in _ON_CARDS:
                (scores.discard if value is None else scores.add)((kind, *key))
            elif (kind, key) == ("event", ["status"]):
                row["final"] = value == "final"
        if not scores:
            row["before_play"] = seq
    return row
