"""Rating unfinished tournaments again when the history changes, as logged writes.

What is due is read from SQL, so a change by any process counts, even one made while no server ran.
"""

import asyncio
import logging
import time

import sqlalchemy as sa

from app.history.ratings.service import RatingsService
from app.history.tables import history_versions
from app.platform.background import repeat
from app.platform.sql import in_sql
from app.tournaments import catalogue
from app.tournaments.amend import rerate
from app.tournaments.entry import Entry
from app.tournaments.state import State
from app.tournaments.writer import TournamentWriter
from cutline.errors import NotFoundError, UnavailableError
from cutline.inputs.prior_source import PriorSource, Question
from cutline.inputs.priors import Priors

POLL_SECONDS = 1.0
_REST, _LONGEST_REST_SECONDS = 4, 20.0  # times as long as it worked, since a sync keeps saving
_ABANDONED_SECONDS = 60 * 86_400  # without a write
_LEAST_STROKES = 0.01  # a round; a smaller move of every skill is not worth a write

logger = logging.getLogger(__name__)

_versions = history_versions.c


class Rerater:
    """Call it on the event loop."""

    def __init__(
        self, engine: sa.Engine, writer: TournamentWriter, ratings: RatingsService
    ) -> None:
        self._engine, self._writer, self._ratings = engine, writer, ratings

    async def follow(self) -> None:
        await repeat(self._catch_up, POLL_SECONDS)

    async def _catch_up(self) -> None:
        both = sa.select(_versions.version, _versions.rerated)
        version, rerated = await in_sql(self._engine, lambda sql: sql.execute(both).one())
        if version <= rerated:
            return
        await self._ratings.finish_answers()
        await asyncio.sleep(POLL_SECONDS)  # for a tournament rated just before the change to commit
        began = time.monotonic()
        for head in await in_sql(self._engine, catalogue.heads):
            if not (head.over or head.simulated or _is_abandoned(head)):
                await self._rerate(head.tournament_id)
        done = sa.update(history_versions).where(_versions.rerated < version)
        await in_sql(self._engine, lambda sql: sql.execute(done.values(rerated=version)))
        await asyncio.sleep(min(_REST * (time.monotonic() - began), _LONGEST_REST_SECONDS))

    async def _rerate(self, tournament_id: str) -> None:
        try:
            await self._writer.write_rated(tournament_id, _decide)
        except NotFoundError:
            pass  # it has been deleted
        except UnavailableError:
            raise
        except Exception:  # one tournament must not hold up the others
            logger.exception("Tournament %s could not be rated again", tournament_id)


def _is_abandoned(head: catalogue.Head) -> bool:
    starts_at = time.mktime(head.start_date.timetuple()) if head.start_date else 0
    return time.time() - max(head.written_at, starts_at) > _ABANDONED_SECONDS


def _decide(state: State, source: PriorSource) -> tuple[Entry | None, Question | None]:
    if state.over or state.priors is None or not _looks_up(state.priors):
        return None, None
    entry, reply = rerate(state, source, time.time())
    if isinstance(reply, Question):
        return None, reply
    return entry if entry and entry.priors and _is_news(state.priors, entry.priors) else None, None


def _looks_up(priors: Priors) -> bool:
    return any(prior.source != "given" for prior in priors.players.values())


def _is_news(before: Priors, after: Priors) -> bool:
    """A history that knows far fewer of the field is another server's, as after a restore."""
    was, now = (
        sum(p.source == "rating" for p in each.players.values()) for each in (before, after)
    )
    moved = any(
        prior.source != before.players[id_].source
        or abs(prior.skill.mean - before.players[id_].skill.mean) >= _LEAST_STROKES
        for id_, prior in after.players.items()
    )
    return now >= 0.9 * was and (
        moved or (before.courses, before.links) != (after.courses, after.links)
    )
