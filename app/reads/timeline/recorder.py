"""Recording history, off the live path.

Snapshots that this process makes are noted and saved a moment later. Whatever was missed, by a
crash or a burst of writes, is made again from the log when the history is read or the event ends.
"""

import asyncio
from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import pairwise
from typing import TypeVar

import orjson
from sqlalchemy import Connection, Engine

from app.forecasts.cache import usual_sims
from app.platform.cache import Cache, MemoryBudget
from app.platform.coalescer import Coalescer
from app.platform.executors import ReadExecutors
from app.platform.sql import connected, in_sql
from app.reads.timeline import store
from app.reads.timeline.curves import Chart, Finished
from app.reads.timeline.point import PLAY_SLOTS, Point, make_point, thinned
from app.tournaments import log
from app.tournaments.catalogue import LogId
from app.tournaments.store import TournamentStore
from cutline.errors import NotFoundError, UnavailableError
from cutline.inputs.to_core import Inputs
from cutline.prices.pricer import Pricer
from cutline.prices.snapshot import Snapshot

Result = TypeVar("Result")
Mark = tuple[int, int]  # a point's seq and slot
Noted = tuple[Snapshot, int]  # and its tournament's number of rounds

SAVE_SECONDS = 1.0
_UNSAVED = 256  # for each tournament; older ones are left to be made again
_WIDEST_GAP = 8  # in slots
_MENDED_AT_ONCE = 250
_BEFORE_ALL: Mark = (0, -_WIDEST_GAP - 1)


class Recorder:
    """Call it on the event loop, unless a method says otherwise."""

    def __init__(
        self,
        engine: Engine,
        tournaments: TournamentStore,
        readers: ReadExecutors,
        budget: MemoryBudget,
    ) -> None:
        self._engine, self._tournaments, self._readers = engine, tournaments, readers
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="timeline")
        self._unsaved: dict[LogId, deque[Noted]] = defaultdict(lambda: deque(maxlen=_UNSAVED))
        # The latest seq of each. To forget one would cost a whole event's mending again.
        self._noted: Cache[int] = budget.cache(lambda _: 0, share=0.01, evict_last=True)
        self._mended: Cache[int] = budget.cache(lambda _: 0, share=0.01, evict_last=True)
        self._to_mend: set[LogId] = set()
        self._saves, self._mends = Coalescer(self._save_soon), Coalescer(self._mend)

    def note(self, inputs: Inputs, snapshot: Snapshot) -> None:
        log_id = LogId.of(inputs)
        if snapshot.seq > (self._noted.find(log_id) or 0):
            self._noted.keep(log_id, snapshot.seq)
            self._unsaved[log_id].append((snapshot, inputs.definition.rounds))
            if inputs.facts.status == "final":
                self._to_mend.add(log_id)
            self._saves.request(log_id)

    def reader(self, inputs: Inputs, live: Snapshot) -> Callable[[], tuple[list[Point], bool]]:
        """For a reader's thread to call: every point up to `live`, and whether none is missing."""
        log_id = LogId.of(inputs)
        if inputs.seq == live.seq:  # its maker may have died before saving it
            self.note(inputs, live)
        unsaved = [*self._unsaved.get(log_id, ()), (live, inputs.definition.rounds)]
        if (mended := self.mended(log_id)) < live.seq:
            self._want_mended(log_id)

        def read() -> tuple[list[Point], bool]:
            with connected(self._engine) as connection:
                saved = store.read_points(connection, log_id.tournament_id)
            points = thinned([*saved, *(make_point(*each) for each in unsaved)])
            return points, not _gaps([(each.seq, each.slot) for each in points], mended)

        return read

    def mended(self, log_id: LogId) -> int:
        """Up to this seq, this process knows that nothing is missing."""
        return self._mended.find(log_id) or 0

    def stories(self, by_collapse: bool, limit: int, offset: int) -> list[str]:
        """As JSON. It waits for SQL."""
        with connected(self._engine) as connection:
            return store.read_stories(connection, by_collapse, limit, offset)

    async def close(self) -> None:
        await asyncio.gather(self._mends.close(), self._saves.close())
        with suppress(UnavailableError):
            for log_id in list(self._unsaved):
                await self._save(log_id)
        self._thread.shutdown()

    def _want_mended(self, log_id: LogId) -> None:
        self._to_mend.add(log_id)
        self._saves.request(log_id)

    async def _save_soon(self, log_id: LogId) -> None:
        await asyncio.sleep(SAVE_SECONDS)
        wanted = log_id in self._to_mend  # a later wish waits for its own snapshot's save
        self._to_mend.discard(log_id)
        try:
            await self._save(log_id)
        except UnavailableError:
            self._want_mended(log_id)
            return
        if wanted:
            self._mends.request(log_id)

    async def _save(self, log_id: LogId) -> None:
        if not (taken := list(self._unsaved.get(log_id, ()))):
            return
        points = await asyncio.wrap_future(
            self._thread.submit(lambda: thinned([make_point(*each) for each in taken]))
        )
        await self._store(log_id, lambda sql: store.save_points(sql, log_id.tournament_id, points))
        unsaved = self._unsaved[log_id]
        while unsaved and unsaved[0][0].seq <= taken[-1][0].seq:
            unsaved.popleft()
        if not unsaved:
            del self._unsaved[log_id]

    async def _mend(self, log_id: LogId) -> None:
        """Halve each gap until none is wide, then tell the story if the event is over."""
        try:
            marks = await self._in_sql(lambda sql: store.read_marks(sql, log_id.tournament_id))
            gaps = deque(_gaps(marks, self.mended(log_id)))
            for _ in range(_MENDED_AT_ONCE):
                if not gaps:
                    break
                before, after = gaps.popleft()
                middle = await self._remake(log_id, (before[0] + after[0]) // 2)
                gaps.extend(pair for pair in ((before, middle), (middle, after)) if _wide(*pair))
            if marks and marks[-1][1] > PLAY_SLOTS:
                inputs = await self._tournaments.at(log_id, marks[-1][0])
                if inputs.facts.status == "final":
                    story = await self._in_sql(lambda sql: _story(sql, inputs))
                    await self._store(
                        log_id,
                        lambda sql: store.save_story(sql, log_id.tournament_id, inputs.seq, *story),
                    )
            self._mended.keep(log_id, marks[-1][0] if marks else 0)
        except NotFoundError:
            return  # it has been deleted
        except UnavailableError:
            self._want_mended(log_id)

    async def _remake(self, log_id: LogId, seq: int) -> Mark:
        def make() -> Point:
            # Nobody will ask for this write again, so it takes no room from those that they do.
            inputs = self._tournaments.fold_to(log_id, seq).inputs()
            snapshot = Pricer(inputs, usual_sims(inputs)).snapshot()
            return make_point(snapshot, inputs.definition.rounds)

        point = await self._readers.work.run(make)
        await self._store(log_id, lambda sql: store.save_points(sql, log_id.tournament_id, [point]))
        return seq, point.slot

    async def _store(self, log_id: LogId, save: Callable[[Connection], None]) -> None:
        """Unless it has been deleted. In SQLite a score waits for `save`, so it must be brief."""

        def held(connection: Connection) -> None:
            if log.hold(connection, *log_id):
                save(connection)

        await self._in_sql(held)

    async def _in_sql(self, work: Callable[[Connection], Result]) -> Result:
        return await in_sql(self._engine, work, self._thread)


def _gaps(marks: Iterable[Mark], mended: int) -> list[tuple[Mark, Mark]]:
    return [
        pair for pair in pairwise([_BEFORE_ALL, *marks]) if pair[1][0] > mended and _wide(*pair)
    ]


def _wide(before: Mark, after: Mark) -> bool:
    """Play moved far between the two, and there are writes between them to show how."""
    slots = min(after[1], PLAY_SLOTS) - min(before[1], PLAY_SLOTS)
    return after[0] - before[0] > 1 and slots > _WIDEST_GAP


def _story(connection: Connection, inputs: Inputs) -> tuple[float, str]:
    """The highest chance that a loser had, and the story as JSON."""
    story = Chart(inputs, store.read_points(connection, inputs.tournament_id)).story()
    finished: Finished = {
        "tournament_id": inputs.tournament_id,
        "name": inputs.definition.name,
        "simulated": inputs.definition.simulated,
        "start_date": inputs.definition.start_date,
        "seq": inputs.seq,
        **story,
    }
    collapse = story["collapse"]["peak"]["win"] if story["collapse"] else 0
    return collapse, orjson.dumps(finished).decode()
