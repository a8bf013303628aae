"""Ratings for the service: for a tournament's write, and for readers."""

import asyncio
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import TYPE_CHECKING, Any, TypeVar

from cachetools import LRUCache
from sqlalchemy import Engine

from app.history.ratings.archiver import Archiver
from app.history.ratings.executor import RatingsExecutor
from app.platform.coalescer import SharedWork
from app.tournaments.entry import Entry
from app.tournaments.state import State
from app.tournaments.store import TournamentStore
from cutline.errors import CutlineError, NotFoundError
from cutline.history.names import week_of
from cutline.history.schemas import PastEvent, RatedPlayer
from cutline.inputs.priors import Answer, PriorSource, Question
from sim_core.model import Model

if TYPE_CHECKING:  # it loads polars
    from cutline.history.rated import RatedHistory

Result = TypeVar("Result")

_ROWS_KEPT = 6_400  # players' ratings and events, of about 1 kB each


@dataclass(frozen=True)
class RatingsTable:
    as_of: date
    players: list[RatedPlayer]  # the best first


@dataclass(frozen=True)
class Career:
    as_of: date
    name: str
    country: str | None
    events: list[PastEvent]  # the latest first


class _UnansweredError(CutlineError):
    """Ends a write's turn at the log, so that the history is read without its lock."""

    def __init__(self, question: Question) -> None:
        super().__init__("The history has yet to be asked")
        self.question = question


class RatingsService:
    """Call it on the event loop. Its lists are shared, so do not change them."""

    def __init__(self, engine: Engine, ledger: TournamentStore, model: Model) -> None:
        self.model, self._ledger = model, ledger
        self._room = RatingsExecutor(engine)
        self._archive = Archiver(engine, ledger.state, self._room)
        self._kept = LRUCache[Hashable, tuple[Any, int]](_ROWS_KEPT, lambda each: each[1])
        self._kept_version = 0
        self._shared = SharedWork()

    async def keep_archiving(self) -> None:
        await self._archive.follow()

    async def close(self) -> None:
        await self._shared.close()
        await asyncio.to_thread(self._room.close)

    async def write(
        self,
        tournament_id: str,
        decide: Callable[[State, PriorSource], tuple[Entry | None, Result]],
    ) -> Result:
        """`TournamentStore.write` for a decision that may need ratings."""
        answers: list[tuple[Question, Answer]] = []

        def look_up(question: Question) -> Answer:
            for asked, answer in answers:
                if asked == question:
                    return answer
            raise _UnansweredError(question)

        source = PriorSource(self.model, look_up)
        while True:
            try:
                return await self._ledger.write(tournament_id, lambda state: decide(state, source))
            except _UnansweredError as unanswered:
                question = unanswered.question
            answers.append((question, await self._answer(question)))

    async def table(self, as_of: date | None = None) -> RatingsTable:
        """By default as of today or, if it is later, the day from which every event counts."""
        version, as_of = await self._basis(as_of)
        if not version:
            return RatingsTable(as_of, [])

        def read(library: "RatedHistory") -> list[RatedPlayer]:
            return library.directory.table(library.before.ratings, as_of)

        return RatingsTable(as_of, await self._read(("table", version, week_of(as_of)), read, len))

    async def career(self, player_id: str, as_of: date | None = None) -> Career:
        """The same default date as `table`."""
        version, as_of = await self._basis(as_of)
        if not version:
            raise NotFoundError(f"The history has no player '{player_id}'")

        def read(library: "RatedHistory") -> tuple[str, str | None, list[PastEvent]]:
            name, country = library.directory.player(player_id)
            book = library.before.ratings
            return name, country, library.directory.events_of(book, player_id, as_of)

        key = "career", version, week_of(as_of), player_id
        return Career(as_of, *await self._read(key, read, lambda found: 2 * len(found[2])))

    async def _answer(self, question: Question) -> Answer:
        if not await self._version():
            return Answer.without_history(question)
        return await self._room.work(lambda: self._room.library(question.model).answer(question))

    async def _version(self) -> int:
        """Of the history, with every tournament that has gone final in it."""
        await self._archive.catch_up()
        version = await asyncio.to_thread(self._room.version)
        if version != self._kept_version:
            self._kept_version = version
            self._kept.clear()
        return version

    async def _basis(self, as_of: date | None) -> tuple[int, date]:
        version, today = await self._shared.once("version", self._version), datetime.now(UTC).date()
        if version and not as_of:
            complete_from = await self._read(
                ("complete from", version),
                lambda library: library.directory.complete_from,
            )
            as_of = max(today, complete_from)
        return version, as_of or today

    async def _read(
        self,
        key: Hashable,
        job: Callable[["RatedHistory"], Result],
        rows: Callable[[Result], int] = lambda _: 0,
    ) -> Result:
        async def make() -> tuple[Result, int]:
            made = await self._room.read(self.model, job)
            # However large, it is kept until the next.
            self._kept[key] = kept = made, min(rows(made) + 1, _ROWS_KEPT - 1)
            return kept

        result: Result = (self._kept.get(key) or await self._shared.once(key, make))[0]
        return result
