"""The parameters of the ratings: population-level numbers only, so one set serves any history.

The defaults are rounded estimates from the PGA Tour of 2018-2022, and the fit starts from them.
"""

import math
from dataclasses import dataclass, field, replace
from typing import Self

from sim_core.tournament import Skill
from sim_core.tours import MAIN_TOUR

YEAR = 365.25
SKILL_RANGE = (-5.0, 3.0)  # variances are not extrapolated beyond it

PARTS = (
    "field_strength",
    "waves",
    "pressure",
    "newcomer_prior",
    "sequence",
    "timing",
    "filter",
    "shrinkage",
    "layoff",
    "hole_scores",
    "categories",
    "hole_outs",
    "ranking",
    "driving_from_holes",
    "hole_fit",
    "course_fit",
    "course_history",
    "player_variance",
    "course_variance",
)

Weights = dict[str, float]


@dataclass(frozen=True)
class Filter:
    """Variances of the state-space model, in strokes a round, squared."""

    newcomer_variance: float = 3.3
    drift_variance: float = 0.19  # of lasting skill, a year
    form_variance: float = 0.21
    form_days: float = 18.0  # form fades by a factor of e in this time
    week_variance: float = 0.1
    round_variance: float = 7.2


@dataclass(frozen=True)
class Weighting:
    """An exponentially weighted average, shrunk by `prior_rounds` rounds at its prior mean."""

    half_life: float
    prior_rounds: float


def _traits() -> dict[str, Weighting]:
    return {
        "sg_ott": Weighting(290.0, 4.0),
        "sg_app": Weighting(610.0, 10.0),
        "sg_arg": Weighting(1450.0, 26.0),
        "sg_putt": Weighting(610.0, 28.0),
        "driving_dist": Weighting(130.0, 0.1),
        "driving_acc": Weighting(290.0, 4.7),
        "par_3": Weighting(1600.0, 290.0),
        "par_5": Weighting(3100.0, 280.0),
        "long": Weighting(1600.0, 580.0),
        "hard": Weighting(1500.0, 1100.0),
        "hole_total": Weighting(640.0, 2.0),
        "hole_spread": Weighting(2400.0, 27.0),
    }


def _driving_from_holes() -> dict[str, Weights]:
    clues = ("par_3", "par_5", "long", "hole_total", "hole_spread")
    return {
        "driving_dist": dict(zip(clues, (-80.0, 120.0, 240.0, 4.1, 6.7), strict=True)),
        "driving_acc": dict(zip(clues, (-0.13, -0.97, -0.24, 0.005, -0.05), strict=True)),
    }


def _weights() -> dict[str, Weights]:
    return {
        "timing": {"time_weighted": -0.05},
        "filter": {"filtered": 1.2},
        "shrinkage": {
            "returning": 0.04,
            "thin_returning": 0.68,
            "proven": -0.06,
            "thin_proven": -0.71,
            "outclassed": 0.4,
        },
        "layoff": {"weeks_off": -0.19, "recent_starts": 0.16},
        "hole_scores": {"hole_total": 0.08, "blow_ups": 0.25, "birdies": -0.2, "par_5": 0.7},
        "categories": {
            "sg_ott": 0.33,
            "sg_app": 0.03,
            "sg_arg": -0.18,
            "sg_putt": -0.34,
            "sg_total": 0.04,
            "lasting_sg_ott": -0.19,
            "lasting_sg_app": -0.14,
            "lasting_sg_arg": 0.2,
            "lasting_sg_putt": 0.28,
        },
        "hole_outs": {"hole_outs": -1.0},  # Data Golf's figure: the PGA data counts none
        "ranking": {
            "log_rank": -0.03,
            "skill": -0.04,
            "thin": -0.1,
            "thin_log_rank": -0.73,
            "thin_skill": -0.76,
            "thin_unranked": 0.66,
            "thin_low_rank": -0.1,
            "thin_unranked_depth": -0.22,
            "thin_deep_rank": -0.8,  # an assumption: the PGA data's lists end at 1,000
            "thin_lapsed_skill": -0.55,
            "seldom_seen": 0.35,
            "thin_below_peak": 0.55,
            "seldom_below_peak": 0.25,
        },
        "hole_fit": {"par_5": 1.0, "long_for_power": 0.01},
    }


def _round_variance() -> dict[str, Weights]:
    return {
        "usual": {"level": 1.97},
        "player_variance": {
            "skill": -0.04,
            "round_spread": 0.2,
            "hole_spread": 0.1,
            "driving_dist": 0.005,
        },
        "course_variance": {"round_spread": 0.45, "hole_spread": 1.1},
    }


def _mean_variance() -> Weights:
    return {
        "level": -0.39,
        "log_variance": 0.56,
        "weakness": -0.36,
        "thin_ranked": -0.22,
        "thin_lapsed": -0.7,
    }


def _course_fit_sd() -> Weights:
    return {
        "driving_dist": 0.03,
        "driving_acc": 0.055,
        "sg_arg": 0.02,
        "power": 0.075,
        "thin": 0.07,
    }


@dataclass(frozen=True)
class RatingModel:
    """See docs/model/ratings.md. A term that has no weight here counts for nothing."""

    wave_variance: float = 0.1
    pressure: float = 0.045  # strokes lost in a weekend round for each stroke ahead of its field
    newcomer_means: dict[str, float] = field(default_factory=lambda: {MAIN_TOUR: -2.5})
    newcomer_gap: float = -2.0  # on any other tour, against its average round
    sequence: Weighting = Weighting(32.0, 2.7)  # half-life in rounds
    time: Weighting = Weighting(280.0, 1.9)  # this and the traits': half-life in days
    filter: Filter = Filter()
    traits: dict[str, Weighting] = field(default_factory=_traits)
    driving_from_holes: dict[str, Weights] = field(default_factory=_driving_from_holes)
    category_shares: tuple[float, float, float, float] = (0.29, 0.39, 0.15, 0.17)  # of skill
    weights: dict[str, Weights] = field(default_factory=_weights)  # by part, then by term
    ranking_half_life: float = 180.0  # days
    course_fit_sd: Weights = field(default_factory=_course_fit_sd)  # by attribute
    course_history_sd: float = 0.24
    log_round_variance: dict[str, Weights] = field(default_factory=_round_variance)
    log_mean_variance: Weights = field(default_factory=_mean_variance)
    off: tuple[str, ...] = ()  # parts that are switched off; a fit leaves them off

    def without(self, part: str) -> Self:
        """This model with one of `PARTS` switched off."""
        if part not in PARTS:
            raise ValueError(f"the ratings have no part {part!r}: choose from {', '.join(PARTS)}")
        return replace(self, off=tuple(name for name in PARTS if name in (*self.off, part)))

    def uses(self, part: str) -> bool:
        return part not in self.off

    def newcomer(self, tour: str = MAIN_TOUR) -> Skill:
        """The prior for a player of whom nothing is known, not even that he has no ranking."""
        mean = self.newcomer_means.get(tour, self.newcomer_gap) * self.uses("newcomer_prior")
        skill = min(max(mean, SKILL_RANGE[0]), SKILL_RANGE[1])
        terms = {"level": 1.0, "skill": skill, "weakness": min(skill, 0)}
        terms["log_variance"] = math.log(self.filter.newcomer_variance + self.filter.form_variance)

        def variance(*groups: Weights) -> float:
            return math.exp(sum(w * terms.get(t, 0) for group in groups for t, w in group.items()))

        of_mean = variance(self.log_mean_variance)
        of_round = variance(*(w for part, w in self.log_round_variance.items() if self.uses(part)))
        return Skill(mean, math.sqrt(of_round + of_mean), 0.0, math.sqrt(of_mean))
