"""Keeping one tournament in step with ESPN. The server has all the state, so a restart is free."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import UTC, datetime

from app.ingest.feeds.apply import NOBODY_RATED
from app.ingest.feeds.event import UnsupportedError, quoted
from app.ingest.feeds.providers import espn
from app.ingest.feeds.providers.espn import ListedEvent
from app.ingest.feeds.receiver import parse
from app.ingest.follow.notes import Notes
from app.ingest.follow.target import Target
from app.ingest.sites.espn import EspnTour
from app.ingest.sites.site import SiteError
from cutline.errors import InvalidError, UnavailableError
from cutline.replies.feeds import Taken

_IDLE_INTERVALS = 4  # between polls while nobody is on the course
_LAST_POLLS = 10  # for the other kind of body, once one says that the event is over
_NAMES_SHOWN = 10
_ABANDONED_DAYS = 4


class Follower:
    def __init__(
        self,
        tour: EspnTour,
        target: Target,
        event: ListedEvent,
        cut: Mapping[str, int],
        say: Callable[[str], None],
    ) -> None:
        self._tour, self._target, self._event, self._cut = tour, target, event, cut
        self._notes = Notes(say)
        self._changed_at = time.time()
        self._dated = False  # the scoreboard has to be asked for the event's day
        self._phases: dict[str, str] = {}  # by source

    @property
    def has_tournament(self) -> bool:
        """The server has taken a body."""
        return bool(self._phases)

    def run(self, interval: float) -> bool:
        """Until the event is over, when it returns True, or the site is told to stop.

        It raises `UnsupportedError` if the event is cancelled, or will never have a result.
        """
        polls_left = _LAST_POLLS
        while not self._tour.site.stop.is_set():
            # A cut rule is posted even while another follower has the feed, and then stays.
            if not (self._target.held or (self._cut and not self.has_tournament)):
                self._notes.say(
                    "lease", "Standing by: another follower has this feed, or no server"
                )
                self._tour.site.stop.wait(min(interval, 1))
                continue
            if "lease" in self._notes:
                self._notes.say("lease", "Following")
            began = time.monotonic()
            self._poll()
            phases = list(self._phases.values())
            polls_left -= "final" in phases
            if phases.count("final") == 2 or not polls_left:
                return True
            self._check_not_abandoned()
            idle = phases and not {"in_play", "final"} & set(phases)
            self._tour.site.stop.wait(
                began + interval * (_IDLE_INTERVALS if idle else 1) - time.monotonic()
            )
        return False

    def _check_not_abandoned(self) -> None:
        overdue = self._event.last_day < datetime.now(UTC).date()
        if overdue and time.time() - self._changed_at > _ABANDONED_DAYS * 86_400:
            raise UnsupportedError(f"ESPN has shown no change for {_ABANDONED_DAYS} days")

    def _poll(self) -> None:
        """The leaderboard makes the better tournament. After that, holes come before totals."""
        sources = {"scoreboard": self._scoreboard, "leaderboard": self._leaderboard}
        for source in sources if self._phases else reversed(sources):
            try:
                reply = self._post(sources[source]())
            except UnsupportedError:
                raise
            except (SiteError, UnavailableError, InvalidError) as error:
                if not self._tour.site.stop.is_set():
                    self._notes.say(source, f"No {source}: {error.detail}")
                continue
            if reply.phase == "cancelled":
                raise UnsupportedError(f"{quoted(reply.name)} was cancelled")
            if source in self._notes:
                self._notes.say(source, f"The {source} is back")
            if reply.outcome == "applied":
                self._changed_at = time.time()
            if reply.outcome != "older":
                self._phases[source] = reply.phase
            if reply.outcome in ("applied", "unchanged") or "assumed" not in self._notes:
                self._report(reply)
            if reply.outcome != "older" and source == next(iter(self._phases)):
                self._notes.say("names", _who_is_rated(reply))

    def _post(self, body: bytes) -> Taken:
        try:
            return self._target.post(body, self._event.id, self._tour.tour, self._cut)
        except InvalidError:
            for event in _listed(body):
                if event.id == self._event.id and event.unsupported:
                    raise UnsupportedError(event.unsupported) from None
            raise

    def _leaderboard(self) -> bytes:
        return self._tour.leaderboard(self._event.id)

    def _scoreboard(self) -> bytes:
        body = self._tour.scoreboard(self._event.date.date() if self._dated else None)
        with suppress(InvalidError):  # the server is to hear of that
            if all(event.id != self._event.id for event in espn.events(parse(body))):
                self._dated = not self._dated
                if self._dated:
                    return self._scoreboard()
                raise SiteError("ESPN does not list the event")
        return body

    def _report(self, reply: Taken) -> None:
        assumed = [each for each in reply.assumed if each != NOBODY_RATED]
        if reply.cut_basis == "table":
            assumed[0] += "; `cutline follow espn --cut-size` overrides it"
        self._notes.say("assumed", ". ".join(assumed))
        if reply.outcome == "applied":
            self._notes.say("phase", f"{reply.name}: {reply.phase.replace('_', ' ')}")


def _who_is_rated(reply: Taken) -> str:
    if NOBODY_RATED in reply.assumed:
        return "Nobody is rated until past results arrive, from `cutline sync` or a plain `follow`"
    if not (names := sorted(each.name for each in reply.unmatched)):
        return "Every player is rated"
    more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
    return f"Rated, except for {', '.join(names[:_NAMES_SHOWN])}{more}"


def _listed(body: bytes) -> list[ListedEvent]:
    try:
        return espn.events(parse(body))
    except InvalidError:
        return []
