"""`cutline follow` and `cutline check`."""

import signal
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from app.ingest.sites.options import TOURS, Tour, Tours, say, slug
from cutline.errors import CutlineError

if TYPE_CHECKING:
    from app.ingest.sites.site import Site
    from app.platform.settings import Settings

follow = typer.Typer()

_LOCAL = "http://127.0.0.1:8000"
_LEAST_INTERVAL = 10  # seconds
_Url = Annotated[
    str, typer.Option(help="The server. If it is local and not running, this command serves.")
]
_Interval = Annotated[
    float, typer.Option(min=0.01, max=240, help="Seconds between polls during play.")
]


@follow.callback(invoke_without_command=True)
def follow_everything(
    context: typer.Context,
    tour: Tours = None,
    url: _Url = _LOCAL,
    browser: Annotated[bool, typer.Option(help="Open the page, where there is a browser.")] = True,
    wind: Annotated[bool, typer.Option(help="Fetch the wind from Open-Meteo.")] = True,
    interval: _Interval = 30,
) -> None:
    """Follow this week's golf on every tour, and then next week's, with ratings and a page.

    The sources are unofficial: check their terms.
    """
    if command := context.invoked_subcommand:
        if tour or (url, interval) != (_LOCAL, 30):
            raise CutlineError(f"Put the options after `{command}`")
        return
    from app.forecasts.compiling import begin_compiling

    begin_compiling()  # on a first start, while the rest is imported
    from app.ingest.follow.everything import follow_tours

    with _calling_espn(interval) as (settings, site):
        tours, url = tour or list(TOURS), url.rstrip("/")
        follow_tours(context.obj, settings, site, tours, url, interval, say, browser, wind)


@follow.command("espn")
def follow_espn(
    context: typer.Context,
    event_id: Annotated[
        str | None, typer.Argument(callback=slug, help="ESPN's id; by default, this week's event.")
    ] = None,
    tour: Tour = "pga",
    list_only: Annotated[bool, typer.Option("--list", help="List current events only.")] = False,
    url: _Url = _LOCAL,
    tournament_id: Annotated[
        str | None, typer.Option("--id", help="The tournament's id; by default, the event's.")
    ] = None,
    interval: _Interval = 30,
    cut_size: Annotated[int | None, typer.Option(min=0, help="And ties. 0 is no cut.")] = None,
    cut_after: Annotated[int | None, typer.Option(min=1, help="The cut's round.")] = None,
    cut_within: Annotated[
        int | None, typer.Option(min=0, help="Anyone within this of the lead also plays on.")
    ] = None,
) -> None:
    """Follow just one event's scores to its end, with your own id or cut rule if you like."""
    from app.ingest.follow.choosing import current_events, describe
    from app.ingest.follow.one_event import follow_event
    from app.ingest.sites.espn import EspnTour, listing

    asked = {"cut_size": cut_size, "cut_after": cut_after, "cut_within": cut_within}
    cut = {name: value for name, value in asked.items() if value is not None}
    with _calling_espn(interval) as (settings, site):
        espn, url = EspnTour(site, tour), url.rstrip("/")
        if list_only:
            events = current_events(listing(espn.scoreboard, say))
            say("\n".join(map(describe, events)) or "ESPN lists no current event")
        else:
            follow_event(
                context.obj, settings, espn, event_id, tournament_id, url, interval, cut, say
            )


def check(tour: Tour = "pga") -> None:
    """Call each source once, and say what was understood, or what failed and what would help."""
    from app.ingest.follow.checking import check_sources
    from app.platform.settings import load_settings

    if not check_sources(load_settings(), tour, say):
        raise typer.Exit(1)


@contextmanager
def _calling_espn(interval: float) -> Iterator[tuple["Settings", "Site"]]:
    """Ctrl-C and SIGTERM end the command quietly, so that it lets go of its feeds."""
    from app.ingest.sites.site import Site
    from app.platform.settings import load_settings

    settings = load_settings()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), closing(Site("ESPN", settings.espn_url)) as site:
        if interval < _LEAST_INTERVAL and not site.local:
            raise CutlineError(f"--interval must be at least {_LEAST_INTERVAL} s, to be polite")
        yield settings, site
