"""Each player's chance of winning, given everything but the luck of his last card.

Its mean is that of counting his wins, with far less variance and no zeros for long shots.
"""

from numpy import float32, int16, int32, uint16

from sim_core.arrays import Floats, Ints
from sim_core.jit import inner_kernel, kernel_part
from sim_core.simulate.kernel_data import LANES, NEVER, UNPLACED, Record, Records
from sim_core.simulate.lanes.board import worst_of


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
def steps_to_tie(his: Record, board: Record) -> int:
    """Which total of his card ties the best of the others: 1 for its lowest, and 0 for none.

    Return the highest, in any lane.
    """
    most = int16(0)
    for lane in range(LANES):
        rank, first, second = his.rank[lane], board.lead[lane], board.second[lane]
        nth = int16((second if rank == first else first) - rank + his.drawn[lane] + 1)
        board.step[lane] = nth = max(nth, int16(0)) if rank <= UNPLACED else int16(0)
        most = max(most, nth)
    return int(most)


@kernel_part
def look_up(steps: Ints, card_bounds: Ints, board: Record) -> None:
    """The latents between which he makes that total. A look-up is slow, so one fetches both."""
    lower = upper = -NEVER
    for nth in range(len(card_bounds)):
        card_bounds[nth] = (upper << 16) | (lower & 0xFFFF)
        lower, upper = upper, steps[nth] if nth < len(steps) else NEVER
    last = int16(len(card_bounds) - 1)
    for lane in range(LANES):
        board.step[lane] = min(board.step[lane], last)
    for lane in range(LANES):
        board.bounds[lane] = card_bounds[uint16(board.step[lane])]


@kernel_part
def chances(his: Record, board: Record, weight: float32, own: float32, luck: Floats) -> float:
    """The sum over lanes of P(he wins outright) + P(he ties) * his share of the playoff."""
    per_own, wins = float32(1) / own, float32(0)
    for lane in range(LANES):
        # A tie would add him to the leaders or, if he leads, put him among those in second place.
        leads, shared = his.rank[lane] == board.lead[lane], board.second[lane] == board.lead[lane]
        of_leaders, of_second = board.of_leaders[lane], board.of_second[lane]
        in_playoff = of_second if leads else of_leaders
        in_playoff += float32(0) if leads & shared else weight
        lower, upper = int16(board.bounds[lane]), int16(int32(board.bounds[lane]) >> 16)
        all_but_luck = float32(his.latent[lane]) * per_own - luck[lane]
        outright = _normal_cdf(float32(lower) * per_own - all_but_luck)
        or_tied = _normal_cdf(float32(upper) * per_own - all_but_luck)
        wins += outright + weight / in_playoff * (or_tied - outright)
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
