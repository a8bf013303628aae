"""Counting who finishes in a number of places."""

from numpy import float32, int16

from sim_core.arrays import Ints
from sim_core.jit import kernel_part
from sim_core.simulate.kernel_data import LANES, SHARE_UNIT, Record, Records
from sim_core.simulate.lanes.board import worst_of
from sim_core.simulate.lanes.wins import playoff_wins


@kernel_part
def tally_places(
    players: Records, field: Records, board: Record, top: int, counts: Ints, top_shares: Ints
) -> None:
    """The board's line is at that place, and its leaders have been weighed."""
    crowded, worst = False, worst_of(board.line)
    for lane in range(LANES):
        # If the line is the lead, the playoff's winner takes a place and its losers the rest.
        playoff, count = board.ahead[lane] == 0, float32(board.inside[lane])
        taken = float32(board.ahead[lane] + playoff)
        share = float32(1) if count <= top else (float32(top) - taken) / (count - taken)
        board.share[lane] = share
        board.per_extra[lane] = board.of_leaders[lane] / (float32(playoff) * (float32(1) - share))
        crowded |= playoff & (count > top)
    for player in range(len(players)):
        his, inside, on_line, shares = field[player], int16(0), int16(0), float32(0)
        if his.best > worst:
            continue
        for lane in range(LANES):
            rank, line = his.rank[lane], board.line[lane]
            inside, on_line = int16(inside + (rank < line)), int16(on_line + (rank == line))
            shares += min(board.share[lane], float32(1) if rank == line else float32(0))
        if crowded:
            shares += playoff_wins(his, board, players[player].playoff_weight, board.per_extra)
        counts[player] += inside + on_line
        top_shares[player] += inside * SHARE_UNIT + round(shares * SHARE_UNIT)
