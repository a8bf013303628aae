"""`cutline check`: each endpoint of each source, called once. It stores nothing."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Any, TypeVar

from app.ingest.feeds.event import quoted
from app.ingest.feeds.providers import espn
from app.ingest.feeds.receiver import parse
from app.ingest.follow.choosing import current_events, describe
from app.ingest.sites.espn import EspnTour
from app.ingest.sites.owgr import Owgr
from app.ingest.sites.site import Site
from app.ingest.weather.open_meteo import hourly_wind, towns
from app.platform.settings import Settings
from cutline.errors import CutlineError, InvalidError
from sim_core.reprs import counted

Found = TypeVar("Found")

_ANY_TOWN, _ANY_PLACE = "Augusta", (33.5, -82.0)
_NETWORK = "if this machine needs a proxy, set HTTPS_PROXY"


@dataclass
class _Source:
    name: str
    setting: str
    without: str  # what is lost while it fails
    say: Callable[[str], None]
    failed: bool = False

    def call(self, endpoint: str, ask: Callable[[], tuple[Found, str]]) -> Found | None:
        """`ask` gives what it found, and that in words."""
        try:
            found, understood = ask()
        except CutlineError as error:
            where = f"{error.field}: " if error.field else ""
            self.say(f"FAILED  {self.name} {endpoint}: {where}{error.detail}")
            self.failed = True
            return None
        self.say(f"ok      {self.name} {endpoint}: {understood}")
        return found

    def advise(self) -> None:
        if self.failed:
            self.say(f"        {self.without}. {self.setting} sets its address; {_NETWORK}.")


def check_sources(settings: Settings, tour: str, say: Callable[[str], None]) -> bool:
    """Whether every call was understood."""
    checks = [
        (
            _Source("ESPN", "CUTLINE_ESPN_URL", "Live scores need it", say),
            partial(_check_espn, settings.espn_url, tour),
        ),
        (
            _Source("OWGR", "CUTLINE_OWGR_URL", "Without it, ratings rest on ESPN alone", say),
            partial(_check_owgr, settings.owgr_url),
        ),
        (
            _Source("Open-Meteo", "CUTLINE_OPEN_METEO_URL", "Only the wind needs it", say),
            partial(_check_open_meteo, settings.open_meteo_url),
        ),
    ]
    for source, check in checks:
        check(source)
        source.advise()
    return not any(source.failed for source, _ in checks)


def _check_espn(url: str, tour: str, source: _Source) -> None:
    with closing(Site("ESPN", url)) as site:
        endpoints = EspnTour(site, tour)
        events = source.call("scoreboard", lambda: _listed(parse(endpoints.scoreboard()))) or []
        usable = sorted((e for e in events if not e.unsupported), key=lambda e: not e.players)
        if usable:
            ask = partial(endpoints.leaderboard, usable[0].id)
            source.call("leaderboard", lambda: _listed(parse(ask()), usable[0].id))


def _listed(body: Any, event_id: str | None = None) -> tuple[list[espn.ListedEvent], str]:
    events = [each for each in current_events(body) if event_id in (None, each.id)]
    if event_id and not events:
        raise InvalidError(f"It does not have event {event_id}, which was asked for")
    return events, "; ".join(_understood(body, each) for each in events) or "no event this week"


def _understood(body: Any, listed: espn.ListedEvent) -> str:
    if listed.unsupported:
        return listed.unsupported
    if not listed.players:
        return f"{describe(listed)}, with no field yet"
    event = espn.read(body, listed.id)
    holes = sum(player.holes for player in event.players)
    courses = "".join(f", at {quoted(each.name)}" for each in event.courses[:1] if each.name)
    players = counted(len(event.players), "player")
    return f"{describe(listed)}, {players}, {counted(holes, 'hole')} played{courses}"


def _check_owgr(url: str, source: _Source) -> None:
    def ranking() -> tuple[None, str]:
        first = owgr.top().ranked[0]
        return None, f"number {first.rank} is {quoted(first.player.name or '')}"

    def season() -> tuple[list[int], str]:
        """In January, the last one has the results."""
        year = (today := datetime.now(UTC)).year - (today.month == 1)
        if not (events := owgr.events(year).events):
            raise InvalidError(f"It lists no event of {year} that can be read")
        latest = sorted(events, key=lambda each: (each.has_winner, each.week_number or 0))[-1:]
        return [each.id for each in latest], f"{len(events):,} in {year}"

    def results(event_id: int) -> tuple[None, str]:
        event = owgr.event(event_id)
        if not event.results:
            raise InvalidError(f"Event {event_id} has no result that can be read")
        rounds = sum(len(each.result_scores) for each in event.results)
        return None, f"{quoted(event.name or '')}, {len(event.results)} players, {rounds} rounds"

    with closing(Site("OWGR", url)) as site:
        owgr = Owgr(site)
        source.call("ranking", ranking)
        for event_id in source.call("events", season) or ():
            source.call("results", partial(results, event_id))


def _check_open_meteo(url: str, source: _Source) -> None:
    def wind() -> tuple[None, str]:
        today = datetime.now(UTC).date()
        if not (speeds := hourly_wind(url, *_ANY_PLACE, today, today)):
            raise InvalidError("It gave no wind for today")
        return None, f"{len(speeds)} hours at {_ANY_TOWN}, up to {max(speeds.values()):.0f} mph"

    def places() -> tuple[None, str]:
        if not (found := towns(url, _ANY_TOWN)):
            raise InvalidError(f"It knows no town called {_ANY_TOWN}")
        return None, f"{len(found)} found for {_ANY_TOWN}"

    source.call("wind", wind)
    source.call("places", places)
