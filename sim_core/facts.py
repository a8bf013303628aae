"""What has happened so far. It holds standing values only, so order of arrival cannot matter."""

from dataclasses import dataclass, field
from typing import Literal, Self

import numpy as np

from sim_core.arrays import Floats, Ints
from sim_core.tournament import HOLES, Tournament

MAX_STROKES = 30  # on one hole; totals then fit the kernel's 16-bit integers
MAX_ROUNDS = 8


@dataclass(frozen=True)
class Exit:
    """A player leaves the tournament other than by the cut."""

    status: Literal["wd", "dq", "dns"]
    round: int | None = None  # the first round that he does not complete; None: read his card


@dataclass(frozen=True)
class Wind:
    """The wind at one moment, observed or forecast."""

    time: float  # Unix seconds
    mph: float
    course: str | None = None  # None: every course


@dataclass
class Facts:
    """Arrays are indexed by player (in the tournament's order), round - 1 and hole - 1."""

    strokes: Ints  # 0 where not played
    at: Floats  # when each score was made, in Unix seconds; NaN where unknown
    round_strokes: Ints  # a finished round's total, 0 where not given; 18 holes outrank it
    categories: Floats  # a finished round's four strokes gained against the field; else NaN
    exits: dict[str, Exit] = field(default_factory=dict)
    status: Literal["suspended", "final"] | None = None
    winner_id: str | None = None
    official_cut: frozenset[str] | None = None  # those who made the (first) cut
    playoff: dict[tuple[str, int], int] = field(default_factory=dict)  # (id, nth hole): strokes
    # (id, round): (holes played, score to par), for a card whose holes are not all known
    running_totals: dict[tuple[str, int], tuple[int, int]] = field(default_factory=dict)
    wind: tuple[Wind, ...] = ()
    decimal_odds: dict[str, float] = field(default_factory=dict)  # pre-event outright prices

    @classmethod
    def empty(cls, tournament: Tournament) -> Self:
        cards = (len(tournament.players), tournament.rounds)
        return cls(
            strokes=np.zeros((*cards, HOLES), np.int16),
            at=np.full((*cards, HOLES), np.nan),
            round_strokes=np.zeros(cards, np.int16),
            categories=np.full((*cards, 4), np.nan),
        )
