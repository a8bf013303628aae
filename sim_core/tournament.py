"""What is known before play: the field, the courses and the rules."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Concatenate, Literal, NamedTuple, ParamSpec, Self, TypeVar, get_args

import numpy as np

from sim_core import checks
from sim_core.arrays import Bools, Floats, Ints
from sim_core.reprs import counted, short_repr

HOLES = 18

_MOST_GAIN = 1000  # wide enough for the rating of any scores that a history can hold
_MOST_START = 200
_YARDS = (1, 1200)
_OUTCOMES = 7  # the length of `holes.OUTCOMES`

Scoring = Literal["stroke", "stableford"]

_Arguments = ParamSpec("_Arguments")
_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Skill:
    """A player's pre-tournament distribution, in strokes gained per round: higher is better."""

    mean: float
    sd: float  # of one round's score about `mean`, the error in `mean` included
    rounds: float  # the sample behind `mean`
    mean_sd: float | None = None  # the uncertainty of this week's `mean`; None: from `rounds`
    by_par: tuple[float, float, float] = (0.0, 0.0, 0.0)  # extra gain per par 3, par 4 and par 5
    # Expected gain off the tee, on approach, around the green and putting, where known.
    categories: tuple[float, float, float, float] | None = None

    def __post_init__(self) -> None:
        checks.number("a skill's mean", self.mean, -_MOST_GAIN, _MOST_GAIN)
        checks.positive("a skill's sd", self.sd)
        checks.number("a skill's rounds", self.rounds, 0)
        if not checks.is_unknown(self.mean_sd):
            checks.number("a skill's mean_sd", self.mean_sd, 0)
        checks.numbers("a skill's by_par", self.by_par, 3, -_MOST_GAIN, _MOST_GAIN)
        if self.categories is not None:
            checks.numbers("a skill's categories", self.categories, 4, -_MOST_GAIN, _MOST_GAIN)


@dataclass(frozen=True)
class Player:
    id: str
    skill: Skill
    starting_strokes: int = 0  # to par: -10 starts ten ahead

    def __post_init__(self) -> None:
        if not isinstance(self.skill, Skill):
            raise ValueError(f"the skill of {self.id!r} must be a Skill, not {self.skill!r}")
        name = f"the starting_strokes of {self.id!r}"
        checks.whole(name, self.starting_strokes, -_MOST_START, _MOST_START)


@dataclass(frozen=True)
class CourseRecord:
    """How a course played in past years, for a player of skill 0."""

    years: float  # how many past events stand behind it, older ones discounted
    to_par: tuple[float, ...]  # each hole's mean score
    outcomes: tuple[tuple[float, ...], ...]  # each hole's count of each of `holes.OUTCOMES`

    __repr__ = short_repr

    def __post_init__(self) -> None:
        checks.positive("a record's years", self.years)
        checks.numbers("a record's to_par", self.to_par, HOLES)
        checks.length("a record's outcomes", self.outcomes, HOLES)
        for counts in self.outcomes:
            checks.numbers("a hole's outcomes", counts, _OUTCOMES, 0)


@dataclass(frozen=True)
class Course:
    id: str
    pars: tuple[int, ...]
    yards: tuple[float | None, ...] = (None,) * HOLES
    record: CourseRecord | None = None

    def __post_init__(self) -> None:
        checks.length(f"the pars of {self.id!r}", self.pars, HOLES)
        checks.length(f"the yards of {self.id!r}", self.yards, HOLES)
        for hole, (par, yards) in enumerate(zip(self.pars, self.yards, strict=True), 1):
            checks.whole(f"the par of hole {hole} of {self.id!r}", par, 3, 6)
            if not checks.is_unknown(yards):
                checks.number(f"the yards of hole {hole} of {self.id!r}", yards, *_YARDS)


@dataclass(frozen=True)
class CutRule:
    """Keep the top `size` and ties, and anyone `within` that many of the lead.

    If more than `second_cut_above` survive, the same rule cuts again a round later.
    """

    after_round: int
    size: int
    within: int | None = None
    second_cut_above: int | None = None

    def __post_init__(self) -> None:
        checks.whole("a cut's after_round", self.after_round, 1)
        checks.whole("a cut's size", self.size, 1)
        if self.within is not None:
            checks.whole("a cut's within", self.within, 0)
        if self.second_cut_above is not None:
            checks.whole("a cut's second_cut_above", self.second_cut_above, 1)


@dataclass(frozen=True)
class TeeTime:
    player_id: str
    round: int
    time: float | None = None  # Unix seconds
    start_hole: int | None = None
    course: str | None = None

    def __post_init__(self) -> None:
        checks.whole("a tee time's round", self.round, 1)
        if not checks.is_unknown(self.time):
            checks.number("a tee time's time, in Unix seconds,", self.time)
        if self.start_hole is not None:
            checks.whole("a tee time's start_hole", self.start_hole, 1, HOLES)


class TeeSheet(NamedTuple):
    """The tee times by player and round."""

    time: Floats  # NaN where unknown
    start_hole: Ints  # 0 where unknown
    course: Ints  # an index into `Tournament.courses`; the host where unknown


@dataclass(frozen=True)
class Tournament:
    players: tuple[Player, ...]
    courses: tuple[Course, ...]  # the first is the host
    rounds: int = 4
    cut: CutRule | None = None  # one after the last round is no cut
    tee_times: tuple[TeeTime, ...] = ()  # those of unknown players or rounds are ignored
    scoring: Scoring = "stroke"
    playoff_aggregate_holes: int = 1  # added up before sudden death; 1 is sudden death at once

    def __post_init__(self) -> None:
        """A field may be empty until it is forecast: a history can list an event without one."""
        checks.distinct("player id", (player.id for player in self.players))
        checks.distinct("course id", (course.id for course in self.courses))
        if not self.courses:
            raise ValueError("courses is empty: a tournament needs its host")
        checks.whole("rounds", self.rounds, 1)
        checks.one_of("scoring", self.scoring, get_args(Scoring))
        checks.whole("playoff_aggregate_holes", self.playoff_aggregate_holes, 1, HOLES)
        if not isinstance(self.cut, CutRule | None):
            raise ValueError(f"cut must be a CutRule or None, not {self.cut!r}")

    def __repr__(self) -> str:
        cut = f"cut to {self.cut.size} after round {self.cut.after_round}" if self.cut else "no cut"
        return (
            f"<Tournament: {counted(len(self.players), 'player')}, "
            f"{counted(self.rounds, 'round')} of {self.scoring} play "
            f"on {counted(len(self.courses), 'course')}, {cut}>"
        )

    def derived(
        self,
        function: Callable[Concatenate[Self, _Arguments], _Value],
        *arguments: _Arguments.args,
        **named: _Arguments.kwargs,
    ) -> _Value:
        """`function(self, *arguments)`, kept until it is asked for with unequal arguments.

        It is for what no score changes. The arguments and the value must never be changed in place.
        """
        kept = self._derived.get(function)
        if kept is None or kept[0] != (arguments, named):
            value = function(self, *arguments, **named)
            kept = self._derived[function] = (arguments, named), value
        return kept[1]

    @cached_property
    def _derived(self) -> dict[object, tuple[object, Any]]:
        return {}

    @cached_property
    def pars(self) -> Ints:
        """By course and hole."""
        return np.array([course.pars for course in self.courses])

    @cached_property
    def yards(self) -> Floats:
        """By course and hole; NaN where unknown."""
        return np.array([course.yards for course in self.courses], float)

    @cached_property
    def starting_strokes(self) -> Ints:
        return np.array([player.starting_strokes for player in self.players], int)

    def among(self, ids: Iterable[str]) -> Bools:
        """By player: whether his id is one of these."""
        found, index = np.zeros(len(self.players), bool), self.player_index
        found[[index[each] for each in ids if each in index]] = True
        return found

    @cached_property
    def player_index(self) -> dict[str, int]:
        """Each player's row in every array."""
        return {player.id: row for row, player in enumerate(self.players)}

    @cached_property
    def tee_sheet(self) -> TeeSheet:
        shape = (len(self.players), self.rounds)
        sheet = TeeSheet(np.full(shape, np.nan), np.zeros(shape, int), np.zeros(shape, int))
        courses = {None: 0} | {course.id: index for index, course in enumerate(self.courses)}
        for tee in self.tee_times:
            if tee.player_id in self.player_index and 1 <= tee.round <= self.rounds:
                card = self.player_index[tee.player_id], tee.round - 1
                sheet.time[card] = np.nan if tee.time is None else tee.time
                sheet.start_hole[card] = tee.start_hole or 0
                sheet.course[card] = courses.get(tee.course, 0)
        return sheet
