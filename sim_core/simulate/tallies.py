"""Playing a plan for the sums that a forecast is made of."""

from functools import reduce

import numpy as np

from sim_core.arrays import Ints
from sim_core.simulate.kernel import play_blocks
from sim_core.simulate.kernel_data import CUT, Kept, Plan, Tally, empty_plan, new_block
from sim_core.simulate.threads import new_run, on_threads

_NOTHING = Kept(np.empty(0, int), np.empty((0, 0, 0), np.int16), np.empty(0, np.int16))


def tallies(plan: Plan, sims: int, cases: int, places: Ints, threads: int) -> tuple[Tally, Tally]:
    """Of so many simulations, and of so many extreme cases."""
    run, extreme = new_run(0, sims), new_tally(plan, places)

    def play(nth: int) -> Tally:
        block, drawn = new_block(plan), new_tally(plan, places)
        if not nth:
            play_blocks(plan, block, new_run(0, cases, extremes=True), places, extreme, _NOTHING)
        play_blocks(plan, block, run, places, drawn, _NOTHING)
        return drawn

    each = on_threads(play, run, threads)
    return reduce(lambda a, b: Tally._make(map(np.add, a, b)), each), extreme


def call_simulator() -> None:
    """Have it compiled, or loaded, with no need of the kernels that make a plan."""
    tallies(empty_plan(), 0, 0, np.empty(0, int), 1)


def new_tally(plan: Plan, places: Ints) -> Tally:
    players, markets = len(plan.players), (len(places), len(plan.players))
    lines = CUT if plan.rules.cut_round else 0
    return Tally._make(
        np.zeros(shape, np.int64) for shape in (players, markets, markets, players, lines)
    )
