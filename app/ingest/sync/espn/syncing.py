"""Going through a tour's weeks. A week is done only once all of its events are accounted for."""

import time
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta
from typing import Any

from sqlalchemy import Engine

from app.history.aliases.store import player_ids
from app.ingest.feeds.event import UnsupportedError, quoted
from app.ingest.feeds.field import SYNCED
from app.ingest.feeds.providers import espn
from app.ingest.feeds.providers.espn import ListedEvent
from app.ingest.sites.espn import EspnTour, listing
from app.ingest.sites.site import FORBIDDEN, SiteError
from app.ingest.sync import corrections
from app.ingest.sync.espn import store
from app.ingest.sync.espn.reading import Played
from app.ingest.sync.espn.weeks import Calendar, day_to_ask, friday_of, fridays
from app.ingest.sync.report import Progress, Synced
from app.platform.sql import connected
from cutline.errors import ConflictError, InvalidError
from sim_core.history import History
from sim_core.reprs import counted

YEARS = 3  # that a sync goes back, unless it is told
_ATTEMPTS = 2  # at each request; the next run makes more
_DOWN_AFTER = 3  # scoreboards that fail in a row
_SAVE_SECONDS = 15  # between saves, since each makes a server work out its ratings again
_TO_TUESDAY = timedelta(days=3)  # an event that is not on a Friday is on a Tuesday


class EspnSync:
    def __init__(self, engine: Engine, tour: EspnTour, say: Callable[[str], None]) -> None:
        self._engine, self._tour, self._say = engine, tour, say

    def run(
        self,
        since: date,
        until: date,
        again: bool = False,
        progress: Progress = lambda done, steps: None,
        quick: bool = False,
    ) -> Synced:
        """The latest weeks come first, since they count most if it is interrupted.

        A `quick` run does without leaderboards, and a later run that is not completes its events.
        It raises `SiteError` only if ESPN is down or refuses us, or the site is told to stop.
        """
        return _Run(self._engine, self._tour, self._say, since, until, again, quick).run(progress)


class _Run:
    def __init__(
        self,
        engine: Engine,
        tour: EspnTour,
        say: Callable[[str], None],
        since: date,
        until: date,
        again: bool,
        quick: bool,
    ) -> None:
        self._engine, self._tour, self._say = engine, tour, say
        self._since, self._until, self._quick = since, until, quick
        with connected(engine) as connection:
            done = set() if again else store.done_weeks(connection, tour.tour)
            forgotten = set() if again else store.forgotten_events(connection)
            self._whole = store.stored_events(connection) | dict.fromkeys(forgotten, True)
            self._aliases = player_ids(connection, SYNCED)
            due = corrections.due(connection, _today())
        self._whole |= dict.fromkeys(due, False)
        done -= set(map(friday_of, due.values()))
        self._weeks = [friday for friday in fridays(since, until) if friday not in done]
        self._calendar, self._counts = Calendar(), Synced()
        self._settled: dict[str, bool] = {}  # by event met: no later run could get more of it
        self._waiting: dict[date, set[str]] = {}  # by week not yet done, the events met in it
        self._shown: set[date] = set()  # weeks in which ESPN listed all that could be asked for
        self._unsaved: list[History] = []
        self._faults: list[SiteError] = []  # of the scoreboards since the last that came
        self._answered = False

    def run(self, progress: Progress) -> Synced:
        saved_at = time.monotonic()
        try:
            for number, friday in enumerate(self._weeks):
                progress(number, len(self._weeks))
                self._week(friday)
                if time.monotonic() - saved_at > _SAVE_SECONDS:
                    self._save()
                    saved_at = time.monotonic()
        finally:
            self._save()
        if self._faults and not self._answered:
            raise self._faults[-1]
        progress(len(self._weeks), len(self._weeks))
        return self._counts

    def _week(self, friday: date) -> None:
        """Ask for the days of the calendar's events; without a calendar, for Friday and Tuesday."""
        self._waiting[friday], asked = set(), {}
        if not self._calendar.covers(friday):
            asked[friday] = self._day(friday, friday)
        if not self._calendar.covers(friday) and not self._quick:
            tuesday = friday - _TO_TUESDAY
            listed_on_friday = bool(self._waiting[friday])
            if self._day(friday, tuesday) and asked[friday] and listed_on_friday:
                self._shown.add(friday)
        for event in self._calendar.week(friday):
            day = day_to_ask(event)
            if not self._needs_no_body(event) and day not in asked:
                asked[day] = self._day(friday, day)

    def _day(self, friday: date, day: date) -> bool:
        """Take the week's events that are on that day. Returns whether ESPN answered."""
        if (body := self._scoreboard(day)) is None:
            return False
        self._calendar.add(espn.calendar(body, whole=True))
        events = espn.events(body)
        for event in events:
            if friday_of(event.first_day) == friday:
                self._waiting[friday].add(event.id)
                if not self._needs_no_body(event):
                    self._settled[event.id] = event.final and self._add(event, body)
        return len(events) == sum(map(bool, body["events"]))  # else an entry was unreadable

    def _scoreboard(self, day: date) -> Any:
        try:
            body = listing(lambda: self._tour.scoreboard(day), _quietly, _ATTEMPTS)
        except SiteError as error:
            self._faults.append(error)
            down = len(self._faults) >= _DOWN_AFTER or error.status == FORBIDDEN
            if down or self._tour.site.stop.is_set():
                raise
            self._say(f"{day}  No scoreboard: {error.detail}")
            self._counts.failed += 1
            return None
        self._faults, self._answered = [], True
        return body

    def _needs_no_body(self, event: ListedEvent) -> bool:
        """It has been dealt with, or is dealt with now."""
        if event.id in self._settled:
            return True
        whole = self._whole.get(event.id)
        if not self._since <= event.first_day <= self._until:
            self._settled[event.id] = bool(whole)  # else it is for a run with other dates
        elif whole or (whole is not None and self._quick):
            self._counts.known += 1
            self._settled[event.id] = bool(whole)
        elif event.unsupported:
            self._skip(event, event.unsupported)
            self._settled[event.id] = True
        return event.id in self._settled

    def _add(self, event: ListedEvent, scoreboard: Any) -> bool:
        """Either body will do, if the other fails. Returns whether there is no more to be had."""
        played, settled = Played(event, self._tour.tour, self._aliases), False
        try:
            refusal = _take(played, scoreboard, event)
            if not (self._quick and played.has_strokes):
                leaderboard, settled = self._leaderboard(event)
                if leaderboard and (second := _take(played, leaderboard, event)):
                    refusal, settled = refusal or second, False
            if not played.has_strokes:
                raise InvalidError(refusal or "Stableford has no strokes without a leaderboard")
            found = played.history()
        except InvalidError as error:
            self._skip(event, error.detail)
            return isinstance(error, UnsupportedError)
        self._unsaved.append(found)
        self._say(f"{event.first_day}  {event.name}: {counted(found.cards.height, 'card')}")
        return settled

    def _leaderboard(self, event: ListedEvent) -> tuple[Any, bool]:
        """The body or None, and whether that is ESPN's last word."""
        try:
            return listing(lambda: self._tour.leaderboard(event.id), _quietly, _ATTEMPTS), True
        except SiteError as error:
            if self._tour.site.stop.is_set():
                raise
            self._say(f"{event.first_day}  No leaderboard of {event.name}: {error.detail}")
            none = error.lasting and error.status != FORBIDDEN
            self._counts.failed += not none
            return None, none

    def _skip(self, event: ListedEvent, reason: str) -> None:
        reason = reason.replace(quoted(event.name), "It", 1)
        self._say(f"{event.first_day}  Skipped {event.name}: {reason}")
        self._counts.skipped += 1

    def _save(self) -> None:
        done = [friday for friday in self._waiting if self._is_done(friday)]
        if self._unsaved or done:
            saved = store.save(self._engine, self._tour.tour, self._unsaved, done, _today())
            added = len(saved - self._whole.keys())
            self._counts.added += added
            self._counts.known += len(self._unsaved) - added
        self._unsaved = []
        for friday in done:
            del self._waiting[friday]

    def _is_done(self, friday: date) -> bool:
        """Only a calendar can say that a week had no event: an empty reply may be a fault."""
        events = self._waiting[friday] | {each.id for each in self._calendar.week(friday)}
        told = friday in self._shown or self._calendar.covers(friday)
        past = friday < _today()
        return told and past and all(self._settled.get(each) for each in events)


def _take(played: Played, body: Any, event: ListedEvent) -> str | None:
    """Why the body was refused, if it was."""
    try:
        played.take(espn.read(body, event.id))
    except UnsupportedError:
        raise
    except (InvalidError, ConflictError) as error:
        return error.detail
    return None


def _today() -> date:
    return datetime.now(UTC).date()


def _quietly(fault: str) -> None:
    """Only the last fault of a request is worth a line."""
