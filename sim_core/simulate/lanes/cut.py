"""Making the cut, and counting who makes it."""

from numpy import int16

from sim_core.arrays import Ints
from sim_core.jit import kernel_part
from sim_core.simulate.kernel_data import (
    CUT,
    LANES,
    LINE_OFFSET,
    MDF,
    PLAYING,
    UNPLACED,
    Record,
    Records,
    Rules,
)
from sim_core.simulate.lanes.board import state_of


@kernel_part
def apply_cut(
    rules: Rules, field: Records, board: Record, first: bool, made_cut: Ints, cut_line: Ints
) -> None:
    """The first cut, which is tallied, or the second. The board's line is at the cut's size."""
    follows_first = not first and rules.cut_round > 0
    for lane in range(LANES):
        waived = follows_first & (board.survivors[lane] <= rules.second_cut_above)
        by_rule = max(board.line[lane], int16(board.lead[lane] + rules.cut_within))
        board.line[lane], board.survivors[lane] = int16(UNPLACED) if waived else by_rule, 0
    missed = int16(CUT if first else MDF)
    for player in range(len(made_cut)):
        his, made = field[player], int16(0)
        for lane in range(LANES):
            rank = his.rank[lane]
            playing, beyond = state_of(rank) == PLAYING, rank > board.line[lane]
            his.rank[lane] = int16(rank + missed) if playing & beyond else rank
            board.survivors[lane] += int16(not beyond)
            made = int16(made + (playing & (not beyond)))
        made_cut[player] += first * made
    for lane in range(LANES * first):
        if board.lead[lane] < UNPLACED:
            cut_line[board.line[lane] + LINE_OFFSET] += 1
