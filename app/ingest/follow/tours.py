"""Finding each tour's events week after week, and starting a follower for each."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from app.auth.server_key import CommandClient
from app.ingest.feeds.providers.espn import ListedEvent
from app.ingest.follow.choosing import current_events, describe, with_field
from app.ingest.follow.event_thread import EventThread, Following
from app.ingest.follow.notes import Notes
from app.ingest.sites.espn import EspnTour, listing
from app.ingest.sites.options import TOURS
from app.ingest.sites.site import FORBIDDEN, Site, SiteError

_LONGEST_PAUSE = 30  # intervals between two looks at a tour
_RECENT = timedelta(days=30)  # a tournament left unfinished for longer is not taken up again


@dataclass
class _Watch:
    """A tour is looked at less and less often while none of its events starts or ends."""

    tour: EspnTour
    unfinished: list[str]  # events that an earlier run left in play, which ESPN may not list now
    pause: float
    due: float = 0.0
    threads: list[EventThread] = field(default_factory=list)


class TourFollowers:
    """Call `step` again and again. Setting `site.stop` ends every follower."""

    def __init__(self, site: Site, tours: Sequence[str], following: Following) -> None:
        self._site, self._following, self._notes = site, following, Notes(following.say)
        self._taken = set[str]()  # being followed, or done. Two tours may list one major
        unfinished = self._unfinished()
        self._watches = [
            _Watch(EspnTour(site, tour), unfinished.get(tour, []), following.interval)
            for tour in tours
        ]

    def step(self) -> None:
        """Look at the tour that has waited longest, if one is due."""
        for watch in self._watches:
            for thread in [each for each in watch.threads if not each.is_alive()]:
                self._note_end(watch, thread)
        watch = min(self._watches, key=lambda each: each.due)
        if watch.due <= time.monotonic():
            self._look(watch)
            watch.due = time.monotonic() + watch.pause
            watch.pause = min(2 * watch.pause, _LONGEST_PAUSE * self._following.interval)

    @property
    def has_looked(self) -> bool:
        return all(watch.due for watch in self._watches)

    @property
    def current(self) -> list[EventThread]:
        """In play or to come, in the order of the tours."""
        return [each for watch in self._watches for each in watch.threads if not each.event.over]

    def close(self) -> None:
        self._site.stop.set()
        for thread in (each for watch in self._watches for each in watch.threads):
            thread.join(timeout=2)  # one that waits for a slow reply is left, and its lease lapses

    def _unfinished(self) -> dict[str, list[str]]:
        server, found = self._following.server, dict[str, list[str]]()
        with CommandClient(server.url, server.key) as client:
            for each in client.tournaments():
                if datetime.now(UTC) - each.updated_at < _RECENT and _is_in_play(client, each.id):
                    tour = client.tournament(each.id).tour
                    found.setdefault(tour or "pga", []).append(each.id)
        return found

    def _note_end(self, watch: _Watch, thread: EventThread) -> None:
        if thread.refusal:
            raise thread.refusal
        watch.threads.remove(thread)
        if thread.is_done:
            watch.pause, watch.due = self._following.interval, time.monotonic()
        else:
            self._taken.remove(thread.event.id)
            watch.unfinished.append(thread.event.id)

    def _look(self, watch: _Watch) -> None:
        name = TOURS[watch.tour.tour]
        try:
            events = current_events(listing(watch.tour.scoreboard, lambda _: None, attempts=1))
        except SiteError as error:
            if not (error.status == FORBIDDEN and "refused" in self._notes):
                subject = "refused" if error.status == FORBIDDEN else name
                advice = f"See `cutline check --tour {name}`"
                self._notes.say(subject, f"{name}: {error.detail}. {advice}")
            return
        for event in (each for each in events if not each.final):
            self._consider(watch, event)
        for event_id in list(watch.unfinished):
            self._resume(watch, event_id)
        if not watch.threads:  # with nothing on, the latest result is worth showing
            for event in (each for each in events if each.final):
                self._consider(watch, event)
        if all(event.over for event in events):
            self._notes.say(name, f"{name}: no event is on")

    def _consider(self, watch: _Watch, event: ListedEvent) -> None:
        if event.id in self._taken:
            return
        if not (event.players or event.unsupported):
            with suppress(SiteError):  # the scoreboard will have the field too, in time
                event = with_field(watch.tour, event.id) or event
        if event.unsupported:
            self._notes.say(event.id, f"Passed over: {event.unsupported}")
        elif not event.players:
            self._notes.say(event.id, f"Waiting for the field of {describe(event)}")
        else:
            self._start(watch, event)

    def _resume(self, watch: _Watch, event_id: str) -> None:
        try:
            event = None if event_id in self._taken else with_field(watch.tour, event_id)
        except SiteError as error:
            if not error.lasting:
                return
            event = None
        watch.unfinished.remove(event_id)
        if event and event.cancelled:  # its tournament has yet to hear of that
            self._start(watch, event)
        elif event:
            self._consider(watch, event)

    def _start(self, watch: _Watch, event: ListedEvent) -> None:
        page = f"{self._following.server.url}/#/t/{event.id}"
        self._notes.say(event.id, f"Following {describe(event)} at {page}")
        self._taken.add(event.id)
        watch.threads.append(thread := EventThread(watch.tour, event, self._following))
        thread.start()


def _is_in_play(client: CommandClient, tournament_id: str) -> bool:
    """As an event of ESPN's, under ESPN's id."""
    feeds = client.feeds(tournament_id).feeds if tournament_id.isdigit() else []
    return any(
        (feed.provider, feed.event_id) == ("espn", tournament_id)
        and feed.phase not in ("cancelled", "final")
        for feed in feeds
    )
