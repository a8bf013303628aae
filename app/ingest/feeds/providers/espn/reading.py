"""Choosing one event of a body, and reading what both kinds of body have."""

from typing import Any

from pydantic import TypeAdapter

from app.ingest.feeds.event import (
    FEW_VANISH,
    CancelledEventError,
    Entrant,
    FeedEvent,
    UnsupportedError,
    changed_layout,
    quoted,
    shaped,
)
from app.ingest.feeds.formats import USUAL_ROUNDS, format_of
from app.ingest.feeds.providers.espn import listing
from app.ingest.feeds.providers.espn.leaderboard import read_leaderboard
from app.ingest.feeds.providers.espn.listing import ListedEvent, dig
from app.ingest.feeds.providers.espn.rounds import mark_playoff
from app.ingest.feeds.providers.espn.scoreboard import read_scoreboard
from app.ingest.feeds.providers.espn.shapes import SCORING, Competition, Competitor, Event
from cutline.errors import InvalidError
from cutline.replies.feeds import Phase

_PHASES: dict[str, Phase] = {
    "STATUS_SCHEDULED": "scheduled",
    "STATUS_IN_PROGRESS": "in_play",
    "STATUS_PLAY_COMPLETE": "between_rounds",
    "STATUS_FINAL": "final",
}
_EVENT, _COMPETITION = TypeAdapter(Event), TypeAdapter(Competition)
_COMPETITOR = TypeAdapter(Competitor)


def read(body: Any, event_id: str | None) -> FeedEvent:
    index = _choose(body, event_id)
    listed, entry = listing.listed(body, index), body["events"][index]
    place, which = f"body.events[{index}]", listing.individual_competition(entry)
    if listed.unsupported and listed.cancelled:
        notice = FeedEvent("cancellation", False, listed.id, listed.name, "cancelled", [])
        raise CancelledEventError(listed.unsupported, place, notice)
    if listed.unsupported:
        raise UnsupportedError(listed.unsupported, place)
    event, within = shaped(_EVENT, entry, place), f"{place}.competitions[{which}]"
    if not entry.get("competitions"):
        raise InvalidError(f"{quoted(listed.name)} has no field yet", place)
    competition = shaped(_COMPETITION, dig(entry, "competitions", which), within)
    competitors, unread = _competitors(competition, within)
    if not competitors:
        raise InvalidError(f"{quoted(listed.name)} has no field yet", place)
    # `state` is "post" after every round and in a suspension, so only the names count.
    phase = _PHASES.get(competition.play, "suspended")
    phase = "final" if listed.final and competition.play in listing.CANCELLED else phase
    is_leaderboard = any(each.status for each in competitors)
    feed_event = FeedEvent(
        source="leaderboard" if is_leaderboard else "scoreboard",
        official=is_leaderboard,
        event_id=listed.id,
        name=listed.name,
        phase="between_rounds" if phase == "final" and not listed.final else phase,
        players=[Entrant(each.id, each.name, each.country or None) for each in competitors],
        unread=unread,
        tour=event.tour or listing.tour_of(body),
        start_date=listed.first_day,
        scoring=SCORING.get(dig(entry, "tournament", "scoringSystem", "name")),
    )
    mark_playoff(competitors, event.rounds)
    if is_leaderboard:
        read_leaderboard(event, competitors, feed_event, place)
    else:
        read_scoreboard(competitors, feed_event, place)
    feed_event.rounds = event.rounds or _rounds_by_dates(listed, feed_event)
    _check(competitors, feed_event, listed, place)
    return feed_event


def _choose(body: Any, event_id: str | None) -> int:
    """An entry that has an id counts even if it cannot be read, so that its fault is named."""
    listed = listing.by_index(body)
    ids = {n: str(id_) for n, entry in enumerate(body["events"]) if (id_ := dig(entry, "id"))}
    fitting = [index for index, id_ in ids.items() if event_id in (None, id_)]
    if len(fitting) == 1 or (fitting and event_id):
        return fitting[0]
    has = ", ".join(f"{each.id} ({each.name})" for each in [*listed.values()][:10]) or "no event"
    wanted = f"Event {quoted(event_id)} is not in the body" if event_id else "Say which event"
    raise InvalidError(f"{wanted}; it has {has}", "event")


def _competitors(competition: Competition, place: str) -> tuple[list[Competitor], dict[str, str]]:
    """With the fault of each who cannot be read, by id. More than a few mean a new layout."""
    found, faults = [], []
    for index, entry in enumerate(competition.competitors):
        try:
            if entry and not listing.is_team(entry):
                found.append(shaped(_COMPETITOR, entry, f"{place}.competitors[{index}]"))
        except InvalidError as error:
            faults.append((str(dig(entry, "id") or f"#{index}")[:100], error))
            if len(faults) > max(1, FEW_VANISH * len(competition.competitors)):
                raise faults[0][1] from None
    if faults and not found:
        raise faults[0][1]
    return found, {id_: f"{error.field}: {error.detail}" for id_, error in faults}


def _rounds_by_dates(listed: ListedEvent, event: FeedEvent) -> int | None:
    """A round a day, up to the usual four."""
    days = (listed.last_day - listed.first_day).days + 1
    return max(min(days, USUAL_ROUNDS), event.last_round_begun) if days > 1 else None


def _check(
    competitors: list[Competitor], event: FeedEvent, listed: ListedEvent, place: str
) -> None:
    if event.unread and event.phase == "final" and not event.winner_id:
        fault = next(iter(event.unread.values()))
        raise InvalidError(f"The winner may be a player who cannot be read: {fault}", place)
    if any(player.holes for player in event.players) or event.phase == "scheduled":
        return
    # The cards may lag for the first few groups, but not for a quarter of the field.
    known = format_of(event.name, event.tour, listed.first_day, len(event.players))
    begun = sum(
        bool(each.status.thru if each.status else player.unexplained_strokes)
        for each, player in zip(competitors, event.players, strict=True)
        if each.status or not known.starting_strokes
    )
    if 4 * begun > len(event.players):
        raise changed_layout("play has begun, yet no round has a score", place)
