"""ESPN. Its scoreboard has the holes; its leaderboard has statuses, courses and totals."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Annotated, Any, NotRequired
from zoneinfo import ZoneInfo

from pydantic import AliasPath, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError
from pydantic.alias_generators import to_camel
from typing_extensions import TypedDict

from app.ingest.feeds.cuts import infer_who_is_out
from app.ingest.feeds.event import (
    ASSUMED_PAR,
    Card,
    Entrant,
    FeedEvent,
    UnsupportedError,
    changed_layout,
    quoted,
    shaped,
)
from app.ingest.feeds.formats import format_of
from cutline import limits
from cutline.errors import InvalidError
from cutline.inputs.definition import CourseSpec, HoleSpec
from cutline.inputs.fields import Hole, Round, Text, Timestamp
from cutline.replies.feeds import Phase
from sim_core.facts import MAX_ROUNDS, MAX_STROKES
from sim_core.tournament import HOLES, Scoring

_EASTERN = ZoneInfo("America/New_York")
_PLAYOFF_YEAR = 1900  # of a playoff's tee time
_LOWEST_PAR = 70  # a round whose strokes less its score come to this much has all 18 holes
_SIGNED = {"E": 0} | {text: n for n in range(-200, 200) for text in (f"{n:+}", str(n))}
_PARS: dict[tuple[int | None, str | None], int] = {  # by strokes and score to par
    (par + to_par, text): par
    for text, to_par in _SIGNED.items()
    for par in range(3, 7)
    if par + to_par > 0
}
_TO_PAR = AliasPath("scoreType", "displayValue")
_TO_PAR_BY_POINTS = {8: -3, 5: -2, 2: -1, 0: 0, -1: 1, -3: 2}
_SCORING: dict[str, Scoring] = {"Medal": "stroke", "Modified Stableford": "stableford"}
_PHASES: dict[str, Phase] = {
    "STATUS_SCHEDULED": "scheduled",
    "STATUS_IN_PROGRESS": "in_play",
    "STATUS_PLAY_COMPLETE": "between_rounds",
    "STATUS_FINAL": "final",
}
_NOT_INDIVIDUAL = "Cutline forecasts individual stroke play and Modified Stableford"


def _at(key: str, *path: str | int, default: Any = ...) -> Any:
    return Field(default, validation_alias=AliasPath(key, *path))


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)


class _Hole(TypedDict):  # not a model, since a body has 8,000 of them
    period: Hole
    value: NotRequired[Annotated[int, Field(ge=-3, le=MAX_STROKES)]]
    to_par: NotRequired[Annotated[str, Field(validation_alias=_TO_PAR)]]


class _Round(_Part):
    period: int = Field(ge=1)
    value: int | None = Field(None, gt=-(2**31), lt=2**31)  # what is no round is left out later
    display_value: str = "-"
    linescores: list[_Hole] = Field([], max_length=limits.PLAYOFF_HOLES, fail_fast=True)
    is_playoff: bool = False
    tee_time: Timestamp | None = None
    clock: str = _at("statistics", "categories", 0, "stats", -1, "displayValue", default="")


class _Status(_Part):
    label: str = _at("type", "shortDetail", default="")
    position: str = _at("position", "displayName", default="")
    period: int = 0
    thru: int | None = Field(None, ge=0, le=limits.PLAYOFF_HOLES)
    hole: int | None = None
    start_hole: int | None = Field(None, ge=0, le=HOLES)
    tee_time: Timestamp | None = None


class _Competitor(_Part):
    id: Text
    name: Text = _at("athlete", "displayName")
    country: str = _at("athlete", "flag", "alt", default="")
    order: int | None = None
    score: Any = None
    status: _Status | None = None
    linescores: list[_Round] = Field([], max_length=2 * MAX_ROUNDS)


class _CourseHole(_Part):
    number: Hole
    shots_to_par: int = Field(ge=3, le=6)
    total_yards: float = Field(0, ge=0, le=1000)


class _Course(_Part):
    id: Text
    name: Text
    host: bool = False
    holes: list[_CourseHole] = Field([], max_length=HOLES)


class ListedEvent(_Part):
    """As much of an event as it takes to choose it."""

    id: Text
    name: Text
    date: Timestamp
    status: str = _at("status", "type", "name")

    @property
    def final(self) -> bool:
        return _PHASES.get(self.status) == "final"


class _Dated(ListedEvent):
    name: Text = Field(alias="label")
    date: Timestamp = Field(alias="startDate")
    status: str = "STATUS_SCHEDULED"


class _Calendar(_Part):
    events: list[_Dated] = _at("leagues", 0, "calendar", default=[])


class _Event(ListedEvent):
    tour: Text | None = _at("league", "slug", default=None)
    play: str = _at("competitions", 0, "status", "type", "name")
    competitors: list[_Competitor] = Field(
        [],
        validation_alias=AliasPath("competitions", 0, "competitors"),
        max_length=limits.PLAYERS,
        fail_fast=True,
    )
    courses: list[_Course] = Field([], max_length=limits.COURSES)
    rounds: Round | None = _at("tournament", "numberOfRounds", default=None)
    cut_round: int = _at("tournament", "cutRound", default=0)
    cut_count: int = _at("tournament", "cutCount", default=0)
    winner_id: str | None = _at("winner", "id", default=None)


class _Format(_Part):
    scoring: str | None = _at("tournament", "scoringSystem", "name", default=None)
    team: Any = _at("competitions", 0, "competitors", 0, "team", default=None)
    match: Any = _at("competitions", 0, 0, default=None)  # its competitions are lists of matches


class _Body(_Part):
    events: list[ListedEvent] = Field(max_length=200)
    tour: Text | None = _at("leagues", 0, "slug", default=None)


_BODY, _EVENT, _FORMAT = TypeAdapter(_Body), TypeAdapter(_Event), TypeAdapter(_Format)


def events(body: Any) -> list[ListedEvent]:
    return shaped(_BODY, body, "body").events


def calendar(body: Any) -> Sequence[ListedEvent]:
    """The season's events, if the scoreboard has them."""
    with suppress(ValidationError):
        return _Calendar.model_validate(body).events
    return []


def read(body: Any, event_id: str | None) -> FeedEvent:
    listing = shaped(_BODY, body, "body")
    index = _choose(listing.events, event_id)
    name, place = quoted(listing.events[index].name), f"body.events[{index}]"
    format_ = shaped(_FORMAT, body["events"][index], place)
    if format_.team:
        raise UnsupportedError(f"{name} is a team event. {_NOT_INDIVIDUAL}", place)
    if format_.match or format_.scoring not in (None, *_SCORING):
        scoring = quoted(format_.scoring or "Match")
        raise UnsupportedError(f"{name} is scored as {scoring}. {_NOT_INDIVIDUAL}", place)
    event = shaped(_EVENT, body["events"][index], place)
    if not event.competitors:
        raise InvalidError(f"{name} has no field yet", place)
    # `state` is "post" after every round and in a suspension, so only the names count.
    phase = _PHASES.get(event.play, "suspended")
    is_leaderboard = any(each.status for each in event.competitors)
    feed_event = FeedEvent(
        source="leaderboard" if is_leaderboard else "scoreboard",
        official=is_leaderboard,
        event_id=event.id,
        name=event.name,
        phase="between_rounds" if phase == "final" and not event.final else phase,
        players=[Entrant(each.id, each.name, each.country or None) for each in event.competitors],
        tour=event.tour or listing.tour,
        start_date=event.date.date(),
        rounds=event.rounds,
        scoring=_SCORING.get(format_.scoring or ""),
    )
    (_read_leaderboard if is_leaderboard else _read_scoreboard)(event, feed_event, place)
    if not any(player.holes for player in feed_event.players) and _shows_play(event, feed_event):
        raise changed_layout("play has begun, yet no round has a score", place)
    return feed_event


def _shows_play(event: _Event, feed_event: FeedEvent) -> bool:
    """Apart from the cards, which may lag for the first few groups."""
    known = format_of(event.name, feed_event.tour, event.date.date(), len(feed_event.players))
    begun = sum(
        bool(each.status.thru if each.status else player.unexplained_strokes)
        for each, player in zip(event.competitors, feed_event.players, strict=True)
        if each.status or not known.starting_strokes
    )
    return feed_event.phase != "scheduled" and 4 * begun > len(feed_event.players)


def _choose(listed: list[ListedEvent], event_id: str | None) -> int:
    ids = [event.id for event in listed]
    if event_id in ids or (event_id is None and len(ids) == 1):
        return ids.index(event_id) if event_id else 0
    has = ", ".join(f"{event.id} ({event.name})" for event in listed[:10]) or "no event"
    wanted = f"Event {quoted(event_id)} is not in the body" if event_id else "Say which event"
    raise InvalidError(f"{wanted}; it has {has}", "event")


def _read_scoreboard(event: _Event, feed_event: FeedEvent, place: str) -> None:
    begun = [r for each in event.competitors for r in each.linescores if r.display_value in _SIGNED]
    holes = [hole for each in begun if each.value for hole in each.linescores]
    if holes and not any(hole.get("value") for hole in holes):
        raise changed_layout("rounds have scores but no holes", place)
    in_points = 2 * sum(each.value == _SIGNED[each.display_value] for each in begun) > len(begun)
    feed_event.scoring = ("stableford" if in_points else "stroke") if begun else None
    for competitor, player in zip(event.competitors, feed_event.players, strict=True):
        for round_ in competitor.linescores:
            tee_time = _eastern(round_.clock)
            if tee_time.year == _PLAYOFF_YEAR if tee_time else round_.period == 5:
                player.playoff = _playoff(round_, in_points)
            elif round_.period <= MAX_ROUNDS:
                if in_points:
                    card = _points_card(round_, place)
                else:  # some tours' scoreboards list no holes
                    card = _strokes_card(round_) if holes else _totals_card(round_, None, False)
                player.cards[round_.period], card.tee_time = card, tee_time
                card.blank = round_.value == 0 and not (card.thru or tee_time)
        if isinstance(competitor.score, str) and competitor.score in _SIGNED:
            player.unexplained_strokes = _SIGNED[competitor.score] - player.score_after(MAX_ROUNDS)
        if competitor.order == 1 and feed_event.phase == "final":
            feed_event.winner_id = player.id
    started = [
        card for player in feed_event.players for card in player.cards.values() if card.strokes
    ]
    shotgun = 4 * sum(next(iter(card.strokes)) not in (1, 10) for card in started) > len(started)
    for card in started:  # another first hole, outside a shotgun start, only means a gap
        first = next(iter(card.strokes))
        card.start_hole = first if first in (1, 10) or (shotgun and len(started) > HOLES) else None
    infer_who_is_out(feed_event)


@lru_cache(maxsize=1024)  # a group shares its tee time
def _eastern(clock: str) -> datetime | None:
    """As in "Thu Apr 02 15:12:00 PDT 2026", where the zone is wrong: it is US Eastern."""
    with suppress(ValueError):
        _, month, day, time, _, year = clock.split()
        number = "JanFebMarAprMayJunJulAugSepOctNovDec".index(month) // 3 + 1
        local = datetime.fromisoformat(f"{year}-{number:02}-{day}T{time}")
        if _PLAYOFF_YEAR <= local.year < 2200:
            return local.replace(tzinfo=_EASTERN).astimezone(UTC)
    return None


def _playoff(round_: _Round, in_points: bool) -> list[int]:
    strokes = (hole.get("value", 0) for hole in round_.linescores)
    return [] if in_points else [each for each in strokes if each > 0]


def _strokes_card(round_: _Round) -> Card:
    card = Card(score=_SIGNED.get(round_.display_value, 0))
    card.strokes = {h["period"]: h["value"] for h in round_.linescores if h.get("value", 0) > 0}
    card.pars = {
        hole["period"]: par
        for hole in round_.linescores
        if (par := _PARS.get((hole.get("value"), hole.get("to_par"))))
    }
    card.thru, total = len(card.strokes), round_.value or 0
    if total - card.score >= _LOWEST_PAR and total > sum(card.strokes.values()):
        card.thru, card.total = HOLES, total
    return card


def _points_card(round_: _Round, place: str) -> Card:
    """In Stableford a hole has only its points, which tell its score to par."""
    points = {hole["period"]: hole["value"] for hole in round_.linescores if "value" in hole}
    if odd := set(points.values()) - _TO_PAR_BY_POINTS.keys():
        raise changed_layout(f"no hole scores {min(odd)} in Modified Stableford", place)
    strokes = {hole: ASSUMED_PAR + _TO_PAR_BY_POINTS[each] for hole, each in points.items()}
    return Card(strokes, thru=len(points), score=-sum(points.values()))


def _read_leaderboard(event: _Event, feed_event: FeedEvent, place: str) -> None:
    courses = sorted(event.courses, key=lambda course: not course.host)
    if all(len({hole.number for hole in course.holes}) == HOLES for course in courses):
        feed_event.courses = [_course(course) for course in courses]
    feed_event.cut_after = event.cut_round if 0 < event.cut_round < (event.rounds or 0) else None
    feed_event.projected_cut = event.cut_count if 0 < event.cut_count <= limits.PLAYERS else None
    clock_error, in_points, first = _clock_error(event), feed_event.scoring == "stableford", []
    for competitor, player in zip(event.competitors, feed_event.players, strict=True):
        if (status := competitor.status) is None:
            raise changed_layout(f"{quoted(player.name)} has no status", place)
        # All three are STATUS_CUT, and differ only here.
        player.left = "wd" if status.label == "WD" else "dq" if status.label == "DQ" else None
        player.missed_cut = status.label in ("CUT", "MDF")
        for round_ in competitor.linescores:
            if round_.is_playoff:
                player.playoff = _playoff(round_, in_points)
            elif round_.period <= MAX_ROUNDS:
                card = player.cards[round_.period] = _totals_card(round_, status, in_points)
                card.tee_time = round_.tee_time and round_.tee_time + clock_error
                if round_.period == status.period and (status.tee_time or card.thru):
                    card.start_hole = status.start_hole or None
        if status.position == "1":
            first.append(player.id)
    if feed_event.phase == "final":
        feed_event.winner_id = event.winner_id or (first[0] if len(first) == 1 else None)


def _course(course: _Course) -> CourseSpec:
    holes = [
        HoleSpec(par=hole.shots_to_par, yards=hole.total_yards if hole.total_yards >= 30 else None)
        for hole in sorted(course.holes, key=lambda hole: hole.number)
    ]
    return CourseSpec(id=course.id, name=course.name, holes=holes)


def _clock_error(event: _Event) -> timedelta:
    """In some seasons the rounds' tee times are hours off. The status has the current one right."""
    errors = Counter(
        each.status.tee_time - round_.tee_time
        for each in event.competitors
        for round_ in each.linescores
        if each.status and each.status.tee_time and round_.tee_time
        if round_.period == each.status.period and not round_.is_playoff
    )
    error = errors.most_common(1)[0][0] if errors else timedelta()
    return error if abs(error) < timedelta(days=1) else timedelta()


def _totals_card(round_: _Round, status: _Status | None, in_points: bool) -> Card:
    """From the round's own figures, since the player's `score` leaves out the round in play."""
    if round_.value is None or round_.display_value not in _SIGNED:
        return Card()
    score, thru = _SIGNED[round_.display_value], 0
    if status and round_.period == status.period:
        start, last = status.start_hole, status.hole
        thru = status.thru or ((last - start) % HOLES + 1 if start and last else 0)
    if in_points:
        return Card(thru=min(thru or HOLES, HOLES), score=-score)
    par = round_.value - score
    if par >= _LOWEST_PAR or (thru == HOLES and par > _LOWEST_PAR - 3):
        return Card(thru=HOLES, score=score, total=round_.value)
    if not 3 * thru <= par <= 5 * thru or thru >= HOLES:  # the status is about something else
        thru = max(0, round(par / ASSUMED_PAR))
    return Card(thru=thru, score=score)
