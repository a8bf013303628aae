"""The Bayesian update. Each score is taken as normal about

    hole (week + day) + (conditions + wind + pressure - skill - form on the day) / 18

It is redone from all scores, so a correction leaves no trace. See docs/model/forecast.md.
"""

from dataclasses import dataclass, replace

import numpy as np

from sim_core import holes
from sim_core.arrays import Floats, Ints
from sim_core.facts import Facts
from sim_core.live import conditions
from sim_core.live.adjustments import adjusted
from sim_core.live.conditions import Knots
from sim_core.live.effects import Effects, sweep
from sim_core.live.odds import with_odds
from sim_core.live.priors import CoursePrior, course_prior, player_priors
from sim_core.live.schedule import hole_times, wind_strokes
from sim_core.live.strokes_gained import round_gains
from sim_core.live.surprises import (
    Surprises,
    category_surprises,
    pressure_strokes,
    score_surprises,
)
from sim_core.live.volatility import Errors
from sim_core.model import HoleModel, Model
from sim_core.reprs import short_repr
from sim_core.rules.cards import Cards
from sim_core.rules.field import Field
from sim_core.tournament import HOLES, Tournament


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
    conditions_errors: Errors
    # By player, round and hole.
    times: Floats
    weather: Floats  # conditions, wind and a round's adjustments, in strokes a round

    __repr__ = short_repr


def update(
    tournament: Tournament, facts: Facts, cards: Cards, field: Field, model: Model
) -> Posterior:
    # Priors
    players = player_priors(tournament, model)
    players = with_odds(players, tournament, facts.decimal_odds, field.remaining, model.players)
    courses = [course_prior(course, model) for course in tournament.courses]
    to_par = np.array([course.to_par for course in courses])

    # Times, wind and pressure
    times = hole_times(tournament, facts, cards, field.begun)
    wind = wind_strokes(tournament, facts.wind, cards, times, model.conditions)
    pressure = pressure_strokes(cards, field, model.players)
    knots = conditions.place_knots(cards.course, times, cards.played | field.remaining)
    level_variance = np.array([course.level_variance for course in courses])
    usual = conditions.prior(knots, level_variance, model.conditions)

    # Adjustments, after the odds, which would otherwise win some back
    known, adjusted_cards = wind, None
    if trader := adjusted(tournament, facts, cards, field):
        players = replace(players, skill=players.skill + trader.skill)
        wind = wind + trader.harder
        # A hole that was played before he was marked down was that much easier for him.
        known = wind + (trader.skill[:, None, None] - trader.skill_by_hole)
        adjusted_cards = trader.skill_by_hole.mean(-1)

    # Surprises, and the conditions, holes and skill that explain them
    surprises = score_surprises(
        facts, cards, to_par, players, pressure, known, knots.at_holes(usual.mean)
    )
    effects = sweep(surprises, knots, usual, cards.course, courses, players, model)
    hole_to_par, hole_variance = _hole_difficulty(to_par, effects, knots)

    # Categories, spread and shape
    gained = replace(facts, categories=round_gains(tournament, facts, cards, field, model))
    by_category = category_surprises(tournament, gained, players, adjusted_cards)
    categories = by_category @ model.players.category_weights
    spread = _spread(surprises, effects.errors, model.holes)
    shapes = _shapes(tournament, courses, cards.course, surprises, model.holes)
    return Posterior(
        skill=players.skill + effects.players.week + categories,
        skill_variance=effects.players.week_variance,
        holes_variance=players.holes_variance * spread,
        by_par=players.by_par,
        form=effects.players.day,
        form_variance=effects.players.day_variance,
        form_by_skill=effects.players.day_trust,
        hole_to_par=hole_to_par,
        hole_variance=hole_variance,
        thresholds=holes.at_mean(shapes[knots.course], hole_to_par),
        knots=knots,
        conditions=usual.mean + effects.conditions,
        conditions_errors=effects.conditions_errors,
        times=times,
        weather=knots.at_holes(usual.mean + effects.conditions) + wind,
    )


def _hole_difficulty(prior_to_par: Floats, effects: Effects, knots: Knots) -> tuple[Floats, Floats]:
    """By session and hole, in strokes a hole.

    mean     = prior + hole's effect / 18
    variance = ((1 - day_trust)^2 Var(week) + Var(day | week)) / 18^2
    """
    hole, session = effects.holes, (knots.course, slice(None), knots.round)
    variance = (1 - hole.day_trust) ** 2 * hole.week_variance[..., None] + hole.day_variance
    mean = prior_to_par[knots.course] + effects.hole_shift[session] / HOLES
    return mean, variance[session] / HOLES**2


def _spread(surprises: Surprises, errors: Floats, model: HoleModel) -> float:
    """The variance of this week's n holes over the expected one, shrunk to 1.

    spread = (sum(precision error^2) + spread_prior_holes) / (n + spread_prior_holes)
    """
    prior = model.spread_prior_holes
    if prior is None:
        return 1.0
    squares = surprises.precision * surprises.by_hole * errors**2
    return float((squares.sum() + prior) / (surprises.by_hole.sum() + prior))


def _shapes(
    tournament: Tournament,
    courses: list[CoursePrior],
    course: Ints,
    surprises: Surprises,
    model: HoleModel,
) -> Floats:
    """Thresholds by course and hole, bent by the n of each outcome in past years and this week.

    chance = usual chance * (n + shape_prior_count) / (usual n + shape_prior_count), rescaled
    """
    counts = np.array([each.counts for each in courses])
    hole = course[..., None] * HOLES + np.arange(HOLES)
    seen = (hole * len(holes.OUTCOMES) + surprises.outcome)[surprises.by_hole]
    counts = counts + np.bincount(seen, minlength=counts.size).reshape(counts.shape)
    return holes.shaped(model, np.array([each.pars for each in tournament.courses]), counts)
