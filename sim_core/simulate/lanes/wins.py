"""Each player's chance of winning, given everything but the luck of his last card.

Its mean is that of counting his wins, with far less variance and no zeros for long shots.
"""

from numpy import float32, int16, int32, uint16, uint64

from sim_core.arrays import Floats, Ints
from sim_core.jit import inner_kernel, kernel_part
from sim_core.simulate.kernel_data import (
    LANES,
    NEVER,
    NORMAL_UNIT,
    UNPLACED,
    WEIGHT_BITS,
    Record,
    Records,
)
from sim_core.simulate.lanes.board import worst_of
from sim_core.simulate.lanes.errors import weighted


@kernel_part
def weigh_leaders(players: Records, field: Records, board: Record) -> None:
    """Add up the playoff weights of the leaders, and of those in second place."""
    for lane in range(LANES):
        board.of_leaders[lane] = board.of_second[lane] = 1e-30
    worst = worst_of(board.second)
    for player in range(len(players)):
        his, weight = field[player], players[player].playoff_weight
        if his.best <= worst:
            for lane in range(LANES):
                rank = his.rank[lane]
                board.of_leaders[lane] += weight if rank == board.lead[lane] else float32(0)
                board.of_second[lane] += weight if rank == board.second[lane] else float32(0)


@kernel_part
def playoff_wins(his: Record, board: Record, weight: float, of_leaders: Floats) -> float:
    wins = float32(0)
    for lane in range(LANES):
        wins += float32(his.rank[lane] == board.lead[lane]) / of_leaders[lane]
    return float(wins * weight)


@kernel_part
def steps_to_tie(his: Record, board: Record, own: int16, luck: Ints, last: int16) -> int:
    """Which total of his card ties the best of the others: 1 for its lowest, and 0 for none.

    Return the highest, in any lane.
    """
    most = int16(0)
    for lane in range(LANES):
        rank, first, second = his.rank[lane], board.lead[lane], board.second[lane]
        nth = int16((second if rank == first else first) - rank + his.drawn[lane] + 1)
        board.step[lane] = nth = int16(min(max(nth, int16(0)), last) * (rank <= UNPLACED))
        board.all_but_luck[lane] = his.latent[lane] - weighted(luck[lane], own)
        most = max(most, nth)
    return int(most)


@kernel_part
def list_lanes(his: Record, board: Record, weight: float32, steps: Ints, card_bounds: Ints) -> int:
    """Gather the lanes in which he can tie, which are seldom most. Return how many."""
    lower = upper = -NEVER
    for nth in range(len(card_bounds)):  # a look-up is slow, so one fetches both
        card_bounds[nth] = (upper << 16) | (lower & 0xFFFF)
        lower, upper = upper, steps[nth] if nth < len(steps) else NEVER
    count = uint64(0)
    for lane in range(LANES):
        board.lanes[count] = lane
        count += uint64(board.step[lane] != 0)
    for nth in range(count):
        lane = board.lanes[nth]
        of_others = board.of_leaders[lane]
        if his.rank[lane] == board.lead[lane]:
            of_others = board.of_second[lane] - weight * (board.second[lane] == board.lead[lane])
        board.of_others[nth], board.rest[nth] = of_others, board.all_but_luck[lane]
        board.bounds[nth] = card_bounds[uint16(board.step[lane])]
    return int(count)


@kernel_part
def chances(board: Record, count: int, weight: float32, own: int16) -> float:
    """The sum over those lanes of P(he wins outright) + P(he ties) * his share of the playoff."""
    per_own, wins = float32(2**WEIGHT_BITS / NORMAL_UNIT / own), float32(0)
    for nth in range(count):
        lower, upper = int16(board.bounds[nth]), int16(int32(board.bounds[nth]) >> 16)
        rest = float32(board.rest[nth]) - float32(1)  # his luck's term is rounded down
        outright = _normal_cdf((float32(lower) - rest) * per_own)
        or_tied = _normal_cdf((float32(upper) - rest) * per_own)
        wins += outright + weight / (weight + board.of_others[nth]) * (or_tied - outright)
    return float(wins)


@inner_kernel
def _normal_cdf(x: float32) -> float32:
    """Within 2e-6, by Abramowitz and Stegun 26.2.19, which vectorises as `erf` does not."""
    size, series = min(abs(x), float32(7)), float32(5.383e-6)
    for coefficient in (4.88906e-5, 3.80036e-5, 3.2776263e-3, 2.11410061e-2, 4.9867347e-2, 1.0):
        series = series * size + float32(coefficient)
    for _ in range(4):
        series *= series
    tail = float32(0.5) / series
    return tail if x < 0 else float32(1) - tail
