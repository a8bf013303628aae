"""The scores, added up in one pass. The update needs nothing else of them to find its means.

A score has a surprise y, a precision p, and two rows of weights: a on its session's knots, and e on
its session's holes. e is 1 at its own hole, or all 0 for a share of a total, which says nothing of
any one hole.
"""

from typing import NamedTuple

import numpy as np

from sim_core.arrays import Bools, Floats, Ints
from sim_core.holes import OUTCOMES
from sim_core.jit import lean_kernel
from sim_core.live.conditions import KNOTS, Knots
from sim_core.live.surprises import Surprises
from sim_core.tournament import HOLES


class Sums(NamedTuple):
    # By player and round.
    card_y: Floats  # p y
    card_p: Floats  # p
    card_knot: Floats  # p a
    card_hole: Floats  # p e
    # By session.
    knot_y: Floats  # p a y
    hole_y: Floats  # p e y
    knot_knot: Floats  # p a a'
    knot_hole: Floats  # p a e'
    outcomes: Floats  # by hole: how many had each of `OUTCOMES`


def add_up(surprises: Surprises, knots: Knots) -> Sums:
    cards, sessions = knots.session.shape, len(knots.course)
    sums = Sums(
        card_y=np.zeros(cards),
        card_p=np.zeros(cards),
        card_knot=np.zeros((*cards, KNOTS)),
        card_hole=np.zeros((*cards, HOLES)),
        knot_y=np.zeros((sessions, KNOTS)),
        hole_y=np.zeros((sessions, HOLES)),
        knot_knot=np.zeros((sessions, KNOTS, KNOTS)),
        knot_hole=np.zeros((sessions, KNOTS, HOLES)),
        outcomes=np.zeros((sessions, HOLES, len(OUTCOMES))),
    )
    y, precision = surprises.strokes, surprises.precision
    _add_up(y, precision, surprises.by_hole, surprises.outcome, knots.left, knots.share, sums)
    return sums


@lean_kernel
def _add_up(
    strokes: Floats,
    precision: Floats,
    by_hole: Bools,
    outcome: Ints,
    left: Ints,
    share: Floats,
    sums: Sums,
) -> None:
    card_y, card_p, card_knot, card_hole, knot_y, hole_y, knot_knot, knot_hole, outcomes = sums
    for player in range(len(strokes)):
        for number in range(strokes.shape[1]):
            for hole in range(HOLES):
                score = player, number, hole
                p, y, after = precision[score], strokes[score], share[score]
                if not p:
                    continue
                session, first = divmod(left[score], KNOTS)
                card_y[player, number] += p * y
                card_p[player, number] += p
                for knot, weight in (first, p - p * after), (first + 1, p * after):
                    card_knot[player, number, knot] += weight
                    knot_y[session, knot] += weight * y
                    knot_knot[session, knot, first] += weight - weight * after
                    knot_knot[session, knot, first + 1] += weight * after
                    knot_hole[session, knot, hole] += weight * by_hole[score]
                if by_hole[score]:
                    card_hole[score] = p
                    hole_y[session, hole] += p * y
                    outcomes[session, hole, outcome[score]] += 1
