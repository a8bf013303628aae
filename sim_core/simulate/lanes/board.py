"""The leaderboard in each lane: the lead, and the total in any place."""

from numpy import int16

from sim_core.arrays import Ints
from sim_core.jit import inner_kernel, kernel_part
from sim_core.simulate.kernel_data import (
    LANES,
    LINE_OFFSET,
    PLAYERS_A_PASS,
    STATE_UNIT,
    UNPLACED,
    WITHDRAWN,
    Record,
    Records,
)


@inner_kernel
def state_of(rank: int16) -> int16:
    return int16((rank + LINE_OFFSET) & -STATE_UNIT)


@kernel_part
def worst_of(ranks: Ints) -> int16:
    worst = int16(-WITHDRAWN)
    for lane in range(LANES):
        worst = max(worst, ranks[lane])
    return worst


@kernel_part
def survey(field: Records, board: Record, with_second: bool) -> None:
    """Find the lead in each lane, and each player's best rank. The line is put at the lead."""
    for lane in range(LANES):
        board.lead[lane] = board.second[lane] = UNPLACED
    for player in range(len(field) - 1):
        his, best = field[player], int16(WITHDRAWN)
        if his.best > UNPLACED:
            continue
        for lane in range(LANES * with_second):
            board.second[lane] = min(board.second[lane], max(board.lead[lane], his.rank[lane]))
        for lane in range(LANES):
            rank = his.rank[lane]
            board.lead[lane], best = min(board.lead[lane], rank), min(best, rank)
        his.best = best
    for lane in range(LANES):
        board.line[lane], board.ahead[lane] = board.lead[lane], 0


@kernel_part
def count_within(field: Records, listed: Ints, board: Record) -> None:
    """Count the players who rank at or below each lane's `trial`."""
    worst, spare, rows = worst_of(board.trial), len(field) - 1, 0
    for player in range(spare):  # late in an event, most are within it in no lane
        listed[rows] = player
        rows += field[player].best <= worst
    for row in range(PLAYERS_A_PASS):
        listed[rows + row] = spare
    for lane in range(LANES):
        board.within[lane] = 0
    for row in range(0, rows, PLAYERS_A_PASS):
        a, b = field[listed[row]].rank, field[listed[row + 1]].rank
        c, d = field[listed[row + 2]].rank, field[listed[row + 3]].rank
        for lane in range(LANES):
            most = board.trial[lane]
            within = int16(a[lane] <= most) + int16(b[lane] <= most)
            board.within[lane] += within + int16(c[lane] <= most) + int16(d[lane] <= most)


@kernel_part
def count_placed(field: Records, listed: Ints, board: Record) -> None:
    for lane in range(LANES):
        board.trial[lane] = UNPLACED
    count_within(field, listed, board)
    for lane in range(LANES):
        board.placed[lane] = board.within[lane]


@kernel_part
def raise_line(field: Records, listed: Ints, board: Record, places: int) -> None:
    """Raise `line` to the total in that place, or to the last placed total if fewer are in.

    Steps double until they overshoot in every lane, then halve; nothing is sorted. It leaves the
    counts of those `ahead` of the line and `inside` it.
    """
    step, growing, most = 8, True, int16(min(places, len(field)))
    while step:
        for lane in range(LANES):
            board.trial[lane] = min(int16(board.line[lane] + step - 1), int16(UNPLACED))
        count_within(field, listed, board)
        any_short = False
        for lane in range(LANES):
            count = board.within[lane]
            short = count < min(board.placed[lane], most)
            any_short |= short
            board.line[lane] += step * short
            board.ahead[lane] += short * (count - board.ahead[lane])
            board.inside[lane] = count + short * (board.inside[lane] - count)
        growing = growing and any_short
        step = min(2 * step, 4096) if growing else step // 2
