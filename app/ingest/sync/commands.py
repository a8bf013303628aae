"""`cutline sync`."""

from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from typing import Annotated

import typer

from app.ingest.sites.options import TOURS, Tours, say

sync = typer.Typer(no_args_is_help=True, help="Build the history from a provider's past events.")

_DAY = ["%Y-%m-%d"]
_FIRST_YEAR = 1990


@sync.command("espn")
def sync_espn(
    since: Annotated[
        datetime | None,
        typer.Option(formats=_DAY, help="The earliest start date. By default, three years back."),
    ] = None,
    until: Annotated[datetime | None, typer.Option(formats=_DAY, help="The latest.")] = None,
    tours: Tours = None,
    again: Annotated[bool, typer.Option("--again", help="Revisit weeks already done.")] = False,
) -> None:
    """Add finished events to the history: the PGA Tour's, unless --tour says otherwise.

    Run it again to resume, or to bring the history up to date.
    """
    from app.ingest.sites.espn import EspnTour
    from app.ingest.sites.site import Site, SiteError
    from app.ingest.sync.bar import progress_bar
    from app.ingest.sync.espn import YEARS, EspnSync
    from app.platform.database import open_database
    from app.platform.settings import load_settings

    last, chosen = _last_day(since, until), tours or ["pga"]
    first = since.date() if since else last - timedelta(days=365 * YEARS)
    settings, faults = load_settings(), []
    engine = open_database(settings)
    try:
        with closing(Site("ESPN", settings.espn_url)) as site:
            for tour in chosen:
                label = f"{TOURS[tour]}: " if chosen[1:] else ""
                try:
                    with progress_bar("Weeks") as progress:
                        syncing = EspnSync(engine, EspnTour(site, tour), say)
                        say(label + syncing.run(first, last, again, progress).summary())
                except SiteError as error:  # ESPN may still have the other tours
                    faults.append(label + error.detail)
    finally:
        engine.dispose()
    if faults:
        raise SiteError("\n".join(faults))


@sync.command("owgr")
def sync_owgr(
    since: Annotated[
        datetime | None,
        typer.Option(formats=_DAY, help="The earliest start date. By default, five years back."),
    ] = None,
    until: Annotated[datetime | None, typer.Option(formats=_DAY, help="The latest.")] = None,
    tour: Annotated[
        list[str] | None,
        typer.Option(help="Such as pga, dp-world, korn-ferry or japan. Repeat it for several."),
    ] = None,
    again: Annotated[
        bool, typer.Option("--again", help="Revisit events that were skipped or forgotten.")
    ] = False,
) -> None:
    """Add the world ranking, and the round scores of every tour that it covers.

    Run it again to resume, or to bring the history up to date.
    """
    from app.ingest.sites.owgr import Owgr
    from app.ingest.sites.site import Site, SiteError
    from app.ingest.sync.bar import progress_bar
    from app.ingest.sync.owgr import OwgrSync
    from app.ingest.sync.owgr.tours import LISTED, tour_ids
    from app.platform.database import open_database
    from app.platform.settings import load_settings
    from sim_core.reprs import counted

    first, last = since.date() if since else None, _last_day(since, until)
    if unknown := [each for each in tour or [] if not tour_ids([each])]:
        known = ", ".join(LISTED)
        raise typer.BadParameter(f"{unknown[0]!r} is not one of {known}", param_hint="--tour")
    settings = load_settings()
    engine = open_database(settings)
    try:
        with closing(Site("OWGR", settings.owgr_url)) as site, progress_bar("Events") as progress:
            owgr, failed = OwgrSync(engine, site, say), 0
            try:
                say(f"World ranking: {counted(owgr.rankings(), 'player')}.")
            except SiteError as error:
                say(f"No world ranking: {error.detail}")
                Owgr(site).events(last.year - 1)  # if this fails too, all of OWGR is down
                failed = 1
            done = owgr.run(first, last, tour or (), again=again, progress=progress)
            done.failed += failed
    finally:
        engine.dispose()
    say(done.summary())


def _last_day(since: datetime | None, until: datetime | None) -> date:
    """It refuses dates that no event could be between."""
    today = datetime.now(UTC).date()
    last = min(until.date(), today) if until else today
    if last.year < _FIRST_YEAR:
        raise typer.BadParameter(f"should be {_FIRST_YEAR}-01-01 or later", param_hint="--until")
    if since and (since.year < _FIRST_YEAR or since.date() > last):
        message = f"should be from {_FIRST_YEAR}-01-01 to {last}"
        raise typer.BadParameter(message, param_hint="--since")
    return last
