"""Drawing the errors that cards share, in the conditions and in the holes' difficulty."""

import numpy as np
from numpy import float32

from sim_core.arrays import Floats, Ints
from sim_core.jit import kernel_part
from sim_core.simulate.kernel_data import LANES, Record, Shared
from sim_core.simulate.keyed import SHARED, place
from sim_core.tournament import HOLES


@kernel_part
def draw_errors(
    shared: Shared, normals: Floats, starts: Ints, conditions: Floats, board: Record, index: int
) -> None:
    """conditions = steady z + sqrt(volatility) weather z"""
    for nth in range(len(shared.keys)):
        starts[nth] = place(shared.keys[nth], SHARED, 0, index)
    half_sd, knots = float32(shared.volatility_sd / 2), len(shared.steady)
    draws = normals[place(shared.volatility_key, SHARED, 0, index) :]
    for lane in range(LANES):
        board.weather_scale[lane] = np.exp(half_sd * (draws[lane] - half_sd))
    for knot in range(knots):
        error = conditions[knot * LANES :]
        for lane in range(LANES):
            error[lane] = 0
        _add_weighted(error, shared.weather[knot], normals, starts[knots:])
        for lane in range(LANES):
            error[lane] *= board.weather_scale[lane]
        _add_weighted(error, shared.steady[knot], normals, starts)


@kernel_part
def sum_errors(
    shared: Shared, normals: Floats, starts: Ints, conditions: Floats, error: Floats, group: int
) -> None:
    """This group's error, in strokes a round."""
    session, on_knots = shared.session[group], shared.on_knots[group]
    of_holes = 2 * len(shared.steady) + session * HOLES
    for lane in range(LANES):
        error[lane] = 0
    _add_weighted(error, on_knots, conditions, starts[len(shared.keys) + session * len(on_knots) :])
    _add_weighted(error, shared.on_holes[group], normals, starts[of_holes:])


@kernel_part
def _add_weighted(sums: Floats, weights: Floats, rows: Floats, starts: Ints) -> None:
    """Of the rows at these starts, three to a pass: a session's knots and holes come in threes."""
    for row in range(0, len(weights), 3):
        a, b, c = weights[row], weights[row + 1], weights[row + 2]
        if a or b or c:
            x, y, z = starts[row], starts[row + 1], starts[row + 2]
            for lane in range(LANES):
                sums[lane] += a * rows[x + lane] + b * rows[y + lane] + c * rows[z + lane]
