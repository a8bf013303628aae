"""Drawing the errors that cards share, in the conditions and in the holes' difficulty."""

import numpy as np
from numpy import float32, int16, int32

from sim_core.arrays import Ints
from sim_core.jit import inner_kernel, kernel_part
from sim_core.simulate.kernel_data import (
    LANES,
    MOST_ERROR,
    NORMAL_UNIT,
    WEIGHT_BITS,
    Record,
    Shared,
)
from sim_core.simulate.keyed import SHARED, place
from sim_core.tournament import HOLES


@inner_kernel
def weighted(value: int16, weight: int16) -> int16:
    """The upper half of a product, which is one instruction."""
    return int16(int32(value * weight) >> WEIGHT_BITS)


@kernel_part
def draw_errors(
    shared: Shared, normals: Ints, starts: Ints, conditions: Ints, board: Record, index: int
) -> None:
    """conditions = steady z + sqrt(volatility) weather z"""
    for nth in range(len(shared.keys)):
        starts[nth] = place(shared.keys[nth], SHARED, 0, index)
    half_sd, knots = float32(shared.volatility_sd / 2), len(shared.steady)
    draws = normals[place(shared.volatility_key, SHARED, 0, index) :]
    for lane in range(LANES):
        board.weather_scale[lane] = np.exp(half_sd * (float32(draws[lane] / NORMAL_UNIT) - half_sd))
    for knot in range(knots):
        error = conditions[knot * LANES :]
        for lane in range(LANES):
            error[lane] = 0
        _add_weighted(error, shared.weather[knot], normals, starts[knots:])
        for lane in range(LANES):
            scaled = board.weather_scale[lane] * float32(error[lane])
            error[lane] = int16(int32(min(max(scaled, float32(-MOST_ERROR)), float32(MOST_ERROR))))
        _add_weighted(error, shared.steady[knot], normals, starts)


@kernel_part
def sum_errors(
    shared: Shared, normals: Ints, starts: Ints, conditions: Ints, error: Ints, group: int
) -> None:
    """This group's error, from the knots and the holes of its session."""
    session, on_knots = shared.session[group], shared.on_knots[group]
    of_holes = 2 * len(shared.steady) + session * HOLES
    for lane in range(LANES):
        error[lane] = 0
    _add_weighted(error, on_knots, conditions, starts[len(shared.keys) + session * len(on_knots) :])
    _add_weighted(error, shared.on_holes[group], normals, starts[of_holes:])


@kernel_part
def _add_weighted(sums: Ints, weights: Ints, rows: Ints, starts: Ints) -> None:
    """Of the rows at these starts, three to a pass: a session's knots and holes come in threes."""
    for row in range(0, len(weights), 3):
        a, b, c = weights[row], weights[row + 1], weights[row + 2]
        if a or b or c:
            x, y, z = rows[starts[row] :], rows[starts[row + 1] :], rows[starts[row + 2] :]
            lost = int16(((a != 0) + (b != 0) + (c != 0) + row % 2) // 2)  # by rounding down
            for lane in range(LANES):
                three = weighted(x[lane], a) + weighted(y[lane], b) + weighted(z[lane], c)
                sums[lane] += three + lost
