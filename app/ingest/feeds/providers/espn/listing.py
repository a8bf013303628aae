"""The events that a body lists, and which of them can be forecast. A bad entry costs no other."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from pydantic import Field, TypeAdapter, ValidationError

from app.ingest.feeds.event import quoted, shaped
from app.ingest.feeds.formats import Kind, format_of
from app.ingest.feeds.providers.espn.shapes import SCORING, Part, at
from cutline.errors import InvalidError
from cutline.inputs.fields import Text, Timestamp

CANCELLED = ("STATUS_CANCELED", "STATUS_CANCELLED", "STATUS_ABANDONED")
_IN_A_MATCH = 2  # players
_INDIVIDUAL = "Cutline forecasts individual stroke play and Modified Stableford"
_REASONS: dict[Kind, str] = {
    "team": f"is a team event. {_INDIVIDUAL}",
    "match play": f"is match play. {_INDIVIDUAL}",
    "qualifying": "is a qualifying school, and no event of the tour",
}


@dataclass(frozen=True)
class Place:
    """Of a course, as ESPN spells it: "Dublin", "OH", "USA"."""

    town: str
    state: str | None = None
    country: str | None = None


@dataclass(frozen=True)
class ListedEvent:
    """As much of an event as it takes to choose it."""

    id: str
    name: str
    first_day: date
    last_day: date  # as scheduled; the first day, if the body does not say
    date: datetime  # about the midnight that begins its first day in New York
    status: str  # ESPN's name for it
    cancelled: bool
    unsupported: str | None  # why it cannot be forecast
    players: int  # 0 until the field is published, and in a calendar
    place: Place | None  # of the host course. Only a leaderboard has it

    @property
    def final(self) -> bool:
        return self.status == "STATUS_FINAL"

    @property
    def over(self) -> bool:
        return self.final or self.cancelled


class _Heading(Part):
    id: Text
    name: Text
    date: Timestamp
    status: str = at("status", "type", "name")


class _Dated(_Heading):
    name: Text = Field(alias="label")
    date: Timestamp = Field(alias="startDate")
    status: str = "STATUS_SCHEDULED"


class _Body(Part):
    events: list[Any] = Field(max_length=200)
    tour: Text | None = at("leagues", 0, "slug", default=None)


class _Address(Part):
    city: Text
    state: str | None = None
    country: str | None = None


_BODY, _HEADING, _DATED = TypeAdapter(_Body), TypeAdapter(_Heading), TypeAdapter(_Dated)
_TIME: TypeAdapter[datetime] = TypeAdapter(Timestamp)


def events(body: Any) -> list[ListedEvent]:
    """It refuses the body only if it has entries and none can be read."""
    return list(by_index(body).values())


def by_index(body: Any) -> dict[int, ListedEvent]:
    found, faults = {}, []
    for index, entry in enumerate(shaped(_BODY, body, "body").events):
        try:
            found[index] = listed(body, index)
        except InvalidError as error:
            if entry:  # ESPN has a bare {} for an event that it does not cover
                faults.append(error)
    if faults and not found:
        raise faults[0]
    return found


def listed(body: Any, index: int) -> ListedEvent:
    entry = body["events"][index]
    return _listed(shaped(_HEADING, entry, f"body.events[{index}]"), entry)


def calendar(body: Any, whole: bool = False) -> list[ListedEvent]:
    """The season's events, all as scheduled. With `whole`, none unless each can be read."""
    found, entries = [], [each for each in _list(dig(body, "leagues", 0, "calendar")) if each]
    for entry in entries:
        with suppress(ValidationError):
            found.append(_listed(_DATED.validate_python(entry), entry))
    return [] if whole and len(found) < len(entries) else found


def tour_of(body: Any) -> str | None:
    return shaped(_BODY, body, "body").tour


def individual_competition(entry: Any) -> int:
    """Its index. LIV's teams may have a competition of their own."""
    sizes = [len(_players(each)) for each in _list(entry.get("competitions"))]
    return sizes.index(max(sizes)) if sizes else 0


def is_team(competitor: Any) -> bool:
    """A player may name his team too."""
    has_team = dig(competitor, "team") and not dig(competitor, "athlete")
    return bool(has_team) or dig(competitor, "type") == "team"


def dig(part: Any, *path: str | int) -> Any:
    """What is at the path, or None."""
    try:
        for step in path:
            part = part[step]
    except (LookupError, TypeError):
        return None
    return part


def _listed(heading: _Heading, entry: Any) -> ListedEvent:
    competition = dig(entry, "competitions", individual_competition(entry))
    play, players = dig(competition, "status", "type", "name"), len(_players(competition))
    # In an event that is under way or has a result, the state of play is only that of a round.
    was_played = heading.status in ("STATUS_IN_PROGRESS", "STATUS_FINAL") and players
    cancelled = heading.status in CANCELLED or (play in CANCELLED and not was_played)
    reason = "was cancelled" if cancelled else _why_not(heading, entry, players)
    last = heading.date
    with suppress(ValidationError):
        last = max(last, _TIME.validate_python(entry.get("endDate")))
    return ListedEvent(
        id=heading.id,
        name=heading.name,
        first_day=heading.date.date(),
        last_day=last.date(),
        date=heading.date,
        status=heading.status,
        cancelled=cancelled,
        unsupported=reason and f"{quoted(heading.name)} {reason}",
        players=players,
        place=_place(entry),
    )


def _why_not(heading: _Heading, entry: Any, players: int) -> str | None:
    """By the body, and by the name where the body does not show individual stroke play."""
    competitions = _list(entry.get("competitions"))
    teams = any(is_team(each) for part in competitions for each in _list(dig(part, "competitors")))
    if teams and players <= _IN_A_MATCH:
        return _REASONS["team"]
    scoring = dig(entry, "tournament", "scoringSystem", "name")
    if scoring not in (None, *SCORING) or isinstance(dig(competitions, 0), list):
        return f"is scored as {quoted(str(scoring or 'Match'))}. {_INDIVIDUAL}"
    kind = format_of(heading.name, None, heading.date.date(), players).kind
    if kind and not (kind == "team" and players > _IN_A_MATCH and not teams):
        return _REASONS[kind]
    if not competitions and heading.status != "STATUS_SCHEDULED":
        return f"has no players' scores, as at a team event. {_INDIVIDUAL}"
    return None


def _players(competition: Any) -> list[Any]:
    return [each for each in _list(dig(competition, "competitors")) if each and not is_team(each)]


def _place(entry: Any) -> Place | None:
    courses = sorted(_list(entry.get("courses")), key=lambda course: not dig(course, "host"))
    with suppress(ValidationError):
        address = _Address.model_validate(dig(courses, 0, "address"))
        return Place(address.city, address.state or None, address.country or None)
    return None


def _list(part: Any) -> list[Any]:
    return part if isinstance(part, list) else []
