"""The Bayesian update. Each score is taken as normal about

    hole (week + day) + (conditions + wind + pressure - skill - form on the day) / 18

Given the others, each group of terms has a closed-form posterior; a few sweeps over the three
groups reach the joint one. It is redone from all scores, so a correction leaves no trace.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sim_core import holes
from sim_core.arrays import Bools, Floats
from sim_core.facts import Facts
from sim_core.live import conditions
from sim_core.live.conditions import Knots
from sim_core.live.priors import PlayerPriors, course_prior, market_gap, player_priors
from sim_core.live.schedule import hole_times, wind_strokes
from sim_core.model import Model
from sim_core.rules.cards import Cards
from sim_core.rules.field import Field, strokes_behind
from sim_core.tournament import HOLES, Tournament

_SWEEPS = 3


@dataclass(frozen=True)
class Posterior:
    """Means and variances after the scores so far. A session is one round on one course."""

    # By player, in strokes gained a round.
    skill: Floats
    skill_variance: Floats
    holes_variance: Floats  # of 18 holes, given everything else here
    by_par: Floats
    # By player and round: form on the day, which is `form - form_by_skill * (error in skill)`.
    form: Floats
    form_variance: Floats  # given skill
    form_by_skill: Floats
    # By session and hole, in strokes a hole at skill 0, before conditions.
    hole_to_par: Floats
    hole_variance: Floats
    thresholds: Floats  # of the ordered logit at `hole_to_par`
    # By knot, in strokes a round.
    knots: Knots
    conditions: Floats
    conditions_covariance: Floats
    # By player, round and hole.
    times: Floats
    weather: Floats  # conditions and wind, in strokes a round


class Nested(NamedTuple):
    week: Floats
    week_variance: Floats
    day: Floats
    day_variance: Floats  # given the week's
    day_trust: Floats  # the share of a day's surprise that is put down to the day


def update(
    tournament: Tournament, facts: Facts, cards: Cards, field: Field, model: Model
) -> Posterior:
    players = player_priors(tournament, model)
    courses = [course_prior(course, model) for course in tournament.courses]
    times = hole_times(tournament, facts, cards)
    wind = wind_strokes(tournament, facts.wind, cards, times, model.conditions)
    knots = conditions.place_knots(cards.course, times, cards.played | field.remaining)
    level_variance = np.array([course.level_variance for course in courses])
    level, covariance = conditions.prior(knots, level_variance, model.conditions)

    share_left = field.remaining.sum((1, 2)) / (tournament.rounds * HOLES)
    market = market_gap(tournament, facts.decimal_odds, players)
    skill = players.skill + model.players.odds_weight * share_left * market

    # Everything below is in strokes a round, so one hole's surprise is multiplied by 18.
    prior_to_par = np.array([course.to_par for course in courses])
    expected = prior_to_par[cards.course]
    outcome = holes.outcome_index(facts.strokes - cards.par)
    by_hole = cards.posted & ~cards.total_only[..., None]
    by_total = cards.to_par - (expected * cards.played).sum(-1)
    by_total *= HOLES / np.maximum(cards.played.sum(-1), 1)
    surprise = np.where(by_hole, HOLES * (holes.OUTCOMES[outcome] - expected), by_total[..., None])
    pressure = model.players.pressure(tournament.rounds)
    pressure = pressure * model.players.nearness(strokes_behind(cards, field))
    surprise += (skill[:, None] - pressure)[..., None] - wind - knots.at_holes(level)
    precision = cards.played / (HOLES * players.holes_variance[:, None, None])
    covariance = conditions.posterior_covariance(knots, covariance, precision)

    grid = (len(courses), HOLES, tournament.rounds)
    cell = np.ravel_multi_index(
        (cards.course[..., None], np.arange(HOLES), np.arange(tournament.rounds)[:, None]), grid
    )

    def by_cell(values: Floats) -> Floats:
        sums = np.bincount(cell.ravel(), values.ravel(), np.prod(grid))
        return np.asarray(sums, float).reshape(grid)

    hole_precision = precision * by_hole
    cell_precision, card_precision = by_cell(hole_precision), precision.sum(-1)
    week_variance = HOLES**2 * np.array([course.hole_variance for course in courses])
    day_variance = np.array(HOLES**2 * model.holes.day_variance)
    of_holes = of_players = np.zeros_like(surprise)
    for _ in range(_SWEEPS):
        weighted = precision * (surprise - of_holes + of_players)
        shift = covariance @ knots.gather(weighted * (1 - knots.share), weighted * knots.share)
        rest = surprise - knots.at_holes(shift)
        hole = nested(
            by_cell(hole_precision * (rest + of_players)),
            cell_precision,
            week_variance,
            day_variance,
        )
        # Holes are measured against their course, whose level is in the conditions.
        hole_shift = hole.week[..., None] + hole.day
        hole_shift -= hole_shift.mean(1, keepdims=True)
        of_holes = hole_shift.ravel()[cell] * by_hole
        player = nested(
            (precision * (of_holes - rest)).sum(-1),
            card_precision,
            players.skill_variance,
            players.day_variance[:, None],
        )
        of_players = (player.week[:, None] + player.day)[..., None]

    spread = _live_spread(hole_precision * (rest - of_holes) ** 2, by_hole, model)
    hole_variance = (1 - hole.day_trust) ** 2 * hole.week_variance[..., None] + hole.day_variance
    hole_to_par = prior_to_par[knots.course] + hole_shift[knots.course, :, knots.round] / HOLES
    counts = np.array([course.counts for course in courses])
    seen = (cell // tournament.rounds * len(holes.OUTCOMES) + outcome)[by_hole]
    counts = counts + np.bincount(seen, minlength=counts.size).reshape(counts.shape)
    shapes = holes.shaped(model.holes, np.array([c.pars for c in tournament.courses]), counts)
    categories = category_surprises(tournament, facts, players) @ model.players.category_weights
    return Posterior(
        skill=skill + player.week + categories,
        skill_variance=player.week_variance,
        holes_variance=players.holes_variance * spread,
        by_par=players.by_par,
        form=player.day,
        form_variance=player.day_variance,
        form_by_skill=player.day_trust,
        hole_to_par=hole_to_par,
        hole_variance=hole_variance[knots.course, :, knots.round] / HOLES**2,
        thresholds=holes.at_mean(shapes[knots.course], hole_to_par),
        knots=knots,
        conditions=level + shift,
        conditions_covariance=covariance,
        times=times,
        weather=knots.at_holes(level + shift) + wind,
    )


def nested(
    weighted_sum: Floats, precision: Floats, week_variance: Floats, day_variance: Floats
) -> Nested:
    """The posterior of an effect that lasts the week plus one for each day (the last axis)."""
    kept = 1 / (1 + day_variance * precision)
    variance = week_variance / (1 + week_variance * (kept * precision).sum(-1))
    week = variance * (kept * weighted_sum).sum(-1)
    day = day_variance * kept * (weighted_sum - precision * week[..., None])
    return Nested(week, variance, day, day_variance * kept, 1 - kept)


def _live_spread(squared_errors: Floats, by_hole: Bools, model: Model) -> float:
    """The variance of this week's holes over the expected one, shrunk to 1."""
    prior = model.holes.spread_prior_holes
    if prior is None:
        return 1.0
    return float((squared_errors.sum() + prior) / (by_hole.sum() + prior))


def category_surprises(tournament: Tournament, facts: Facts, players: PlayerPriors) -> Floats:
    """By player and category: the week's strokes gained beyond those expected of him."""
    known = np.isfinite(facts.categories).all(-1, keepdims=True)
    if not known.any():
        return np.zeros((len(players.skill), 4))
    expected = np.array([p.skill.categories or (p.skill.mean / 4,) * 4 for p in tournament.players])
    surprise = np.where(known, facts.categories - expected[:, None], 0)
    surprise -= known * surprise.sum(0) / np.maximum(known.sum(0), 1)
    summed: Floats = surprise.sum(1) / np.sqrt(np.maximum(known.sum(1), 1))
    return summed
