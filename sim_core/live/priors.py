"""What is believed of the courses and the players before a ball is struck."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import ndtri

from sim_core.arrays import Bools, Floats, Ints
from sim_core.holes import OUTCOMES, par_group
from sim_core.model import HoleModel, Model, PlayerModel
from sim_core.tournament import HOLES, Course, Tournament

_RECORD_ROUNDS = 4  # behind each past event of a course's record
_WINNING_SCORE_SD = 2.4  # about the field's level: how unsure the mark to beat is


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
    )


def with_odds(
    priors: PlayerPriors,
    tournament: Tournament,
    odds: dict[str, float],
    remaining: Bools,
    model: PlayerModel,
) -> PlayerPriors:
    """The priors, moved towards pre-event prices.

    skill = rating + odds_weight * the share of his holes left * (the prices' skill - rating)
    """
    share_left = remaining.sum((1, 2)) / (tournament.rounds * HOLES)
    gap = market_gap(tournament, odds, priors)
    return replace(priors, skill=priors.skill + model.odds_weight * share_left * gap)


def market_gap(tournament: Tournament, odds: dict[str, float], priors: PlayerPriors) -> Floats:
    """The skill that outright prices imply, less the rating; 0 for players without a price.

    A player wins if he beats a mark that is nearly the same for all, so the probit of his chance
    is linear in his skill. Prices say nothing of the field's level, which the ratings keep.
    """
    gap = np.zeros(len(priors.skill))
    rows = [row for row, player in enumerate(tournament.players) if player.id in odds]
    if len(rows) > 1:
        chance = fair_chances(np.array([odds[tournament.players[row].id] for row in rows]))
        rounds = tournament.rounds
        variance = rounds * (
            priors.holes_variance + priors.day_variance + rounds * priors.skill_variance
        )
        start = np.array([tournament.players[row].starting_strokes for row in rows])
        total = ndtri(chance) * np.sqrt(variance[rows].mean() + _WINNING_SCORE_SD**2) + start
        gap[rows] = total / rounds - priors.skill[rows]
        gap[rows] -= gap[rows].mean()
    return gap


def fair_chances(decimal_odds: Floats) -> Floats:
    """Chances without the bookmaker's margin, which falls hardest on long shots: a power law."""
    implied, power = 1 / decimal_odds, 1.0
    for _ in range(20):  # Newton's method on the sum; a book of less than 100% is left as it is
        chance = implied**power
        power = max(1.0, power - (chance.sum() - 1) / (chance * np.log(implied)).sum())
    return np.clip(implied**power, 1e-6, 1 - 1e-6)
