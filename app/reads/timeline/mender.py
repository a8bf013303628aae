"""Making points again from the log: those that nobody recorded, and those since corrected."""

from collections import deque
from collections.abc import Iterable
from itertools import pairwise

from app.forecasts.cache import usual_sims
from app.platform.executors import ReadExecutors
from app.reads.timeline import store
from app.reads.timeline.hindsight import Hindsight, Hindsights
from app.reads.timeline.point import NIGHT_SECONDS, PLAY_SLOTS, Mark, Point, make_point, noted
from app.reads.timeline.saving import Saver
from app.reads.timeline.stories import read_story, save_story
from app.tournaments.catalogue import LogId
from app.tournaments.store import TournamentStore
from cutline.prices.pricer import AllResults, Pricer

_WIDEST_GAP = 8  # in slots
_MENDED_AT_ONCE = 250
_BEFORE_ALL = Mark(0, -_WIDEST_GAP - 1, None, 0)


class Mender:
    """Call it on the event loop."""

    def __init__(
        self,
        tournaments: TournamentStore,
        readers: ReadExecutors,
        saver: Saver,
        hindsights: Hindsights,
    ) -> None:
        self._tournaments, self._readers = tournaments, readers
        self._saver, self._hindsights = saver, hindsights

    async def mend(self, log_id: LogId, mended: int) -> int:
        """Then tell the story, if the event is over. Returns the seq up to which all is well."""
        if not (marks := await self._marks(log_id)):
            return 0
        latest = await self._tournaments.at_least(log_id, marks[-1].seq)
        hindsight = await self._readers.work.run(lambda: self._hindsights.of(latest))
        if stale := [each for each in marks if hindsight.outdates(each.seq, each.corrected_seq)]:
            for mark in reversed(stale):
                await self._remake(log_id, mark.seq, hindsight)
            marks = [each for each in await self._marks(log_id) if each.seq <= marks[-1].seq]
        waiting = deque(gaps(marks, mended))
        for _ in range(_MENDED_AT_ONCE):  # halve each gap until none is wide
            if not waiting:
                break
            before, after = waiting.popleft()
            middle = await self._remake(log_id, (before.seq + after.seq) // 2, hindsight)
            waiting.extend(pair for pair in ((before, middle), (middle, after)) if _wide(*pair))
        if not marks:
            return 0
        if latest.seq == marks[-1].seq and latest.facts.status == "final":
            story = await self._saver.in_sql(lambda sql: read_story(sql, latest))
            await self._saver.save(log_id, lambda sql: save_story(sql, latest, story))
        return marks[-1].seq

    async def _marks(self, log_id: LogId) -> list[Mark]:
        return await self._saver.in_sql(lambda sql: store.read_marks(sql, log_id.tournament_id))

    async def _remake(self, log_id: LogId, seq: int, hindsight: Hindsight) -> Mark:
        def make() -> Point:
            # Nobody will ask for this write again, so it takes no room from those that they do.
            inputs = hindsight.applied(self._tournaments.fold_to(log_id, seq).inputs())
            results = AllResults(self._readers.priority.give_way)
            snapshot = Pricer(inputs, usual_sims(inputs), results=results).snapshot()
            return make_point(*noted(inputs, snapshot)._replace(corrected_seq=hindsight.seq))

        point = await self._readers.work.run(make)
        await self._saver.save(
            log_id, lambda sql: store.replace_point(sql, log_id.tournament_id, point)
        )
        return point.mark


def gaps(marks: Iterable[Mark], mended: int) -> list[tuple[Mark, Mark]]:
    pairs = pairwise([_BEFORE_ALL, *marks])
    return [pair for pair in pairs if pair[1].seq > mended and _wide(*pair)]


def _wide(before: Mark, after: Mark) -> bool:
    """Play moved far between the two, or closed for the day, and writes between them show how."""
    slots = min(after.slot, PLAY_SLOTS) - min(before.slot, PLAY_SLOTS)
    first, last = before.last_score_at, after.last_score_at
    night = first is not None and last is not None and last - first >= NIGHT_SECONDS
    return after.seq - before.seq > 1 and (slots > _WIDEST_GAP or night)
