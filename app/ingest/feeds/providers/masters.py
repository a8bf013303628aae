"""masters.com's scores.json. It names no event, so the year of its tee times is the event's id."""

import re
from datetime import UTC, date, datetime, timedelta
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter

from app.ingest.feeds.event import Card, Entrant, FeedEvent, changed_layout, quoted, shaped
from cutline import limits
from cutline.errors import InvalidError
from cutline.inputs.definition import CourseSpec, HoleSpec
from cutline.inputs.fields import Text
from cutline.replies.feeds import Phase
from sim_core.facts import MAX_STROKES
from sim_core.tournament import HOLES

_ROUNDS = 4
_AUGUSTA = ZoneInfo("America/New_York")
_THURSDAY = 3
_BLANK_IS_NONE = BeforeValidator(lambda value: value or None)

_Strokes = Annotated[Annotated[int, Field(ge=1, le=MAX_STROKES)] | None, _BLANK_IS_NONE]


class _Part(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class _Round(_Part):
    scores: list[_Strokes] = Field(max_length=HOLES)


class _Player(_Part):
    id: Text
    first_name: str
    last_name: Text
    country: str = Field("", alias="countryName")
    status: str
    pos: str = ""
    start: str = ""  # a letter to ignore, then one for each round: A is the 1st, J the 10th
    epoch: Annotated[Annotated[int, Field(ge=0, lt=2**32)] | None, _BLANK_IS_NONE] = None
    topar: str | None = None
    thru_history: str | None = Field(None, alias="thruHistory")  # by round, as in "18|10*||"
    group_history: str | None = Field(None, alias="groupHistory")
    round1: _Round
    round2: _Round
    round3: _Round
    round4: _Round


class _Data(_Part):
    status_round: str = Field(alias="statusRound", min_length=_ROUNDS)
    pars: dict[str, list[Annotated[int, Field(ge=3, le=6)]]]
    yardages: dict[str, list[Annotated[float, Field(ge=30, le=1000)]]] = {}
    player: list[_Player] = Field(min_length=1, max_length=limits.PLAYERS, fail_fast=True)


class _Body(_Part):
    data: _Data


_BODY = TypeAdapter(_Body)


def read(body: Any, event_id: str | None) -> FeedEvent:
    data = shaped(_BODY, body, "body").data
    course = _course(data)
    times = [player.epoch for player in data.player if player.epoch]
    thursday = _thursday(min(times)) if times else None
    year = str(thursday.year) if thursday else None
    if event_id and year and year != event_id:
        raise InvalidError(f"Event {quoted(event_id)} is not in the body; it has {year}", "event")
    players = [_entrant(player, course, thursday) for player in data.player]
    if any(each.status == "F" for each in data.player) and not any(p.holes for p in players):
        raise changed_layout("rounds are finished, yet none has a score", "body.data.player")
    first = [player.id for player in data.player if player.pos == "1"]
    phase = _phase(data.status_round[:_ROUNDS], decided=len(first) == 1)
    return FeedEvent(
        source="scores",
        official=True,
        event_id=year or event_id,
        name="Masters Tournament",
        phase=phase,
        players=players,
        tour="pga",
        start_date=thursday,
        rounds=_ROUNDS,
        scoring="stroke",
        courses=[course],
        winner_id=first[0] if phase == "final" else None,
    )


def _course(data: _Data) -> CourseSpec:
    pars = data.pars.get("round1", [])
    if len(pars) != HOLES:
        raise changed_layout(f"there should be {HOLES} pars", "body.data.pars.round1")
    yards = dict(enumerate(data.yardages.get("round1", [])))
    holes = [HoleSpec(par=par, yards=yards.get(index)) for index, par in enumerate(pars)]
    return CourseSpec(id="augusta", name="Augusta National Golf Club", holes=holes)


def _day(epoch: int) -> date:
    return datetime.fromtimestamp(epoch, _AUGUSTA).date()


def _thursday(epoch: int) -> date:
    return _day(epoch) - timedelta((_day(epoch).weekday() - _THURSDAY) % 7)


def _phase(letters: str, decided: bool) -> Phase:
    """A letter for each round: not begun, playing or finished. A playoff is yet to be decided."""
    if letters == "F" * _ROUNDS:
        return "final" if decided else "between_rounds"
    if "S" in letters:
        return "suspended"
    return "in_play" if "P" in letters else "between_rounds" if "F" in letters else "scheduled"


def _entrant(player: _Player, course: CourseSpec, thursday: date | None) -> Entrant:
    name = f"{player.first_name} {player.last_name}".strip()
    entrant = Entrant(player.id, name, player.country or None, missed_cut=player.status == "C")
    entrant.left = "wd" if player.status == "W" else "dq" if player.status == "D" else None
    rounds = player.round1, player.round2, player.round3, player.round4
    for number, round_ in enumerate(rounds, 1):
        start = "ABCDEFGHIJKLMNOPQR".find(player.start[number : number + 1] or "?") + 1
        posted = {hole: each for hole, each in enumerate(round_.scores, 1) if each}
        order = sorted(posted, key=lambda hole: (hole - (start or 1)) % HOLES)
        entrant.cards[number] = Card(
            strokes={hole: posted[hole] for hole in order},
            thru=len(posted),
            score=sum(each - course.holes[hole - 1].par for hole, each in posted.items()),
            start_hole=start or None,
        )
    if entrant.left and entrant.rounds_done < _ROUNDS:
        _restore_part_round(player, entrant)
    if player.epoch and thursday:  # he has one tee time, which may be today's or tomorrow's
        number = min((_day(player.epoch) - thursday).days, entrant.rounds_done, _ROUNDS - 1) + 1
        entrant.cards[number].tee_time = datetime.fromtimestamp(player.epoch, UTC)
    return entrant


def _restore_part_round(player: _Player, entrant: Entrant) -> None:
    """The holes of the round in which he left may be blanked, while his total still counts them."""
    done, topar = entrant.rounds_done, (player.topar or "").replace("E", "0")
    thru = re.fullmatch(r"(\d|1[0-7])\*?", _of_round(player.thru_history, done + 1))
    # For a round in which he had no group, the holes played are those of the player above him.
    had_group = not player.group_history or _of_round(player.group_history, done + 1)
    card = entrant.cards[done + 1]
    if thru and had_group and not card.thru and re.fullmatch(r"[+-]?\d{1,3}", topar):
        card.thru = int(thru[1])
        card.score = int(topar) - entrant.score_after(done) if card.thru else 0


def _of_round(history: str | None, number: int) -> str:
    return "".join((history or "").split("|")[number - 1 : number])
