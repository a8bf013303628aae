"""Conditions: how hard each course plays through each day, as a Gaussian process.

A session is one round on one course. Its conditions are known at a few knots in time and linear
between them. Nearby times are correlated, so recent scores count most for the next holes.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import cho_solve

from sim_core.arrays import Bools, Floats, Ints
from sim_core.live.schedule import HOUR
from sim_core.model import ConditionsModel
from sim_core.reprs import short_repr

KNOTS = 6
_DAYLIGHT_HOURS = 6.0  # either side of the middle of play; the drift does not run overnight
_JITTER = 1e-6  # keeps the covariance invertible when parts are switched off


@dataclass(frozen=True)
class Knots:
    """Where each hole lies among the knots, which are numbered session by session."""

    course: Ints  # of each session
    round: Ints  # of each session, from 0
    hours: Floats  # by session and knot, from the middle of that round's play
    session: Ints  # by player and round
    left: Ints  # by player, round and hole: the knot at or before it
    share: Floats  # and the weight of the next

    __repr__ = short_repr

    def at_holes(self, values: Floats) -> Floats:
        return values[self.left] + self.share * np.diff(values)[self.left]

    def gather(self, before: Floats, after: Floats) -> Floats:
        """Sum one value of each hole onto the knot before it, and another onto the knot after."""
        left, size = self.left.ravel(), self.hours.size
        sums = np.bincount(left, before.ravel(), size) + np.bincount(left + 1, after.ravel(), size)
        return np.asarray(sums, float)


def place_knots(course: Ints, times: Floats, in_play: Bools) -> Knots:
    """Knots follow the quantiles of each round's holes, so a night's suspension wastes none."""
    rounds = course.shape[1]
    sessions, session = np.unique(np.arange(rounds) + rounds * course, return_inverse=True)
    hours, place = np.empty((rounds, KNOTS)), np.empty_like(times)
    steps = np.arange(KNOTS)
    for number in range(rounds):
        ordered = np.sort(times[:, number][in_play[:, number]])
        if not len(ordered):
            ordered = times[:1, number, 0]
        knots = ordered[(np.linspace(0.02, 0.98, KNOTS) * len(ordered)).astype(int)]
        knots = np.maximum.accumulate(knots - steps * HOUR / 4) + steps * HOUR / 4
        hours[number] = (knots - knots.mean()) / HOUR
        place[:, number] = np.interp(times[:, number], knots, steps)
    left = np.minimum(place.astype(int), KNOTS - 2)
    return Knots(
        course=sessions // rounds,
        round=sessions % rounds,
        hours=hours[sessions % rounds],
        session=session,
        left=session[..., None] * KNOTS + left,
        share=place - left,
    )


def prior(knots: Knots, level_variance: Floats, model: ConditionsModel) -> tuple[Floats, Floats]:
    """The mean and covariance of the knots: a course's level for the week, the day, the hour.

        mean       = by_round + per_hour * hours
        covariance = level_variance, on one course
                   + day_variance + hour_variance * exp(-hours apart / model.hours), in one round

    Between two courses, the second line is multiplied by `day_correlation`.
    """
    course, number = np.repeat(knots.course, KNOTS), np.repeat(knots.round, KNOTS)
    hours = knots.hours.ravel()
    drift = model.per_hour * hours.clip(-_DAYLIGHT_HOURS, _DAYLIGHT_HOURS)
    same_course = course[:, None] == course
    weather = model.day_variance + model.hour_variance * np.exp(
        -abs(hours[:, None] - hours) / model.hours
    )
    weather *= (number[:, None] == number) * np.where(same_course, 1, model.day_correlation)
    covariance = same_course * level_variance[course] + weather + _JITTER * np.eye(len(hours))
    return np.take(model.by_round, number, mode="clip") + drift, covariance


def posterior_covariance(knots: Knots, covariance: Floats, precision: Floats) -> Floats:
    """The knots' covariance once each hole is observed with the given precision."""
    before, after = 1 - knots.share, knots.share
    between = knots.gather(precision * before * after, np.zeros_like(after))[:-1]
    information = np.diag(knots.gather(precision * before**2, precision * after**2))
    information += np.diag(between, 1) + np.diag(between, -1)
    return _inverse(_inverse(covariance) + information)


def _inverse(matrix: Floats) -> Floats:
    inverse: Floats = cho_solve(
        (np.linalg.cholesky(matrix), True), np.eye(len(matrix)), check_finite=False
    )
    return inverse
