"""Positions and prizes over many simulations, for golfers and for a pool's entries alike."""

import numpy as np

from sim_core.arrays import Floats, Ints
from sim_core.jit import kernel

UNPLACED = 1 << 30


class Ranking:
    """Ties share the best position, and split the prizes of the places that they fill.

    `prizes` is by table and place. With `playoff_weight`, one of those who tie for the lead wins,
    in proportion to it, and the rest share second.
    """

    def __init__(self, size: int, prizes: Floats, playoff_weight: Floats | None = None) -> None:
        self._cumulative = np.pad(np.cumsum(prizes, 1, float), ((0, 0), (1, 0)))
        self._weight = np.zeros(0) if playoff_weight is None else playoff_weight.astype(float)
        self._positions = np.zeros((size, prizes.shape[1]))
        self._sums, self._squares = np.zeros((2, len(prizes), size))
        self._runs = 0

    def add(self, order: Ints, who: Ints) -> None:
        """By simulation: lower in `order` is better, and UNPLACED gets nothing.

        `who` says which competitor each is. One row of it stands for every simulation.
        """
        order, who = np.ascontiguousarray(order, np.int32), np.ascontiguousarray(who, np.int32)
        totals = self._positions, self._sums, self._squares
        _rank(order, who, self._weight, self._cumulative, *totals)
        self._runs += len(order)

    @property
    def positions(self) -> Floats:
        """The chance of each, by competitor and position."""
        return self._positions / self._runs

    @property
    def expected(self) -> Floats:
        """The mean prize, by table and competitor."""
        return self._sums / self._runs

    @property
    def standard_error(self) -> Floats:
        variance = np.maximum(self._squares / self._runs - self.expected**2, 0)
        error: Floats = np.sqrt(variance / self._runs)
        return error


@kernel
def _rank(
    order: Ints,
    who: Ints,
    weight: Floats,
    cumulative: Floats,
    positions: Floats,
    sums: Floats,
    squares: Floats,
) -> None:
    """A counting sort of each simulation, carried only as far as the last place."""
    size, places = order.shape[1], positions.shape[1]
    ahead = np.empty(0, np.int32)  # how many are ahead of each score, counted from the lead
    for sim in range(len(order)):
        row, lead, last = order[sim], UNPLACED, -UNPLACED
        for each in range(size):
            lead = min(lead, row[each])
            last = max(last, row[each] if row[each] < UNPLACED else -UNPLACED)
        if lead == UNPLACED:
            continue
        named, span = who[sim % len(who)], last - lead + 1
        if span + 2 > len(ahead):
            ahead = np.empty(2 * span + 2, np.int32)
        ahead[: span + 2] = 0
        for each in range(size):
            ahead[np.uint32(min(row[each] - lead, span) + 1)] += 1
        line = 0
        while line < span and ahead[line] < places:
            ahead[line + 1] += ahead[line]
            line += 1

        in_playoff = 0.0
        if len(weight) and ahead[1] > 1:
            for each in range(size):
                in_playoff += weight[named[each]] * (row[each] == lead)
        for each in range(size):
            behind = row[each] - lead
            if behind >= line:
                continue
            own, first, beyond, wins = named[each], ahead[behind], ahead[behind + 1], 0.0
            if in_playoff and not behind:
                first, wins = 1, 1.0 if weight[own] == in_playoff else weight[own] / in_playoff
                positions[own, 0] += wins
            if first < places:
                positions[own, first] += 1 - wins
            for table in range(len(cumulative)):
                split = cumulative[table, min(beyond, places)] - cumulative[table, first]
                whole = split == beyond - first  # a reciprocal would leave this just short of 1
                prize = 1.0 if whole else split / (beyond - first)
                prize += wins * (cumulative[table, 1] - prize)
                sums[table, own] += prize
                squares[table, own] += prize * prize
