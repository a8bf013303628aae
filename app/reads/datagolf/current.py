"""Which tournament a request means, and its players' Data Golf ids.

Data Golf's routes name a tour, so a poll has to look at every tournament. This reads a few entries
of each log, once, and whole logs only of those that may be in play.
"""

import asyncio
import time
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, timedelta

import sqlalchemy as sa
from cachetools import LRUCache

from app.history.aliases.store import DATA_GOLF, provider_ids
from app.platform.sql import in_sql
from app.tournaments import log
from app.tournaments.entry import Entry
from cutline.errors import CutlineError, UnavailableError
from cutline.history.names import tour_label
from cutline.inputs.definition import Definition

FRESH_SECONDS = 1.0
ALIAS_SECONDS = 10.0  # there are thousands, and they seldom change
LIVE_SECONDS = 3 * 24 * 3600.0  # an unfinished event that is silent for longer was abandoned
_NOTICE = timedelta(days=6)  # an event further off is not yet this week's
_WAIT_SECONDS = 2.0  # for a database that hangs, before what was last read is served
_LISTED = frozenset({"tour", "start_date", "simulated"})
_PLAY = frozenset({"score", "round_total", "running_total"})
_TOURS = {"eur": "euro", "ntw": "kft", "liv": "alt"}  # Data Golf's names for ESPN's


@dataclass(frozen=True)
class Aliases:
    version: int  # changes with `dg_ids`, in this process
    dg_ids: dict[str, int]  # by the history's id


@dataclass
class _Progress:
    """How far a tournament has gone, as of write `seq`."""

    seq: int = 0
    before_play: int = 0  # the latest write after which no score stood
    final: bool = False
    scores: set[object] = field(default_factory=set)

    def apply(self, entry: Entry) -> None:
        for claim in entry.claims:
            if claim.kind in _PLAY:
                (self.scores.discard if claim.value is None else self.scores.add)(claim[:2])
            elif claim[:2] == ("event", ("status",)):
                self.final = claim.value == "final"
        self.seq += 1
        if not self.scores:
            self.before_play = self.seq


@dataclass(frozen=True)
class _Listing:
    seq: int = 0
    created_at: float = 0.0
    stated: Definition = field(default_factory=Definition)  # only its `_LISTED` fields
    live: bool = False

    def precedence(self, today: date) -> tuple[bool, bool, int, float]:
        """It does not depend on the latest write, so two live events never take turns."""
        day = self.stated.start_date or datetime.fromtimestamp(self.created_at, UTC).date()
        recency = day.toordinal() * (1 if day <= today + _NOTICE else -1)
        return not self.stated.simulated, self.live, recency, self.created_at


class Catalogue:
    """Call it on the event loop. It reads the database again when what it has is old."""

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._listings: dict[str, _Listing] = {}
        self._progress = LRUCache[str, _Progress](16)
        self._current: dict[str, str] = {}  # by tour
        self._aliases = Aliases(0, {})
        self._read_at = self._aliases_at = -float("inf")
        self._refreshing: asyncio.Task[None] | None = None
        self._turn = asyncio.Lock()  # at the logs' progress

    async def current(self, tour: str) -> str:
        """The id of the tour's live tournament, else of its latest."""
        await self._keep_up()
        if found := self._current.get(_tour(tour)):
            return found
        raise CutlineError(f"No tournament has the tour '{tour}'", "tour")

    async def aliases(self) -> Aliases:
        await self._keep_up()
        return self._aliases

    async def before_play(self, tournament_id: str) -> int:
        """The last write before the first score that stands, or 0 if the first write had one."""
        async with self._turn:
            return await in_sql(
                self._engine, lambda connection: self._follow(connection, tournament_id).before_play
            )

    async def _keep_up(self) -> None:
        if time.monotonic() - self._read_at < FRESH_SECONDS:
            return
        if self._refreshing is None or self._refreshing.done():
            self._refreshing = asyncio.create_task(self._refresh())
        refreshing = self._refreshing
        await asyncio.wait([refreshing], timeout=_WAIT_SECONDS if self._aliases.version else None)
        if refreshing.done():
            refreshing.result()

    async def _refresh(self) -> None:
        try:
            async with self._turn:
                await in_sql(self._engine, self._read)
        except UnavailableError:
            if not self._aliases.version:  # or else polls go on, as they do for predictions
                raise
        self._read_at = time.monotonic()

    def _read(self, connection: sa.Connection) -> None:
        self._listings = {
            head.tournament_id: self._listing(connection, head) for head in log.heads(connection)
        }
        today = datetime.now(UTC).date()
        ranked = sorted(self._listings.items(), key=lambda each: each[1].precedence(today))
        self._current = {_tour(listing.stated.tour): id_ for id_, listing in ranked}
        if time.monotonic() - self._aliases_at >= ALIAS_SECONDS:
            self._read_aliases(connection)

    def _read_aliases(self, connection: sa.Connection) -> None:
        dg_ids = {ours: int(theirs) for ours, theirs in provider_ids(connection, DATA_GOLF).items()}
        if dg_ids != self._aliases.dg_ids or not self._aliases.version:
            self._aliases = Aliases(self._aliases.version + 1, dg_ids)
        self._aliases_at = time.monotonic()

    def _listing(self, connection: sa.Connection, head: log.Head) -> _Listing:
        known = self._listings.get(head.tournament_id) or _Listing()
        recent = head.written_at > time.time() - LIVE_SECONDS
        if known.seq == head.seq:
            return known if recent or not known.live else replace(known, live=False)
        created_at, stated = known.created_at, known.stated
        for entry in _restatements(connection, head.tournament_id, known.seq):
            fields = {
                name: each for name, each in (entry.amendment or {}).items() if name in _LISTED
            }
            stated = stated.amended(Definition.model_validate(fields))
            created_at = created_at or entry.received_at
        progress = self._follow(connection, head.tournament_id) if recent else _Progress()
        return _Listing(head.seq, created_at, stated, bool(progress.scores) and not progress.final)

    def _follow(self, connection: sa.Connection, tournament_id: str) -> _Progress:
        progress = self._progress.setdefault(tournament_id, _Progress())
        for entry in log.read(connection, tournament_id, after=progress.seq):
            progress.apply(entry)
        return progress


def _restatements(connection: sa.Connection, tournament_id: str, after: int) -> list[Entry]:
    """The first entry, and any other that may state a listed field. SQL skips the scores."""
    entries = log.log_entries.c
    mentions = (entries.body.contains(f'"{name}":') for name in sorted(_LISTED))
    query = (
        sa.select(entries.body)
        .where(entries.tournament_id == tournament_id, entries.seq > after)
        .where(sa.or_(entries.seq == 1, *mentions))
        .order_by(entries.seq)
    )
    return [Entry.from_json(body) for body in connection.scalars(query)]


def _tour(name: str | None) -> str:
    label = tour_label(name or "pga")
    return _TOURS.get(label, label)
