"""The hole on which each card began, where the tee sheet does not say."""

import numpy as np

from sim_core.arrays import Bools, Floats, Ints, by_card
from sim_core.facts import Facts
from sim_core.tournament import HOLES

_TEES = np.array([0, 9])  # the 1st and the 10th
_PREFERRED = np.concatenate([_TEES, np.delete(np.arange(HOLES), _TEES)])
_SHOTGUN_EVIDENCE = 4  # holes that would otherwise be lost or out of order


def start_holes(stated: Ints, facts: Facts, thru: Ints) -> Ints:
    """By player and round. `thru` is how many holes each card's total covers.

    It is whichever start leaves the fewest holes missing or out of the order of their times: the
    1st or the 10th, or any hole in a round that began with a shotgun.
    """
    posted = facts.strokes > 0
    holes = by_card(posted)
    begun = holes > 0
    start: Ints = np.maximum(stated, 1) - 1  # counted from 0
    unknown = begun & (stated == 0)
    if not unknown.any():
        return start + 1
    times = np.where(posted[unknown], facts.at[unknown], np.nan)
    misfit, partial = _out_of_order(times), holes[unknown] < HOLES
    misfit[partial] += _gaps(posted[unknown][partial], thru[unknown][partial])
    on_tee, anywhere = (tees[misfit[:, tees].argmin(1)] for tees in (_TEES, _PREFERRED))
    start[unknown] = anywhere

    # One card cannot tell a shotgun start from a lost hole, but the field can: half of it or more
    # is off the two tees. A hole that everyone lost counts once.
    numbers = unknown.nonzero()[1]
    explained = np.zeros((stated.shape[1], HOLES), int)
    np.maximum.at(explained, (numbers, anywhere), misfit[:, _TEES].min(1) - misfit.min(1))
    off_tees = (begun & (start != _TEES[0]) & (start != _TEES[1])).sum(0)
    shotgun = (2 * off_tees >= begun.sum(0)) & (explained.sum(1) >= _SHOTGUN_EVIDENCE)
    start[unknown] = np.where(shotgun[numbers], anywhere, on_tee)
    return start + 1


def _gaps(posted: Bools, thru: Ints) -> Ints:
    """By card and starting hole: how many are missing between its total and its latest hole."""
    twice, starts, thru = np.tile(posted, 2), np.arange(HOLES), thru[:, None]
    latest = np.maximum.accumulate(twice * np.arange(1, 2 * HOLES + 1), axis=1)
    reached = latest[:, HOLES - 1 : -1] - starts
    before = twice.cumsum(1) - twice
    beyond_total = before[:, HOLES:] - np.take_along_axis(before, starts + thru, 1)
    gaps: Ints = np.maximum(reached - thru, 0) - beyond_total
    return gaps


def _out_of_order(times: Floats) -> Ints:
    """By card and starting hole, up to a constant: the holes put in the wrong half of the round.

    Only the half counts, so that a score sent hours late weighs no more than any other.
    """
    count, ordered = np.isfinite(times).sum(1, keepdims=True), np.sort(times)
    low, high = (np.take_along_axis(ordered, place, 1) for place in ((count - 1) // 2, count // 2))
    middle = (low + high) / 2
    early = (times < middle).astype(int) - (times > middle)
    # Holes that came in one batch share a time, so the halves may differ in size.
    early_holes, late_holes = ((early == side).sum(1, keepdims=True) for side in (1, -1))
    weight = np.where(early > 0, late_holes, early_holes) * early
    moved_to_the_end = weight.cumsum(1) - weight
    holes: Ints = moved_to_the_end // np.maximum(np.maximum(early_holes, late_holes), 1)
    return holes
