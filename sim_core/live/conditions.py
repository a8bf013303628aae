"""Conditions: how hard each course plays through each day, as a Gaussian process.

A session is one round on one course. Its conditions are known at a few knots in time and linear
between them. Nearby times are correlated, so recent scores count most for the next holes.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sim_core.arrays import Bools, Floats, Ints
from sim_core.jit import lean_kernel
from sim_core.live.schedule import HOUR
from sim_core.model import ConditionsModel
from sim_core.reprs import short_repr
from sim_core.tournament import HOLES, Tournament

KNOTS = 6
_QUANTILES = np.linspace(0.02, 0.98, KNOTS)
_LEAST_APART = np.arange(KNOTS) * HOUR / 4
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
        return values.take(self.left) + self.share * (values[1:] - values[:-1]).take(self.left)


def place_knots(tournament: Tournament, times: Floats, in_play: Bools) -> Knots:
    """Knots follow the quantiles of each round's holes, so a night's suspension wastes none."""
    course, number, session = tournament.derived(_sessions)
    knots = np.empty((tournament.rounds, KNOTS))
    for index, row in enumerate(knots):
        ordered = times[:, index][in_play[:, index]]
        ordered.sort()
        places = (_QUANTILES * len(ordered)).astype(int)
        row[:] = ordered[places] if len(ordered) else times[0, index, 0]
    knots = np.maximum.accumulate(knots - _LEAST_APART, 1) + _LEAST_APART
    left, share = np.empty(times.shape, int), np.empty(times.shape)
    _place_holes(times, knots, session, left, share)
    hours = (knots - knots.sum(1, keepdims=True) / KNOTS) / HOUR
    return Knots(course, number, hours[number], session, left, share)


def _sessions(tournament: Tournament) -> tuple[Ints, Ints, Ints]:
    """Each session's course and round, and each card's session."""
    rounds, course = tournament.rounds, tournament.tee_sheet.course
    sessions, session = np.unique(np.arange(rounds) + rounds * course, return_inverse=True)
    return sessions // rounds, sessions % rounds, session


@lean_kernel
def _place_holes(times: Floats, knots: Floats, session: Ints, left: Ints, share: Floats) -> None:
    """`knots` is their times, by round. A hole beyond the first or the last counts as on it."""
    for player in range(len(times)):
        for number in range(times.shape[1]):
            for hole in range(HOLES):
                time, knot = times[player, number, hole], 0
                for inner in range(1, KNOTS - 1):
                    knot += time >= knots[number, inner]
                before, after = knots[number, knot], knots[number, knot + 1]
                left[player, number, hole] = session[player, number] * KNOTS + knot
                share[player, number, hole] = min(max((time - before) / (after - before), 0.0), 1.0)


class Prior(NamedTuple):
    """By knot, in strokes a round."""

    mean: Floats
    level: Floats  # the covariance of the courses' levels
    weather: Floats  # and of the days and hours, in a week of usual volatility

    def covariance(self, volatility: Floats | float = 1.0) -> Floats:
        return self.level + volatility * self.weather


def usual_mean(knots: Knots, model: ConditionsModel) -> Floats:
    """mean = by_round + per_hour * hours"""
    drift = model.per_hour * knots.hours.clip(-_DAYLIGHT_HOURS, _DAYLIGHT_HOURS)
    mean: Floats = np.take(model.by_round, knots.round, mode="clip")[:, None] + drift
    return mean.ravel()


def prior(knots: Knots, level_variance: Floats, model: ConditionsModel) -> Prior:
    """A course's level for the week, and the weather of the day and the hour.

        level   = level_variance, on one course
        weather = day_variance * day_persistence ^ rounds apart
                + hour_variance * exp(-hours apart / model.hours), in one round

    Between two courses, the weather is multiplied by `day_correlation`.
    """
    course, number = np.repeat(knots.course, KNOTS), np.repeat(knots.round, KNOTS)
    hours = knots.hours.ravel()
    same_course, days_apart = course[:, None] == course, abs(number[:, None] - number)
    of_hours = np.exp(-abs(hours[:, None] - hours) / model.hours) * (days_apart == 0)
    of_days = (model.day_persistence ** np.arange(number.max() + 1))[days_apart]
    weather = model.day_variance * of_days + model.hour_variance * of_hours
    return Prior(
        mean=usual_mean(knots, model),
        level=same_course * level_variance[course] + _JITTER * np.eye(len(hours)),
        weather=weather * np.where(same_course, 1, model.day_correlation),
    )
