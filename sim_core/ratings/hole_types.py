"""What sort of hole each one is: its par, and how long and how hard it is for that par."""

import numpy as np

from sim_core.arrays import Floats
from sim_core.tournament import HOLES, Course

HOLE_TYPES = ["par_3", "par_5", "long", "hard"]

# Origins and units only: the fit decides what a type is worth.
_PARS = [3, 4, 5]
_USUAL_YARDS = [195.0, 440.0, 565.0]
_USUAL_TO_PAR = [0.05, 0.04, -0.35]
_YARDS_UNIT = 40.0
_TO_PAR_UNIT = 0.15
_USUAL_COUNTS = [4, 11, 3]


def hole_types(pars: Floats, yards: Floats, to_par: Floats) -> Floats:
    """`HOLE_TYPES` on a new last axis, each 0 on a usual course or where its input is NaN."""
    types = [
        np.where(np.isnan(pars), 0, (pars <= 3) - _USUAL_COUNTS[0] / HOLES),
        np.where(np.isnan(pars), 0, (pars >= 5) - _USUAL_COUNTS[2] / HOLES),
        (yards - np.interp(pars, _PARS, _USUAL_YARDS)) / _YARDS_UNIT,
        (to_par - np.interp(pars, _PARS, _USUAL_TO_PAR)) / _TO_PAR_UNIT,
    ]
    return np.asarray(np.nan_to_num(np.stack(types, axis=-1)).clip(-3, 3))


def layout_of(course: Course) -> Floats:
    """The course's sum of each of `HOLE_TYPES`."""
    to_par = course.record.to_par if course.record else [None] * HOLES
    pars, yards, means = (np.array(row, np.float64) for row in (course.pars, course.yards, to_par))
    return np.asarray(hole_types(pars, yards, means).sum(axis=0))


def by_par(par_3: float, par_5: float, course: Course | None) -> tuple[float, float, float]:
    """Gains per par 3, 4 and 5 that add nothing over the course, or over a usual one.

    `par_3` and `par_5` are his gain on one such hole against one of all the others.
    """
    threes, fours, fives = _USUAL_COUNTS
    on_3, on_5 = par_3 * (1 - threes / HOLES), par_5 * (1 - fives / HOLES)
    on_4 = -(threes * on_3 + fives * on_5) / fours
    if course:
        threes, fives = sum(par <= 3 for par in course.pars), sum(par >= 5 for par in course.pars)
    level = (threes * on_3 + fives * on_5 + (HOLES - threes - fives) * on_4) / HOLES
    return on_3 - level, on_4 - level, on_5 - level
