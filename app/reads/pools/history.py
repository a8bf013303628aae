"""Each entry's chance over the week.

Nothing is stored. The pool as it now stands is priced at some of the points of the tournament's own
history, so a pool that was made late, or that nobody watched, has the same chart as any other.
"""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from math import ceil
from typing import Protocol

import numpy as np

from app.forecasts.cache import usual_sims
from app.forecasts.context import ReadContext
from app.platform.cache import Cache, MemoryBudget
from app.platform.coalescer import SharedWork
from app.platform.executors import ReadExecutors
from app.reads.pools.boards import Ranked, affordable
from app.reads.pools.stored import StoredPool
from app.tournaments.catalogue import LogId
from app.tournaments.store import TournamentStore
from cutline.errors import InvalidError, NotFoundError, UnavailableError
from cutline.inputs.to_core import Inputs
from cutline.prices.pools import PricedPool
from cutline.prices.pricer import AllResults, Pricer
from cutline.prices.snapshot import Snapshot
from cutline.replies.pool_pages import PoolHistory, PoolMoment
from sim_core.arrays import Floats
from sim_core.settled import rounded

_SLOTS_A_POINT = 16  # which gives about 33 points, closer together as the holes run out
_SIMS = 1_000  # enough for a line on a chart
_USUAL_ENTRIES = 5
_MARKS_SECONDS = 5  # other servers add points without a new write
_WAIT_SECONDS = 0.3  # for the missing points, before answering without them


class Mark(Protocol):
    """A point of the tournament's history."""

    @property
    def slot(self) -> int: ...
    @property
    def seq(self) -> int: ...
    @property
    def status(self) -> str: ...
    @property
    def holes(self) -> float: ...
    @property
    def written_at(self) -> float: ...
    @property
    def last_score_at(self) -> float | None: ...
    @property
    def corrected_seq(self) -> int: ...


# It gives what a reader's thread calls for the points, and whether none is missing.
MarksReader = Callable[[Inputs, Snapshot], Callable[[], tuple[Sequence[Mark], bool]]]
# For a thread: given the latest inputs and earlier ones, the earlier with wrong reports put right.
PutRight = Callable[[Inputs, Inputs], Inputs]
_Past = tuple[PoolMoment, int]  # and the latest correction that the tournament's point knows
_Moments = tuple[list[_Past], bool]


class PoolHistories:
    """Call it on the event loop."""

    def __init__(
        self,
        tournaments: TournamentStore,
        marks: MarksReader,
        put_right: PutRight,
        readers: ReadExecutors,
        budget: MemoryBudget,
    ) -> None:
        self._tournaments, self._marks, self._readers = tournaments, marks, readers
        self._put_right = put_right
        self._shared, self._turn = SharedWork(), asyncio.Lock()
        self._moments: Cache[_Moments] = budget.cache(lambda _: 20_000, share=0.01)
        self._wins: Cache[Floats] = budget.cache(lambda wins: wins.nbytes, share=0.1)

    async def history(self, context: ReadContext, ranked: Ranked, ids: list[str]) -> PoolHistory:
        """With no `ids`, of the likeliest winners."""
        pool, log_id = ranked.pool, LogId.of(context.inputs)
        assert ranked.priced is not None
        entries = ranked.priced.entries(ids or ranked.priced.likeliest_first()[:_USUAL_ENTRIES])
        (*past, (latest, _)), complete = await self._moments_of(context)
        if any(self._wins.find(_key(pool, log_id, each)) is None for each in past):
            filling = self._shared.once(
                (pool.key, pool.version), lambda: self._fill(pool, context.inputs, past)
            )
            with suppress(TimeoutError):
                await asyncio.wait_for(filling, _WAIT_SECONDS)
        found = [(each[0], self._wins.find(_key(pool, log_id, each))) for each in past]
        known = [(each, wins) for each, wins in found if wins is not None and wins.size]
        rows = {id_: row for row, id_ in enumerate(pool.entries)}
        return {
            "complete": complete and all(wins is not None for _, wins in found),
            "points": [*(each for each, _ in known), latest],
            "entries": [
                {
                    "id": entry["id"],
                    "name": entry["name"],
                    "win": [*_chances(known, rows[entry["id"]]), entry["win"]["probability"]],
                }
                for entry in entries
            ],
        }

    async def close(self) -> None:
        await self._shared.close()

    async def _moments_of(self, context: ReadContext) -> _Moments:
        key = LogId.of(context.inputs), context.live.seq, time.monotonic() // _MARKS_SECONDS

        async def read() -> _Moments:
            marks, complete = await self._readers.work.run(
                self._marks(context.inputs, context.live)
            )
            latest = {ceil(mark.slot / _SLOTS_A_POINT): mark for mark in marks}
            chosen = sorted(latest.values(), key=lambda mark: mark.seq)
            return self._moments.keep(
                key, ([(_moment(mark), mark.corrected_seq) for mark in chosen], complete)
            )

        return self._moments.find(key) or await self._shared.once(key, read)

    async def _fill(self, pool: StoredPool, latest: Inputs, moments: list[_Past]) -> None:
        """In the order of the log, so that it is folded only once."""
        log_id, state = LogId.of(latest), None

        def price(seq: int) -> Floats:
            nonlocal state
            state = self._tournaments.fold_to(log_id, seq, state)
            return self._price(pool, self._put_right(latest, state.inputs()))

        with suppress(UnavailableError, NotFoundError):  # by now, nobody may be waiting to hear
            for moment in moments:
                if self._wins.find(key := _key(pool, log_id, moment)) is None:
                    async with self._turn:  # one point at a time, so that live boards go between
                        job = partial(price, moment[0]["seq"])
                        self._wins.keep(key, await self._readers.work.run(job))

    def _price(self, pool: StoredPool, inputs: Inputs) -> Floats:
        """In the pool's order. Empty if its rules do not fit the tournament as it then was."""
        results = AllResults(self._readers.priority.give_way)  # nothing is kept past this call
        pricer = Pricer(inputs, min(usual_sims(inputs), _SIMS), results=results)
        try:
            return PricedPool(affordable(pricer, pool.definition), pool.definition).wins
        except InvalidError:
            return np.empty(0)


def _chances(points: list[tuple[PoolMoment, Floats]], row: int) -> list[float]:
    return rounded(np.array([wins[row] for _, wins in points]))


def _key(pool: StoredPool, log_id: LogId, moment: _Past) -> tuple[object, ...]:
    return log_id, pool.version, moment[0]["seq"], moment[1]


def _moment(mark: Mark) -> PoolMoment:
    scored_at = mark.last_score_at
    return {
        "seq": mark.seq,
        "status": mark.status,
        "holes": mark.holes,
        "time": datetime.fromtimestamp(mark.written_at, UTC),
        "last_score_at": datetime.fromtimestamp(scored_at, UTC) if scored_at else None,
    }
