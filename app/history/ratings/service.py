"""Ratings for the service: for a tournament's write, and for readers."""

import asyncio
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import TYPE_CHECKING, Any, TypeVar

from sqlalchemy import Engine

from app.history.ratings.archiver import Archiver
from app.history.ratings.executor import RatingsExecutor
from app.platform.cache import Cache, MemoryBudget
from app.platform.coalescer import SharedWork
from app.platform.priority import WritePriority
from app.tournaments.store import TournamentStore
from cutline.errors import NotFoundError
from cutline.history.schemas import PastEvent, RatedPlayer
from cutline.inputs.prior_source import Answer, Question
from cutline.names import week_of
from sim_core.model import Model

if TYPE_CHECKING:  # it loads polars
    from app.history.index import HistoryIndex, IndexedHistory

Result = TypeVar("Result")

_ROW_BYTES = 1_000  # of a player's rating, or of one of his events


@dataclass(frozen=True)
class RatingsTable:
    as_of: date
    players: list[RatedPlayer]  # the men and then the women, each the best first


@dataclass(frozen=True)
class Career:
    as_of: date
    name: str
    country: str | None
    events: list[PastEvent]  # the latest first


class RatingsService:
    """Call it on the event loop. Its lists are shared, so do not change them."""

    def __init__(
        self,
        engine: Engine,
        store: TournamentStore,
        model: Model,
        budget: MemoryBudget,
        priority: WritePriority,
    ) -> None:
        self.model, self._priority = model, priority
        self._executor = RatingsExecutor(engine, priority)
        self._archiver = Archiver(engine, store, self._executor)
        self._kept: Cache[tuple[Any, int]] = budget.cache(lambda each: each[1], share=0.035)
        self._index: tuple[int, HistoryIndex] | None = None  # apart, or it would evict a long table
        self._shared, self._latest = SharedWork(), 0

    async def keep_archiving(self) -> None:
        await self._archiver.follow()

    async def close(self) -> None:
        await self._shared.close()
        await asyncio.to_thread(self._executor.close)

    async def answer(self, question: Question) -> Answer:
        """For a write."""
        if not await self._version():
            return Answer.without_history(question)
        return await self._executor.work(
            lambda: self._executor.rated(question.model).answer(question)
        )

    async def finish_answers(self) -> None:
        """Returns once the questions that are being worked on have their answers."""
        await self._executor.work(lambda: None)

    async def table(self, as_of: date | None = None) -> RatingsTable:
        """By default as of today or, if it is later, the day from which every event counts."""
        version, as_of = await self._basis(as_of)
        if not version:
            return RatingsTable(as_of, [])

        def read(rated: "IndexedHistory") -> list[RatedPlayer]:
            return rated.directory.table(rated.before.ratings, as_of, self._priority.give_way)

        return RatingsTable(as_of, await self._read(("table", version, week_of(as_of)), read, len))

    async def index(self) -> "HistoryIndex | None":
        """None without a history."""
        version = await self._shared.once("version", self._version)
        return await self._indexed(version) if version else None

    async def career(self, player_id: str, as_of: date | None = None) -> Career:
        """The same default date as `table`."""
        version, as_of = await self._basis(as_of)
        if not version:
            raise NotFoundError(f"The history has no player '{player_id}'")

        def read(rated: "IndexedHistory") -> tuple[str, str | None, list[PastEvent]]:
            name, country = rated.directory.player(player_id)
            book = rated.before.ratings
            return name, country, rated.directory.events_of(book, player_id, as_of)

        key = "career", version, week_of(as_of), player_id
        return Career(as_of, *await self._read(key, read, lambda found: 2 * len(found[2])))

    async def _version(self) -> int:
        """Of the history, with every tournament that has gone final in it."""
        await self._archiver.catch_up()
        version = await asyncio.to_thread(self._executor.version)
        if version > self._latest:  # nobody will ask for the old lists, and rating needs the room
            self._latest = version
            self._kept.clear()
            self._index = None
        return version

    async def _basis(self, as_of: date | None) -> tuple[int, date]:
        version, today = await self._shared.once("version", self._version), datetime.now(UTC).date()
        if version and not as_of:
            as_of = max(today, (await self._indexed(version)).complete_from)
        return version, as_of or today

    async def _indexed(self, version: int) -> "HistoryIndex":
        if self._index and self._index[0] >= version:
            return self._index[1]
        index = await self._shared.once(
            ("index", version), lambda: self._executor.read(self.model, lambda rated: rated.index)
        )
        if version == self._latest:
            self._index = version, index
        return index

    async def _read(
        self,
        key: Hashable,
        job: Callable[["IndexedHistory"], Result],
        rows: Callable[[Result], int],
    ) -> Result:
        async def make() -> tuple[Result, int]:
            made = await self._executor.read(self.model, job)
            return self._kept.keep(key, (made, _ROW_BYTES * rows(made)))

        result: Result = (self._kept.find(key) or await self._shared.once(key, make))[0]
        return result
