"""Price history in SQL. A later write always wins its slot, so any number of servers may record."""

import zlib
from collections.abc import Sequence

import numpy as np
import orjson
import sqlalchemy as sa

from app.platform.database import metadata
from app.platform.sql import upsert
from app.reads.timeline.point import Mark, Point

Row = dict[str, object]

_PERIOD_SLOTS = 1000

points = sa.Table(
    "timeline_points",
    metadata,
    sa.Column("tournament_id", sa.String(100), primary_key=True),
    sa.Column("slot", sa.Integer, primary_key=True),  # plus _PERIOD_SLOTS times its period
    sa.Column("seq", sa.Integer, nullable=False),
    sa.Column("sims", sa.Integer, nullable=False),
    sa.Column("status", sa.String(20), nullable=False),
    sa.Column("holes", sa.Double, nullable=False),
    sa.Column("written_at", sa.Double, nullable=False),
    sa.Column("last_score_at", sa.Double),
    sa.Column("players", sa.Text, nullable=False),  # their ids, as JSON
    sa.Column("figures", sa.LargeBinary, nullable=False),  # little-endian float32, by zlib
    sa.Column("corrected_seq", sa.Integer, nullable=False, server_default="0"),
)

_SAVE_POINT = upsert(
    points,
    where="(excluded.seq, excluded.corrected_seq)"
    " >= (timeline_points.seq, timeline_points.corrected_seq)",
)


def as_rows(tournament_id: str, new: Sequence[Point]) -> list[Row]:
    """Made before the transaction, for which a score might be waiting."""
    return [
        vars(point)
        | {
            "tournament_id": tournament_id,
            "slot": point.slot + _PERIOD_SLOTS * point.period,
            "players": orjson.dumps(point.players).decode(),
            "figures": zlib.compress(point.figures.astype("<f4").tobytes(), 1),
        }
        # In one order, so that two servers never each hold a row that the other waits for.
        for point in sorted(new, key=lambda point: (point.period, point.slot))
    ]


def save_points(connection: sa.Connection, rows: Sequence[Row]) -> None:
    connection.execute(_SAVE_POINT, rows)


def replace_point(connection: sa.Connection, tournament_id: str, point: Point) -> None:
    """A correction may have moved it to another slot, so what was made of its write goes first."""
    same_write = points.delete().filter_by(tournament_id=tournament_id, seq=point.seq)
    connection.execute(same_write.where(points.c.corrected_seq < point.corrected_seq))
    save_points(connection, as_rows(tournament_id, [point]))


def read_points(connection: sa.Connection, tournament_id: str) -> list[Point]:
    query = points.select().where(points.c.tournament_id == tournament_id).order_by(points.c.seq)
    found = []
    for _, place, *head, players, figures, corrected in connection.execute(query).all():
        ids, (period, slot) = orjson.loads(players), divmod(place, _PERIOD_SLOTS)
        values = np.frombuffer(zlib.decompress(figures), "<f4").reshape(-1, len(ids))
        found.append(Point(slot, *head, ids, values, corrected, period))  # type: ignore[call-arg]
    return found


def read_marks(connection: sa.Connection, tournament_id: str) -> list[Mark]:
    row = points.c
    query = sa.select(row.seq, row.slot % _PERIOD_SLOTS, row.last_score_at, row.corrected_seq)
    query = query.where(row.tournament_id == tournament_id).order_by(row.seq)
    return [Mark(*each) for each in connection.execute(query)]
