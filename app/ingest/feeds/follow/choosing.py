"""Finding the event to follow."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Any, NoReturn

from tenacity import RetryCallState, Retrying, retry_if_exception, stop_after_attempt

from app.ingest.feeds.event import UnsupportedError, quoted
from app.ingest.feeds.follow.site import Site, SiteError
from app.ingest.feeds.providers import espn
from app.ingest.feeds.providers.espn import ListedEvent
from app.ingest.feeds.receiver import parse
from cutline.errors import InvalidError, NotFoundError

_ATTEMPTS = 6


def insist(fetch: Callable[[], bytes], say: Callable[[str], None]) -> Any:
    """A body that lists events, asked for again while the fault may pass."""
    retrying = Retrying(  # with no wait, since the site's own backoff delays each fetch
        retry=retry_if_exception(lambda error: isinstance(error, SiteError) and not error.lasting),
        stop=stop_after_attempt(_ATTEMPTS),
        after=lambda attempt: say(_fault(attempt)),
        retry_error_callback=_give_up,
    )
    return retrying(_usable_body, fetch)


def _usable_body(fetch: Callable[[], bytes]) -> Any:
    try:
        body = parse(fetch())
        espn.events(body)
    except InvalidError as error:
        raise SiteError(f"ESPN's answer cannot be used: {error.field}: {error.detail}") from None
    return body


def _fault(attempt: RetryCallState) -> str:
    return str(attempt.outcome and attempt.outcome.exception())


def _give_up(attempt: RetryCallState) -> NoReturn:
    raise SiteError(f"{_fault(attempt)} ({_ATTEMPTS} attempts)")


def describe(event: ListedEvent) -> str:
    status = event.status.removeprefix("STATUS_").replace("_", " ").lower()
    return f"{event.id}  {event.date:%Y-%m-%d}  {event.name} ({quoted(status)[1:-1]})"


def current_events(body: Any) -> list[ListedEvent]:
    """ESPN serves last week's event for days, so once it is over this week's comes first."""
    listed = espn.events(body)
    if any(not event.final for event in listed):
        return sorted(listed, key=lambda event: event.final)
    now, over = datetime.now(UTC), {event.id for event in listed}
    coming = [
        event
        for event in espn.calendar(body)
        if event.id not in over and timedelta(days=-3) < event.date - now < timedelta(days=7)
    ]
    return coming + listed


def _listing(site: Site, event_id: str | None, say: Callable[[str], None]) -> Any:
    """Only the leaderboard can be asked for an id, but the scoreboard may have that event too."""
    if event_id:
        try:
            body = insist(lambda: site.leaderboard(event_id), say)
            if any(event.id == event_id for event in espn.events(body)):
                return body
        except SiteError as error:
            say(error.detail)
    return insist(site.scoreboard, say)


def choose(site: Site, event_id: str | None, say: Callable[[str], None]) -> ListedEvent:
    """The given event, else the first current one that can be forecast."""
    body = _listing(site, event_id, say)
    events = [e for e in current_events(body) if event_id in (None, e.id)]
    if not events:
        raise NotFoundError(f"ESPN has no {f'event {event_id}' if event_id else 'current event'}")
    for event in events:
        try:
            espn.read(body, event.id)
        except UnsupportedError as error:
            if event is events[-1] or events[events.index(event) + 1].final:
                raise
            say(error.detail)
            continue
        except InvalidError:
            pass  # such as a field that is yet to come
        for other in events[events.index(event) + 1 :]:
            if not other.final:
                say(f"Also on, to follow by its id: {describe(other)}")
        break
    return event
