"""Price history in SQL. A later write always wins its slot, so any number of servers may record."""

import zlib
from collections.abc import Sequence

import numpy as np
import orjson
import sqlalchemy as sa

from app.platform.database import metadata
from app.platform.sql import upsert
from app.reads.timeline.point import Point
from app.tournaments.catalogue import logs

points = sa.Table(
    "timeline_points",
    metadata,
    sa.Column("tournament_id", sa.String(100), primary_key=True),
    sa.Column("slot", sa.Integer, primary_key=True),
    sa.Column("seq", sa.Integer, nullable=False),
    sa.Column("sims", sa.Integer, nullable=False),
    sa.Column("status", sa.String(20), nullable=False),
    sa.Column("holes", sa.Double, nullable=False),
    sa.Column("written_at", sa.Double, nullable=False),
    sa.Column("last_score_at", sa.Double),
    sa.Column("players", sa.Text, nullable=False),  # their ids, as JSON
    sa.Column("figures", sa.LargeBinary, nullable=False),  # little-endian float32, by zlib
)
stories = sa.Table(
    "timeline_stories",
    metadata,
    sa.Column("tournament_id", sa.String(100), primary_key=True),
    sa.Column("seq", sa.Integer, nullable=False),
    sa.Column("collapse", sa.Double, nullable=False),  # the highest chance that a loser had
    sa.Column("body", sa.Text, nullable=False),
)

_SAVE_POINT = upsert(points, where="excluded.seq >= timeline_points.seq")
_SAVE_STORY = upsert(stories, where="excluded.seq >= timeline_stories.seq")


def save_points(connection: sa.Connection, tournament_id: str, new: Sequence[Point]) -> None:
    rows = [
        vars(point)
        | {
            "tournament_id": tournament_id,
            "players": orjson.dumps(point.players).decode(),
            "figures": zlib.compress(point.figures.astype("<f4").tobytes(), 1),
        }
        # In one order, so that two servers never each hold a row that the other waits for.
        for point in sorted(new, key=lambda point: point.slot)
    ]
    connection.execute(_SAVE_POINT, rows)


def read_points(connection: sa.Connection, tournament_id: str) -> list[Point]:
    query = points.select().where(points.c.tournament_id == tournament_id).order_by(points.c.seq)
    found = []
    for _, *head, players, figures in connection.execute(query).all():
        ids = orjson.loads(players)
        values = np.frombuffer(zlib.decompress(figures), "<f4").reshape(-1, len(ids))
        found.append(Point(*head, ids, values))  # type: ignore[call-arg]
    return found


def read_marks(connection: sa.Connection, tournament_id: str) -> list[tuple[int, int]]:
    """The seq and slot of each point."""
    query = sa.select(points.c.seq, points.c.slot).where(points.c.tournament_id == tournament_id)
    return sorted((seq, slot) for seq, slot in connection.execute(query))


def save_story(
    connection: sa.Connection, tournament_id: str, seq: int, collapse: float, body: str
) -> None:
    row = {"tournament_id": tournament_id, "seq": seq, "collapse": collapse, "body": body}
    connection.execute(_SAVE_STORY, row)


def read_stories(
    connection: sa.Connection, by_collapse: bool, limit: int, offset: int
) -> list[str]:
    """Of the tournaments whose latest write leaves them final."""
    current = (logs.c.tournament_id == stories.c.tournament_id) & (logs.c.seq == stories.c.seq)
    order = stories.c.collapse if by_collapse else logs.c.written_at
    query = (
        sa.select(stories.c.body).join(logs, current).order_by(order.desc(), logs.c.tournament_id)
    )
    return list(connection.execute(query.limit(limit).offset(offset)).scalars())
