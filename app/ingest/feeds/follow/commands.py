"""`cutline follow espn` and `cutline sync espn`."""

import re
import signal
from contextlib import closing, suppress
from datetime import UTC, datetime
from typing import Annotated

import typer

follow = typer.Typer(no_args_is_help=True, help="Keep a tournament in step with a provider.")
sync = typer.Typer(no_args_is_help=True, help="Build the history from a provider's past events.")


def _slug(text: str | None) -> str | None:
    if text is not None and not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9-]{0,39}", text):
        raise typer.BadParameter("should be letters, digits and hyphens")
    return text and text.lower()


def _say(message: str) -> None:
    print(message, flush=True)


_Tour = Annotated[str, typer.Option(callback=_slug, help="ESPN's name for it: pga, lpga, eur...")]
_DAY = ["%Y-%m-%d"]


@follow.command("espn")
def follow_espn(
    context: typer.Context,
    event_id: Annotated[
        str | None, typer.Argument(callback=_slug, help="ESPN's id; by default, this week's event.")
    ] = None,
    tour: _Tour = "pga",
    list_only: Annotated[bool, typer.Option("--list", help="List current events only.")] = False,
    url: Annotated[
        str, typer.Option(help="The server. If it is local and not running, this command serves.")
    ] = "http://127.0.0.1:8000",
    tournament_id: Annotated[
        str | None, typer.Option("--id", help="The tournament's id; by default, the event's.")
    ] = None,
    interval: Annotated[
        float, typer.Option(min=0.01, max=240, help="Seconds between polls during play.")
    ] = 30,
    cut_size: Annotated[int | None, typer.Option(min=0, help="And ties. 0 is no cut.")] = None,
    cut_after: Annotated[int | None, typer.Option(min=1, help="The cut's round.")] = None,
    cut_within: Annotated[
        int | None, typer.Option(min=0, help="Anyone within this of the lead also plays on.")
    ] = None,
) -> None:
    """Follow a live event to its end. These endpoints are unofficial: check ESPN's terms."""
    from app.ingest.feeds.follow.choosing import current_events, describe, insist
    from app.ingest.feeds.follow.running import follow_event
    from app.ingest.feeds.follow.site import Site
    from app.platform.settings import load_settings

    settings = load_settings()
    asked = {"cut_size": cut_size, "cut_after": cut_after, "cut_within": cut_within}
    cut = {name: value for name, value in asked.items() if value is not None}
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it lets go of the feed
    with suppress(KeyboardInterrupt), closing(Site(settings.espn_url, tour)) as site:
        if list_only:
            events = current_events(insist(site.scoreboard, _say))
            _say("\n".join(map(describe, events)) or "ESPN lists no current event")
        else:
            follow_event(
                context.obj,
                settings,
                site,
                event_id,
                tournament_id,
                url.rstrip("/"),
                interval,
                cut,
                _say,
            )


@sync.command("espn")
def sync_espn(
    since: Annotated[datetime, typer.Option(formats=_DAY, help="The earliest start date.")],
    until: Annotated[datetime | None, typer.Option(formats=_DAY, help="The latest.")] = None,
    tour: _Tour = "pga",
    again: Annotated[bool, typer.Option("--again", help="Revisit weeks already done.")] = False,
) -> None:
    """Add finished events to the history. Run it again to resume, or to bring it up to date."""
    from app.ingest.feeds.follow.site import Site
    from app.ingest.feeds.follow.sync import Sync
    from app.platform.database import open_database
    from app.platform.settings import load_settings

    today = datetime.now(UTC).date()
    last = min(until.date(), today) if until else today
    if not since.year >= 1990 or since.date() > last:
        raise typer.BadParameter(f"should be from 1990-01-01 to {last}", param_hint="--since")
    settings = load_settings()
    engine = open_database(settings)
    try:
        with closing(Site(settings.espn_url, tour)) as site:
            done = Sync(engine, site, _say).run(since.date(), last, again)
    finally:
        engine.dispose()
    _say(f"Events: {done.added:,} added, {done.known:,} known already, {done.skipped:,} skipped.")
