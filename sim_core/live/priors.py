"""What is believed of the courses and the players before a ball is struck."""

from dataclasses import dataclass

import numpy as np

from sim_core.arrays import Floats, Ints
from sim_core.holes import OUTCOMES, par_group
from sim_core.model import HoleModel, Model, PlayerModel
from sim_core.tournament import HOLES, Course, Tournament

_RECORD_ROUNDS = 4  # behind each past event of a course's record


@dataclass(frozen=True)
class CoursePrior:
    to_par: Floats  # of each hole, at skill 0
    hole_variance: Floats  # of each hole about the course's level, for the whole week
    level_variance: float  # of the course's level this week, in strokes a round
    counts: Floats  # past outcomes of each hole


@dataclass(frozen=True)
class PlayerPriors:
    """Arrays by player, in strokes a round. The three variances add up to his sd squared."""

    skill: Floats
    skill_variance: Floats
    day_variance: Floats
    holes_variance: Floats  # of 18 holes, given his skill and his day
    by_par: Floats
    categories: Floats  # his expected gain in each


@dataclass(frozen=True)
class Priors:
    """A tournament's. The arrays are by course, and are those of each `CoursePrior`."""

    players: PlayerPriors
    to_par: Floats
    hole_variance: Floats
    level_variance: Floats
    counts: Floats
    usual_to_par: Floats  # from par and length alone


def event_priors(tournament: Tournament, model: Model) -> Priors:
    return tournament.derived(_event_priors, model)


def _event_priors(tournament: Tournament, model: Model) -> Priors:
    courses = [course_prior(course, model) for course in tournament.courses]
    return Priors(
        players=player_priors(tournament, model),
        to_par=np.array([course.to_par for course in courses]),
        hole_variance=np.array([course.hole_variance for course in courses]),
        level_variance=np.array([course.level_variance for course in courses]),
        counts=np.array([course.counts for course in courses]),
        usual_to_par=usual_to_par(model.holes, tournament.pars, tournament.yards),
    )


def usual_to_par(model: HoleModel, pars: Ints, yards: Floats) -> Floats:
    """The mean score from par and length alone; `yards` is NaN where unknown."""
    group = par_group(pars)
    extra = np.nan_to_num(yards - np.take(model.usual_yards, group)).clip(-200, 200)
    usual: Floats = np.take(model.to_par, group) + np.take(model.per_100_yards, group) * extra / 100
    return usual


def course_prior(course: Course, model: Model) -> CoursePrior:
    """Par and length, moved towards the course's record as far as its years deserve."""
    holes, conditions = model.holes, model.conditions
    yards = np.array(course.yards, float)
    to_par = usual_to_par(holes, np.array(course.pars), yards)
    hole_lasting = holes.lasting_variance + holes.unknown_length_variance * np.isnan(yards)
    level_lasting = conditions.lasting_variance
    counts = np.zeros((HOLES, len(OUTCOMES)))
    if course.record and holes.record_decay:
        hole_noise = holes.week_variance + holes.day_variance / _RECORD_ROUNDS
        level_noise = conditions.week_variance + conditions.day_variance / _RECORD_ROUNDS
        hole_trust = hole_lasting / (hole_lasting + hole_noise / course.record.years + 1e-12)
        level_trust = level_lasting / (level_lasting + level_noise / course.record.years)
        gap = np.array(course.record.to_par) - to_par
        to_par = to_par + level_trust * gap.mean() + hole_trust * (gap - gap.mean())
        hole_lasting = hole_lasting * (1 - hole_trust)
        level_lasting *= 1 - level_trust
        counts = np.array(course.record.outcomes)
    return CoursePrior(
        to_par, hole_lasting + holes.week_variance, level_lasting + conditions.week_variance, counts
    )


def sample_uncertainty(model: PlayerModel, rounds: Floats, sd: Floats) -> Floats:
    """The variance of this week's skill about a rating that states only its sample."""
    return model.week_variance + 1 / (1 / model.newcomer_variance + rounds / sd**2)


def player_priors(tournament: Tournament, model: Model) -> PlayerPriors:
    skills = [player.skill for player in tournament.players]
    mean, sd, rounds, mean_sd = np.array(
        [(s.mean, s.sd, s.rounds, s.mean_sd) for s in skills], float
    ).T
    players = model.players
    from_sample = sample_uncertainty(players, rounds, sd)
    uncertainty = players.uncertainty_scale * np.where(np.isnan(mean_sd), from_sample, mean_sd**2)
    # The holes keep most of a round's variance, however small a spread is given.
    skill_variance = np.minimum(uncertainty, 0.4 * sd**2)
    day_variance = np.minimum(players.day_variance, 0.1 * sd**2)
    return PlayerPriors(
        skill=mean,
        skill_variance=skill_variance,
        day_variance=day_variance,
        holes_variance=sd**2 - skill_variance - day_variance,
        by_par=np.array([s.by_par for s in skills]),
        categories=np.array([s.categories or (s.mean / 4,) * 4 for s in skills]),
    )
