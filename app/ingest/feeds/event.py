"""One event as one body shows it, in terms that no provider owns."""

import json
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property
from typing import Any, Literal, TypeVar

from pydantic import TypeAdapter, ValidationError

from cutline.errors import InvalidError
from cutline.inputs.definition import CourseSpec
from cutline.replies.feeds import Phase
from sim_core.tournament import HOLES, Scoring

ASSUMED_PAR = 4  # of a hole until a body shows its par
FEW_VANISH = 0.1  # of the field: if more are missing at once, the body is at fault

Shape = TypeVar("Shape")


class UnsupportedError(InvalidError):
    """The event is of a kind that cannot be forecast, so no later body will do better."""


@dataclass
class Card:
    """One player's one round. It may be only a tee time."""

    # By hole, in the order played. Stableford's are as if every par were `ASSUMED_PAR`.
    strokes: dict[int, int] = field(default_factory=dict)
    pars: dict[int, int] = field(default_factory=dict)  # by hole, where the card gives them away
    thru: int = 0  # more than the holes in `strokes` where only a total is known
    score: int = 0  # over those holes: to par, or Stableford points negated
    total: int | None = None  # the strokes of a finished round
    tee_time: datetime | None = None
    start_hole: int | None = None
    blank: bool = False  # listed with a dash and no tee time, as for one who is not to play it


@dataclass
class Entrant:
    id: str
    name: str
    country: str | None = None
    cards: dict[int, Card] = field(default_factory=dict)  # by round
    playoff: list[int] = field(default_factory=list)  # strokes on each extra hole
    left: Literal["wd", "dq", "dns"] | None = None
    missed_cut: bool = False
    unexplained_strokes: int = 0  # his total less his rounds: starting strokes, or just a lag

    @property
    def rounds_done(self) -> int:
        """He has finished this round, or begun the one after it."""
        begun = ((n, card) for n, card in self.cards.items() if card.thru)
        return max((n - (card.thru < HOLES) for n, card in begun), default=0)

    @property
    def holes(self) -> int:
        return sum(card.thru for card in self.cards.values()) + len(self.playoff)

    def played_after(self, number: int) -> bool:
        return any(card.thru for n, card in self.cards.items() if n > number)

    def score_after(self, number: int) -> int:
        return sum(card.score for n, card in self.cards.items() if n <= number)


@dataclass
class FeedEvent:
    """None, or an empty list, means that the body does not say."""

    source: str  # which of the provider's kinds of body this is
    official: bool  # it states who is out, where another kind leaves that to be inferred
    event_id: str | None
    name: str
    phase: Phase
    players: list[Entrant]
    unread: dict[str, str] = field(default_factory=dict)  # by id, why a player is not among them
    tour: str | None = None
    start_date: date | None = None
    rounds: int | None = None
    scoring: Scoring | None = None
    courses: list[CourseSpec] = field(default_factory=list)  # the host first
    cut_after: int | None = None
    projected_cut: int | None = None  # how many would make it as things stand
    winner_id: str | None = None

    @cached_property
    def last_full_round(self) -> int:
        """The last that most of those who began it finished, or 0."""
        balance: dict[int, int] = {}
        for player in self.players:
            for number, card in player.cards.items():
                if card.thru:
                    balance[number] = balance.get(number, 0) + (1 if card.thru == HOLES else -1)
        return max((number for number, lead in balance.items() if lead > 0), default=0)

    @property
    def last_round_begun(self) -> int:
        begun = (n for player in self.players for n, card in player.cards.items() if card.thru)
        return max(begun, default=0)

    @property
    def won_outright(self) -> bool:
        """The cards alone show who won."""
        last = self.last_full_round
        still_in = [p for p in self.players if not (p.left or p.missed_cut)]
        if any(p.playoff or p.unexplained_strokes or p.rounds_done < last for p in still_in):
            return False
        best = min((p.score_after(last) for p in still_in), default=0)
        return [p.id for p in still_in if p.score_after(last) == best] == [self.winner_id]


class CancelledEventError(UnsupportedError):
    """It is refused like any other, except by a tournament that was following it."""

    def __init__(self, detail: str, place: str, event: FeedEvent) -> None:
        super().__init__(detail, place)
        self.event = event


def shaped(shape: TypeAdapter[Shape], part: Any, place: str) -> Shape:
    """A part of a body, or a refusal that says where it is not as expected."""
    try:
        return shape.validate_python(part)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        steps = "".join(f"[{s}]" if isinstance(s, int) else f".{s[:100]}" for s in first["loc"])
        cause = "Input should be an object" if first["type"] == "model_type" else first["msg"]
        raise changed_layout(cause.removeprefix("Value error, "), place + steps) from None


def changed_layout(cause: str, place: str) -> InvalidError:
    return InvalidError(f"Not a layout that Cutline can read: {cause}", place)


def quoted(text: str) -> str:
    """A provider's text, fit for a message."""
    return json.dumps(text[:100], ensure_ascii=not text.isprintable())
