"""Recording history, off the live path.

Snapshots that this process makes are noted and saved a moment later. Whatever was missed, by a
crash or a burst of writes, or has since been corrected, is made again from the log when the history
is read or the event ends.
"""

import asyncio
from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import suppress

from sqlalchemy import Engine

from app.platform.cache import Cache, MemoryBudget
from app.platform.coalescer import Coalescer
from app.platform.executors import ReadExecutors
from app.platform.sql import connected
from app.reads.timeline import store
from app.reads.timeline.hindsight import Hindsights
from app.reads.timeline.mender import Mender, gaps
from app.reads.timeline.point import Noted, Point, make_point, noted, thinned
from app.reads.timeline.saving import Saver
from app.tournaments.catalogue import LogId
from app.tournaments.store import TournamentStore
from cutline.errors import NotFoundError, UnavailableError
from cutline.inputs.to_core import Inputs
from cutline.prices.snapshot import Snapshot

SAVE_SECONDS = 1.0
_UNSAVED = 256  # for each tournament; older ones are left to be made again


class Recorder:
    """Call it on the event loop."""

    def __init__(
        self,
        engine: Engine,
        tournaments: TournamentStore,
        readers: ReadExecutors,
        budget: MemoryBudget,
    ) -> None:
        self.hindsights = Hindsights(engine, budget, readers.priority)
        self._engine, self._priority = engine, readers.priority
        self._saver = Saver(engine, readers.priority)
        self._mender = Mender(tournaments, readers, self._saver, self.hindsights)
        self._unsaved: dict[LogId, deque[Noted]] = defaultdict(lambda: deque(maxlen=_UNSAVED))
        # The latest seq of each. To forget one would cost a whole event's mending again.
        self._noted: Cache[int] = budget.cache(lambda _: 0, share=0.01, evict_last=True)
        self._mended: Cache[int] = budget.cache(lambda _: 0, share=0.01, evict_last=True)
        self._to_mend: set[LogId] = set()
        self._saves, self._mends = Coalescer(self._save_soon), Coalescer(self.mend)

    def note(self, inputs: Inputs, snapshot: Snapshot) -> None:
        log_id = LogId.of(inputs)
        if snapshot.seq > (self._noted.find(log_id) or 0):
            self._noted.keep(log_id, snapshot.seq)
            self._unsaved[log_id].append(noted(inputs, snapshot))
            if inputs.facts.status == "final":
                self._to_mend.add(log_id)
            self._saves.request(log_id)

    def reader(self, inputs: Inputs, live: Snapshot) -> Callable[[], tuple[list[Point], bool]]:
        """For a reader's thread to call: every point up to `live`, and whether all is mended."""
        log_id, loop = LogId.of(inputs), asyncio.get_running_loop()
        if inputs.seq == live.seq:  # its maker may have died before saving it
            self.note(inputs, live)
        unsaved = [*self._unsaved.get(log_id, ()), noted(inputs, live)]
        if (mended := self.mended(log_id)) < live.seq:
            self._want_mended(log_id)

        def read() -> tuple[list[Point], bool]:
            with connected(self._engine) as connection:
                saved = store.read_points(connection, log_id.tournament_id)
            points = thinned([*saved, *(make_point(*each) for each in unsaved)])
            hindsight = self.hindsights.of(inputs)
            if any(hindsight.outdates(each.seq, each.corrected_seq) for each in points):
                loop.call_soon_threadsafe(self._want_mended, log_id)  # a server may save one late
                return points, False
            return points, not gaps([each.mark for each in points], mended)

        return read

    def mended(self, log_id: LogId) -> int:
        """Up to this seq, this process knows that nothing is missing."""
        return self._mended.find(log_id) or 0

    async def mend(self, log_id: LogId) -> None:
        try:
            self._mended.keep(log_id, await self._mender.mend(log_id, self.mended(log_id)))
        except NotFoundError:
            return  # it has been deleted
        except UnavailableError:
            self._want_mended(log_id)

    async def close(self) -> None:
        await asyncio.gather(self._mends.close(), self._saves.close())
        with suppress(UnavailableError):
            for log_id in list(self._unsaved):
                await self._save(log_id)
        self._saver.close()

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

        def point_of(each: Noted) -> Point:
            self._priority.give_way()
            return make_point(*each)

        rows = await self._saver.run(
            lambda: store.as_rows(log_id.tournament_id, thinned(list(map(point_of, taken))))
        )
        await self._saver.save(log_id, lambda sql: store.save_points(sql, rows))
        unsaved = self._unsaved[log_id]
        while unsaved and unsaved[0].snapshot.seq <= taken[-1].snapshot.seq:
            unsaved.popleft()
        if not unsaved:
            del self._unsaved[log_id]
