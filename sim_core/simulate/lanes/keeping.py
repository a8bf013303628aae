"""Keeping simulations whole, for the markets that a tally does not price."""

from numpy import uint64

from sim_core.arrays import Ints
from sim_core.jit import kernel_part
from sim_core.simulate.kernel_data import LANES, PLAYING, Kept, Record, Records
from sim_core.simulate.lanes.board import state_of


@kernel_part
def keep_round(field: Records, rows: Ints, results: Ints, number: int, first: int) -> None:
    for nth in range(len(rows)):
        his = field[rows[nth]]
        total, completed = results[number, nth, first:], results[-2, nth, first:]
        for lane in range(LANES):
            state = state_of(his.rank[lane])
            total[lane] = his.rank[lane] - state
            completed[lane] = (completed[lane] if number else 0) + (state == PLAYING)


@kernel_part
def keep_finish(field: Records, board: Record, kept: Kept, first: int) -> None:
    for nth in range(len(kept.rows)):
        his, state = field[kept.rows[nth]], kept.results[-1, nth, first:]
        for lane in range(LANES):
            state[lane] = state_of(his.rank[lane])
    for lane in range(LANES):
        kept.lead[uint64(first + lane)] = board.lead[lane]
