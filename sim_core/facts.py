"""What has happened so far. It holds standing values only, so order of arrival cannot matter."""

from dataclasses import dataclass, field
from itertools import repeat
from typing import Literal, Self

import numpy as np

from sim_core import checks
from sim_core.adjustments import NO_ADJUSTMENT, Adjustment, RoundPart
from sim_core.arrays import Floats, Ints
from sim_core.reprs import counted
from sim_core.shot_record import MAX_STROKES as MAX_STROKES
from sim_core.shot_record import NO_SHOTS, Lie, ShotRecord
from sim_core.tournament import HOLES, Tournament

MAX_ROUNDS = 8


@dataclass(frozen=True)
class Exit:
    """A player leaves the tournament other than by the cut."""

    status: Literal["wd", "dq", "dns"]
    round: int | None = None  # the first round that he does not complete; None: read his card
    at: float | None = field(default=None, compare=False)  # when, in Unix seconds

    def __post_init__(self) -> None:
        checks.one_of("an exit's status", self.status, ("wd", "dq", "dns"))
        if self.round is not None:
            checks.whole("an exit's round", self.round, 1)


@dataclass(frozen=True)
class Wind:
    """The wind at one moment, observed or forecast."""

    time: float  # Unix seconds
    mph: float
    course: str | None = None  # None: every course

    def __post_init__(self) -> None:
        checks.number("the wind's time", self.time)
        checks.number("the wind's mph", self.mph, 0, 100)


@dataclass
class Facts:
    """Arrays are indexed by player (in the tournament's order), round - 1 and hole - 1."""

    strokes: Ints  # 0 where not played
    at: Floats  # when each score was made, in Unix seconds; NaN where unknown
    round_strokes: Ints  # a finished round's total, 0 where not given; 18 holes outrank it
    categories: Floats  # a finished round's four strokes gained against the field; else NaN
    exits: dict[str, Exit] = field(default_factory=dict)
    status: Literal["suspended", "cancelled", "final"] | None = None
    winner_id: str | None = None
    official_cut: frozenset[str] | None = None  # those who made the (first) cut
    playoff: dict[tuple[str, int], int] = field(default_factory=dict)  # (id, nth hole): strokes
    # (id, round): (holes played, score to par), for a card whose holes are not all known
    running_totals: dict[tuple[str, int], tuple[int, int]] = field(default_factory=dict)
    wind: tuple[Wind, ...] = ()
    decimal_odds: dict[str, float] = field(default_factory=dict)  # pre-event outright prices
    shots: dict[str, ShotRecord] = field(default_factory=dict)  # by player id
    skill_adjustments: dict[str, Adjustment] = field(default_factory=dict)  # up is better
    round_adjustments: dict[RoundPart, Adjustment] = field(default_factory=dict)  # up is harder
    # (id, round, hole): a what-if gave its shots, so they count however far ahead of him they are
    supposed_shots: frozenset[tuple[str, int, int]] = frozenset()

    @classmethod
    def empty(cls, tournament: Tournament) -> Self:
        cards = (len(tournament.players), tournament.rounds)
        return cls(
            strokes=np.zeros((*cards, HOLES), np.int16),
            at=np.full((*cards, HOLES), np.nan),
            round_strokes=np.zeros(cards, np.int16),
            categories=np.full((*cards, 4), np.nan),
        )

    def set_shot(
        self,
        player_id: str,
        number: int,
        hole: int,
        strokes: int,
        lie: Lie | None,
        yards: float | None = None,
    ) -> None:
        """Say where his ball lay after that many strokes. No `lie` takes the shot back."""
        record = self.shots.get(player_id, NO_SHOTS)
        self.shots[player_id] = record = record.with_shot(number, hole, strokes, lie, yards)
        if not record.holes:
            del self.shots[player_id]

    def records(self, tournament: Tournament) -> list[ShotRecord]:
        """Each player's shots, in the tournament's order."""
        return list(map(self.shots.get, tournament.player_index, repeat(NO_SHOTS)))

    def skill_adjustment(self, player_id: str) -> float:
        return self.skill_adjustments.get(player_id, NO_ADJUSTMENT).strokes

    def __repr__(self) -> str:
        counts = {
            "hole score": int(np.count_nonzero(self.strokes)),
            "round total": int(np.count_nonzero(self.round_strokes)),
            "running total": len(self.running_totals),
            "playoff score": len(self.playoff),
            "shot": sum(len(each) for one in self.shots.values() for each in one.holes.values()),
            "exit": len(self.exits),
            "wind reading": len(self.wind),
            "price": len(self.decimal_odds),
            "adjustment": len(self.skill_adjustments) + len(self.round_adjustments),
        }
        parts = [counted(count, noun) for noun, count in counts.items() if count]
        parts += [self.status] if self.status else []
        return f"<Facts: {', '.join(parts) or 'no scores'}>"

    def check(self, tournament: Tournament) -> None:
        """Refuse what cannot be forecast. Facts are filled in place, so each forecast asks.

        A fact about a player or round that the tournament no longer has is set aside, not refused.
        """
        if not tournament.players:
            raise ValueError("players is empty: a forecast needs a field")
        checks.whole("rounds", tournament.rounds, 1, MAX_ROUNDS)
        cards = (len(tournament.players), tournament.rounds)
        _check_strokes("strokes", self.strokes, (*cards, HOLES), MAX_STROKES)
        _check_strokes("round_strokes", self.round_strokes, cards, HOLES * MAX_STROKES)
        _check_floats("at", self.at, (*cards, HOLES))
        _check_floats("categories", self.categories, (*cards, 4))
        checks.one_of("status", self.status, (None, "suspended", "cancelled", "final"))
        if isinstance(self.official_cut, str):
            raise ValueError(f"official_cut must be a set of ids, not {self.official_cut!r}")
        for player_id, leaving in self.exits.items():
            if not isinstance(leaving, Exit):
                raise ValueError(f"exits[{player_id!r}] must be an Exit, not {leaving!r}")
        for player_id, odds in self.decimal_odds.items():
            checks.number(f"decimal_odds[{player_id!r}]", odds, 1)
        for part in self.round_adjustments:
            checks.whole(f"the round of {part}", part.round, 1)
            checks.one_of(f"the wave of {part}", part.wave, (None, "early", "late"))
        for key, strokes in self.playoff.items():
            checks.whole(f"the hole of playoff[{key}]", key[1], 1)
            checks.whole(f"playoff[{key}]", strokes, 0, MAX_STROKES)
        # A feed gives a total for every card, but few of them differ.
        totals = self.running_totals
        for number, key in {key[1]: key for key in totals}.items():
            checks.whole(f"the round of running_totals[{key}]", number, 1)
        for (thru, to_par), key in dict(
            zip(map(tuple, totals.values()), totals, strict=True)
        ).items():
            name = f"running_totals[{key}]"
            checks.whole(f"the holes played of {name}", thru, 0, HOLES)
            checks.whole(f"the score of {name}", to_par, -HOLES * MAX_STROKES, HOLES * MAX_STROKES)


def _check_strokes(name: str, strokes: Ints, shape: tuple[int, ...], most: int) -> None:
    _check_shape(name, strokes, shape)
    if strokes.dtype.kind not in "iu":
        raise ValueError(f"{name} must hold integers, with 0 for none, not {strokes.dtype}")
    if strokes.min() < 0 or strokes.max() > most:
        place = np.argwhere((strokes < 0) | (strokes > most))[0].tolist()
        checks.whole(f"{name}{place}", int(strokes[*place]), 0, most)


def _check_floats(name: str, values: Floats, shape: tuple[int, ...]) -> None:
    _check_shape(name, values, shape)
    if values.dtype.kind not in "fiu" or np.isinf(values).any():
        raise ValueError(f"{name} must hold finite numbers, with NaN for unknown")


def _check_shape(name: str, array: object, shape: tuple[int, ...]) -> None:
    found = array.shape if isinstance(array, np.ndarray) else f"a {type(array).__name__}"
    if found != shape:
        raise ValueError(
            f"{name} must be an array of shape {shape} for this tournament, not {found}"
        )
