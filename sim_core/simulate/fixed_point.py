"""The kernel's numbers as 16-bit integers, of which a processor takes twice as many as of floats.

Each sum has a unit of its own, the finest in which its weights fit and it does not overflow. That
is usually over a thousand to a standard deviation, so rounding is lost in the simulations' error.
"""

import numpy as np

from sim_core.arrays import Floats, Ints
from sim_core.model import FAR_BEHIND, PlayerModel
from sim_core.simulate.kernel_data import (
    ERROR_UNIT,
    NEARNESS_UNIT,
    NEVER,
    NORMAL_UNIT,
    STEPS_A_PASS,
    WEIGHT_BITS,
)
from sim_core.simulate.latent import Latent

_ONE = 2**WEIGHT_BITS  # as a weight
_LEAST_SD = 1e-3  # strokes a round
_ROUNDED_AWAY = 1.5  # from a latent, on average, since its three random terms each round down


def whole_factors(factors: Floats) -> tuple[Ints, float]:
    """The conditions' two factors, and what a stroke a round is at a knot."""
    unit = ERROR_UNIT / max(np.sqrt((factors**2).sum((0, 2)).max()), _LEAST_SD)
    return _whole(factors * (unit * _ONE / NORMAL_UNIT)), unit


def whole_groups(on_knots: Floats, on_holes: Floats, variance: Floats) -> tuple[Ints, Ints, Floats]:
    """By group: its weights on knots, in their unit, and on holes, and what a stroke a round is."""
    on_holes = on_holes / NORMAL_UNIT
    fitting = NEVER / _ONE / np.maximum(on_knots.max(1), abs(on_holes).max(1))
    unit = np.minimum(fitting, ERROR_UNIT / np.maximum(np.sqrt(variance), _LEAST_SD))
    return _whole(on_knots * _ONE * unit[:, None]), _whole(on_holes * _ONE * unit[:, None]), unit


def whole_latents(latent: Latent, error_unit: Floats) -> tuple[Ints, Ints]:
    """By card: its four weights, and its steps, padded with a whole pass that no latent reaches."""
    normals = latent.own / NORMAL_UNIT, latent.by_skill / NORMAL_UNIT
    others = latent.by_stroke / error_unit, latent.by_nearness / NEARNESS_UNIT
    weights = np.array([*normals, *others])
    unit = NEVER / _ONE / abs(weights).max(0)
    cards, count = latent.steps.shape
    steps = np.full((cards, count + STEPS_A_PASS), NEVER, np.int16)
    steps[:, :count] = np.floor(latent.steps * unit[:, None] - _ROUNDED_AWAY).clip(-NEVER, NEVER)
    return _whole(weights * _ONE * unit), steps


def whole_probits(of_leader: Floats, model: PlayerModel) -> tuple[Ints, Ints]:
    """A leader's probit of withdrawing, and what each stroke behind adds to it."""
    ends = NORMAL_UNIT * (of_leader + model.discouragement(np.array([[0], [FAR_BEHIND]])))
    first, last = np.rint(ends.clip(-NEVER, NEVER))
    return first, np.trunc((last - first) / FAR_BEHIND)


def _whole(values: Floats) -> Ints:
    return np.rint(values).astype(np.int16, order="C")
