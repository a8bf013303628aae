"""The parameters of the ratings: population-level numbers only, so one set serves any history.

The defaults are rounded estimates from the PGA Tour of 2018-2022, and the fit starts from them.
"""

import math
from dataclasses import dataclass, field, replace
from typing import Self

from sim_core.tournament import Skill

YEAR = 365.25
MAIN_TOUR = "pga"  # skill 0 is an average round there

PARTS = (
    "field_strength",
    "waves",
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

    newcomer_variance: float = 3.4
    drift_variance: float = 0.18  # of lasting skill, a year
    form_variance: float = 0.15
    form_days: float = 24.0  # form fades by a factor of e in this time
    week_variance: float = 0.07
    round_variance: float = 7.2


@dataclass(frozen=True)
class Weighting:
    """An exponentially weighted average, shrunk as if `prior_rounds` had been played at par."""

    half_life: float
    prior_rounds: float


def _traits() -> dict[str, Weighting]:
    return {
        "sg_ott": Weighting(365, 4),
        "sg_app": Weighting(730, 16),
        "sg_arg": Weighting(1500, 32),
        "sg_putt": Weighting(730, 32),
        "driving_dist": Weighting(180, 1),
        "driving_acc": Weighting(365, 4),
        "par_3": Weighting(1500, 256),
        "par_5": Weighting(3000, 256),
        "long": Weighting(1500, 512),
        "hard": Weighting(1500, 1024),
        "hole_spread": Weighting(3000, 32),
    }


def _weights() -> dict[str, Weights]:
    return {
        "timing": {"time_weighted": 0.0},
        "filter": {"filtered": 1.0},
        "shrinkage": {},
        "layoff": {"weeks_off": -0.15, "recent_starts": 0.18},
        "hole_scores": {},
        "categories": {"sg_ott": 0.25, "sg_app": 0.05, "sg_arg": -0.05, "sg_putt": -0.35},
        "hole_outs": {"hole_outs": -1.0},  # Data Golf's figure: the PGA data counts none
        "ranking": {"thin": -0.4, "thin_log_rank": -0.8},
        "hole_fit": {},
    }


def _round_variance() -> dict[str, Weights]:
    return {
        "usual": {"level": 1.98},
        "player_variance": {"skill": -0.04, "round_spread": 0.15, "hole_spread": 0.12},
        "course_variance": {"round_spread": 1.0},
    }


def _mean_variance() -> Weights:
    return {"level": -0.1, "log_variance": 1.0}


def _course_fit_sd() -> Weights:
    return {"power": 0.06}


@dataclass(frozen=True)
class RatingModel:
    """See docs/ratings.md. A term that has no weight here counts for nothing."""

    wave_variance: float = 0.1
    newcomer_means: dict[str, float] = field(default_factory=lambda: {MAIN_TOUR: -2.4})
    newcomer_gap: float = -2.0  # on any other tour, against its average round
    sequence: Weighting = Weighting(30, 3)  # half-life in rounds
    time: Weighting = Weighting(180, 3)  # this and the traits': half-life in days
    filter: Filter = Filter()
    traits: dict[str, Weighting] = field(default_factory=_traits)
    category_shares: tuple[float, float, float, float] = (0.27, 0.38, 0.16, 0.19)  # of skill
    weights: dict[str, Weights] = field(default_factory=_weights)  # by part, then by term
    ranking_half_life: float = 300.0  # days
    course_fit_sd: Weights = field(default_factory=_course_fit_sd)  # by attribute
    course_history_sd: float = 0.22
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
        terms = {"level": 1.0, "skill": mean, "weakness": min(mean, 0)}
        terms["log_variance"] = math.log(self.filter.newcomer_variance + self.filter.form_variance)

        def variance(*groups: Weights) -> float:
            return math.exp(sum(w * terms.get(t, 0) for group in groups for t, w in group.items()))

        of_mean = variance(self.log_mean_variance)
        of_round = variance(*(w for part, w in self.log_round_variance.items() if self.uses(part)))
        return Skill(mean, math.sqrt(of_round + of_mean), 0.0, math.sqrt(of_mean))
