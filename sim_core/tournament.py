"""What is known before play: the field, the courses and the rules."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from sim_core.arrays import Floats, Ints

HOLES = 18

Scoring = Literal["stroke", "stableford"]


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


@dataclass(frozen=True)
class Player:
    id: str
    skill: Skill
    starting_strokes: int = 0  # to par: -10 starts ten ahead


@dataclass(frozen=True)
class CourseRecord:
    """How a course played in past years, for a player of skill 0."""

    years: float  # how many past events stand behind it, older ones discounted
    to_par: tuple[float, ...]  # each hole's mean score
    outcomes: tuple[tuple[float, ...], ...]  # each hole's count of each of `holes.OUTCOMES`


@dataclass(frozen=True)
class Course:
    id: str
    pars: tuple[int, ...]
    yards: tuple[float | None, ...] = (None,) * HOLES
    record: CourseRecord | None = None


@dataclass(frozen=True)
class CutRule:
    """Keep the top `size` and ties, and anyone `within` that many of the lead.

    If more than `second_cut_above` survive, the same rule cuts again a round later.
    """

    after_round: int
    size: int
    within: int | None = None
    second_cut_above: int | None = None


@dataclass(frozen=True)
class TeeTime:
    player_id: str
    round: int
    time: float | None = None  # Unix seconds
    start_hole: int | None = None
    course: str | None = None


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
    cut: CutRule | None = None
    tee_times: tuple[TeeTime, ...] = ()  # those of unknown players or rounds are ignored
    scoring: Scoring = "stroke"
    playoff_aggregate_holes: int = 1  # added up before sudden death; 1 is sudden death at once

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
