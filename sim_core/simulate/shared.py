"""The errors that cards share: in the conditions at each knot, and in each hole's difficulty."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sim_core.arrays import Bools, Floats, Ints
from sim_core.live.conditions import KNOTS
from sim_core.live.situation import Situation
from sim_core.simulate.fixed_point import whole_factors, whole_groups
from sim_core.simulate.kernel_data import Shared
from sim_core.simulate.keyed import key
from sim_core.tournament import HOLES

_RANK_JITTER = 1e-12
_TINY = 1e-200  # its root rounds to 0


class SharedErrors(NamedTuple):
    # By card.
    group: Ints
    variance: Floats  # in strokes a round
    unit: Floats  # what the kernel counts a stroke a round as
    weights: Shared


def shared_errors(situation: Situation, player: Ints, number: Ints, seed: int) -> SharedErrors:
    """For these cards, in strokes a round, with z a standard normal for each knot and each hole.

        error = on_knots (S z + sqrt(u) W z) + on_holes z

    The bracket is the conditions' `Errors`, with S and W the Cholesky factors of its two parts.
    `on_knots` is the mean weight of each knot over the n holes left. `on_holes` is a hole's sd
    times 18 / n - 1 if it is left, else -1.
    """
    posterior, knots = situation.posterior, situation.posterior.knots
    remaining, session = situation.field.remaining[player, number], knots.session[player, number]
    place = knots.left[player, number] + knots.share[player, number]
    # Cards with the same holes left at the same times face the same conditions.
    signature = (remaining * (place + 1) * np.sqrt(np.arange(2, HOLES + 2))).sum(1)
    _, first, group = np.unique(signature, return_index=True, return_inverse=True)
    remaining, session, place = remaining[first], session[first], place[first]

    own_knots = session[:, None] * KNOTS + np.arange(KNOTS)
    nearness = np.maximum(1 - abs(place - own_knots.T[..., None]), 0)
    on_knots = mean_over(nearness, remaining).T
    errors = posterior.conditions_errors
    covariance = errors.covariance[own_knots[..., None], own_knots[:, None]]
    of_conditions = np.einsum("gi,gij,gj->g", on_knots, covariance, on_knots)
    # Holes are measured against their course, so over a whole round their errors cancel.
    against_course = HOLES * remaining / remaining.sum(1, keepdims=True) - 1
    on_holes = against_course * np.sqrt(posterior.hole_variance[session])

    variance = of_conditions + (on_holes**2).sum(1)

    in_use = np.zeros((len(posterior.conditions), 1), bool)  # the kernel skips a weight of 0
    in_use[own_knots[on_knots > 0]] = True
    (steady, weather), knot_unit = whole_factors(_factors(errors.steady, errors.weather) * in_use)
    of_knots, of_holes, unit = whole_groups(on_knots / knot_unit, on_holes, variance)
    courses = situation.tournament.courses
    sessions = zip(knots.course.tolist(), knots.round.tolist(), strict=True)
    weights = Shared(
        keys=_keys(seed, tuple((courses[c].id, r) for c, r in sessions)),
        volatility_key=key(seed, "volatility"),
        volatility_sd=errors.log_sd,
        steady=steady,
        weather=weather,
        session=session,
        on_knots=of_knots,
        on_holes=of_holes,
    )
    return SharedErrors(group, variance[group], unit[group], weights)


@lru_cache(maxsize=1 << 8)
def _keys(seed: int, sessions: tuple[tuple[str, int], ...]) -> Ints:
    keys = [[key(seed, *each, n) for n in range(KNOTS + HOLES + KNOTS)] for each in sessions]
    steady, holes, weather = np.split(np.array(keys), [KNOTS, KNOTS + HOLES], axis=1)
    return np.concatenate([steady, weather, holes], axis=None)


def _factors(*covariances: Floats) -> Floats:
    """Their Cholesky factors. A part that is switched off leaves one short of full rank."""
    stacked = np.array(covariances)
    spare = _RANK_JITTER * stacked.max((1, 2), keepdims=True) + _TINY
    return np.linalg.cholesky(stacked + spare * np.eye(stacked.shape[1]))


def mean_over(values: Floats, remaining: Bools) -> Floats:
    """By card, over the holes that it has left."""
    mean: Floats = (values * remaining).sum(-1) / remaining.sum(-1)
    return mean
