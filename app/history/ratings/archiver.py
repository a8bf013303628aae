"""Keeping the history in step with the tournaments that are final.

What is due is read from the log and from `history_archived`, which is written with the event. So
a crash loses nothing, and any number of servers may do the work.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import sqlalchemy as sa

from app.history.ratings.executor import RatingsExecutor
from app.history.tables import history_archived
from app.history.writing import replace_event
from app.platform.background import repeat
from app.platform.sql import connected
from app.tournaments.log import log_entries, logs
from app.tournaments.state import State
from cutline.errors import UnavailableError
from cutline.history.names import SERVED

POLL_SECONDS = 2.0

logger = logging.getLogger(__name__)

# Text, because SQLAlchemy has a separate upsert for each database, and this one suits both.
_ADVANCE = sa.text(
    "INSERT INTO history_archived (tournament_id, seq) VALUES (:id, :seq)"
    " ON CONFLICT (tournament_id) DO UPDATE SET seq = excluded.seq"
    " WHERE excluded.seq > history_archived.seq RETURNING seq"
)


class Archiver:
    """Call it on the event loop."""

    def __init__(
        self, engine: sa.Engine, state_of: Callable[[str], Awaitable[State]], room: RatingsExecutor
    ) -> None:
        self._engine, self._state_of, self._room = engine, state_of, room
        self._passed: dict[str, int] = {}  # up to this seq, a tournament has nothing to save
        self._sweeping = asyncio.Lock()

    async def follow(self) -> None:
        await repeat(self.catch_up, POLL_SECONDS)

    async def catch_up(self) -> None:
        """Returns once the history reflects every write made before the call."""
        async with self._sweeping:
            for tournament_id, seq in await asyncio.to_thread(self._due):
                try:
                    await self._room.work(self._save, await self._state_of(tournament_id))
                except UnavailableError:
                    raise
                except Exception:  # one tournament must not hold up the rating of others
                    logger.exception("Tournament %s could not join the history", tournament_id)
                    self._passed[tournament_id] = seq

    def _due(self) -> list[tuple[str, int]]:
        """Those written to since they were saved, or since a write that may have ended them."""
        saved = history_archived.c
        behind = (
            sa.select(logs.c.tournament_id, logs.c.seq, saved.seq)
            .outerjoin(history_archived, saved.tournament_id == logs.c.tournament_id)
            .where(logs.c.seq > sa.func.coalesce(saved.seq, 0))
            .order_by(logs.c.written_at)
        )
        due = []
        with connected(self._engine) as connection:
            for tournament_id, seq, saved_seq in connection.execute(behind).all():
                passed = self._passed.get(tournament_id, 0)
                if seq <= passed:
                    continue
                if saved_seq or _mentions_final(connection, tournament_id, passed):
                    due.append((tournament_id, seq))
                else:
                    self._passed[tournament_id] = seq
        return due

    def _save(self, state: State) -> None:
        parts = []
        if state.inputs().facts.status == "final" and not state.definition.simulated:
            from app.history.parts import pack
            from app.history.ratings.finished import as_history
            from app.history.store import load_courses

            with connected(self._engine) as connection:
                known = load_courses(connection)
            parts = list(pack(as_history(state, known)))
        with connected(self._engine) as connection:
            if connection.execute(_ADVANCE, {"id": state.id, "seq": state.seq}).all():
                replace_event(connection, SERVED + state.id, parts)
            connection.commit()


def _mentions_final(connection: sa.Connection, tournament_id: str, after: int) -> bool:
    """A search of the log's text, which spares folding each live or abandoned tournament."""
    entries = log_entries.c
    mention = sa.exists().where(
        entries.tournament_id == tournament_id,
        entries.seq > after,
        entries.body.contains('"final"'),
    )
    return bool(connection.execute(mention.select()).scalar_one())
