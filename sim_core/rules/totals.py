"""What a total can be. Every way in refuses by this rule, and a card sets aside what breaks it."""

from collections.abc import Collection

import numpy as np

from sim_core.arrays import Bools, Ints
from sim_core.tournament import HOLES

# The strokes that so many holes can take: 1 to 30 for one, and 50 to 200 for a round. Less is
# below any score on record, so it is a score to par or part of a round.
FEWEST_STROKES = np.array([max(holes, 3 * holes - 4) for holes in range(HOLES + 1)])
MOST_STROKES = np.array([holes and 10 * holes + 20 for holes in range(HOLES + 1)])


def can_take(holes: Ints | int, strokes: Ints | int) -> Bools:
    possible: Bools = (FEWEST_STROKES[holes] <= strokes) & (strokes <= MOST_STROKES[holes])
    return possible


def total_fault(strokes: int, known: Collection[int] = (), holes: int = HOLES) -> str | None:
    """Why `strokes` is no total of so many holes, given the scores `known` of some of them.

    Where all are known they outrank the total, so it need not agree with them.
    """
    if not can_take(holes, strokes):
        what = "a whole round" if holes == HOLES else f"{holes} holes"
        span = f"{FEWEST_STROKES[holes]} to {MOST_STROKES[holes]}"
        return f"{strokes} cannot be the strokes of {what}, which are {span}"
    unknown, left = holes - len(known), strokes - sum(known)
    if unknown and not can_take(unknown, left):
        return (
            f"The {len(known)} holes known add up to {sum(known)}, "
            f"so a total of {strokes} leaves {left} for the other {unknown}"
        )
    return None
