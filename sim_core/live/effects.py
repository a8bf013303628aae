"""The three groups of effects that explain the surprises, and their joint posterior.

    surprise = conditions + hole (week + day) - (skill + form on the day) + noise

Each is in strokes a round, and all but the conditions are changes from their prior means. Below, c,
h and s are the three terms, and the other letters are as in `sums.py`.
"""

from typing import NamedTuple

import numpy as np

from sim_core.arrays import Floats
from sim_core.live import conditions
from sim_core.live.conditions import KNOTS, Knots
from sim_core.live.nested import Nested
from sim_core.live.priors import Priors
from sim_core.live.sums import Sums
from sim_core.live.volatility import Errors, Mixture
from sim_core.model import Model
from sim_core.tournament import HOLES

_SWEEPS = 3


class Effects(NamedTuple):
    conditions: Floats  # by knot
    conditions_errors: Errors
    holes: Floats  # by session and hole: week and day, against the course
    holes_variance: Floats
    players: Nested
    skill: Floats  # by player
    form: Floats  # by player and round


def sweep(sums: Sums, knots: Knots, priors: Priors, model: Model) -> Effects:
    """Update each group given the other two, in turn, which converges on the joint means."""
    usual = conditions.prior(knots, priors.level_variance, model.conditions)
    information = _block_diagonal(sums.knot_knot)
    mixture = Mixture.of(usual, information, model.conditions)
    knot_y = sums.knot_y - (information @ usual.mean).reshape(-1, KNOTS)
    holes = _Holes(sums, knots, priors, model)
    skill_variance, day_variance = priors.players.skill_variance, priors.players.day_variance
    players = Nested.of(sums.card_p, skill_variance, day_variance[:, None])

    in_session = 1.0 * (knots.session.ravel() == np.arange(len(knots.course))[:, None])
    card_knot, card_hole = sums.card_knot.reshape(-1, KNOTS), sums.card_hole.reshape(-1, HOLES)
    h, s = np.zeros_like(sums.hole_y), np.zeros_like(sums.card_y)
    for _ in range(_SWEEPS):
        s_by_session = in_session * s.ravel()
        # Conditions, from the sum of p a (y - h + s) beyond their usual mean
        evidence = (knot_y - np.matvec(sums.knot_hole, h) + s_by_session @ card_knot).ravel()
        c = (usual.mean + mixture.mean(evidence)).reshape(-1, KNOTS)
        # Holes, from the sum of p e (y - c + s)
        h = holes.effect(sums.hole_y - np.vecmat(c, sums.knot_hole) + s_by_session @ card_hole)
        # Skill and form, from the sum of p (c + h - y), since a gain is a lower score
        expected = (in_session * (c @ card_knot.T + h @ card_hole.T)).sum(0)
        gained = expected.reshape(s.shape) - sums.card_y
        s = players.effect(gained)
    skill = players.week(gained)
    errors = mixture.errors(evidence)
    return Effects(c.ravel(), errors, h, holes.variance(), players, skill, s - skill[:, None])


class _Holes:
    """Arrays come and go by session and hole. Inside they are by course, hole and round."""

    def __init__(self, sums: Sums, knots: Knots, priors: Priors, model: Model) -> None:
        self._grid = *priors.to_par.shape, knots.session.shape[1]
        self._sessions = knots.course, slice(None), knots.round
        precision = self._by_course(sums.knot_hole.sum(1))
        variances = HOLES**2 * priors.hole_variance, HOLES**2 * model.holes.day_variance
        self._nested = Nested.of(precision, *variances)

    def effect(self, weighted_sum: Floats) -> Floats:
        """A course's own level is in the conditions, so

        h = week + day - the mean of that over the course's 18 holes
        """
        effect = self._nested.effect(self._by_course(weighted_sum))[self._sessions]
        centred: Floats = effect - effect.sum(1, keepdims=True) / HOLES
        return centred

    def variance(self) -> Floats:
        """(1 - day_trust)^2 Var(week) + Var(day | week)"""
        hole = self._nested
        return (hole.kept**2 * hole.week_variance[..., None] + hole.day_variance)[self._sessions]

    def _by_course(self, values: Floats) -> Floats:
        grid = np.zeros(self._grid)
        grid[self._sessions] = values
        return grid


def _block_diagonal(blocks: Floats) -> Floats:
    count, size, _ = blocks.shape
    whole = np.eye(count)[:, None, :, None] * blocks[:, :, None]
    return whole.reshape(count * size, count * size)
