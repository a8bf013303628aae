"""What one event's holes say of its conditions, with players and holes integrated out.

Round totals will not do: each averages over four hours, which hides how fast conditions change.
"""

from typing import NamedTuple

import numpy as np
from scipy.linalg import block_diag

from sim_core.arrays import Floats
from sim_core.fit.sample import Sample
from sim_core.live import conditions
from sim_core.live.conditions import Knots
from sim_core.live.nested import Nested
from sim_core.live.priors import CoursePrior, PlayerPriors, course_prior, player_priors
from sim_core.live.schedule import wind_strokes
from sim_core.live.surprises import pressure_strokes, score_surprises
from sim_core.model import Model
from sim_core.tournament import HOLES, Course


class Week(NamedTuple):
    """By knot, as `volatility.Mixture` takes them."""

    courses: tuple[Course, ...]
    knots: Knots
    information: Floats
    evidence: Floats  # with every course expected to play to par


def week_of(sample: Sample, model: Model) -> Week:
    tournament, facts, cards = sample.tournament, sample.facts, sample.situation.cards
    knots, times = sample.situation.posterior.knots, sample.situation.posterior.times
    players = player_priors(tournament, model)
    courses = [course_prior(course, model) for course in tournament.courses]
    surprises = score_surprises(
        cards,
        np.array([course.to_par - course.to_par.mean() for course in courses]),
        players,
        pressure_strokes(cards, sample.situation.field, model.players),
        wind_strokes(tournament, facts.wind, cards, times, model.conditions)
        + knots.at_holes(conditions.usual_mean(knots, model.conditions)),
    )

    # Each score has a column for each knot, for each hole of each session, and for its surprise.
    size, cells = knots.hours.size, len(knots.course) * HOLES
    columns = np.zeros((*times.shape, size + cells + 1))
    cell = size + knots.session[..., None] * HOLES + np.arange(HOLES)
    for column, weight in (knots.left, 1 - knots.share), (knots.left + 1, knots.share):
        np.put_along_axis(columns, column[..., None], weight[..., None], -1)
    np.put_along_axis(columns, cell[..., None], 1, -1)
    columns[..., -1] = surprises.strokes
    products = _without_players(columns, surprises.precision * surprises.by_hole, players)

    of_holes, holes = _hole_covariance(knots, courses, model), slice(size, -1)
    gain = np.eye(cells) + of_holes @ products[holes, holes]
    rest = products[:size] - products[:size, holes] @ np.linalg.solve(
        gain, of_holes @ products[holes]
    )
    return Week(tournament.courses, knots, rest[:, :size], rest[:, -1])


def _without_players(columns: Floats, precision: Floats, players: PlayerPriors) -> Floats:
    """The columns' weighted cross products, less what skill and form on the day explain."""
    weighted, count = columns * precision[..., None], columns.shape[-1]
    sums = np.moveaxis(weighted.sum(2), -1, 0)
    player = Nested.of(precision.sum(-1), players.skill_variance, players.day_variance[:, None])
    explained = sums.reshape(count, -1) @ player.effect(sums).reshape(count, -1).T
    products: Floats = weighted.reshape(-1, count).T @ columns.reshape(-1, count) - explained
    return products


def _hole_covariance(knots: Knots, courses: list[CoursePrior], model: Model) -> Floats:
    """By session and hole, in strokes a round: the week's effect and the day's, each centred."""
    course = np.repeat(knots.course, HOLES)
    hole = np.tile(np.arange(HOLES), len(knots.course))
    of_week = np.array([each.hole_variance for each in courses])[course, hole]
    covariance = (course[:, None] == course) * (hole[:, None] == hole) * of_week
    covariance += model.holes.day_variance * np.eye(len(hole))
    centre = block_diag(*[HOLES * np.eye(HOLES) - 1] * len(knots.course))
    centred: Floats = centre @ covariance @ centre
    return centred
