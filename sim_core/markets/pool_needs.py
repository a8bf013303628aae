"""Whose remaining play matters most to one entry of a pool, against its rivals.

In each simulation a golfer plays in the better or the worse half of his range, and the entry ends
some way from the rival whom it has to beat. A golfer's weight is the correlation between his better
half and the entry's good simulations: those in which it reaches its goal, widened to its best tenth
for a long shot and narrowed to nine tenths for a near certainty. So one whom its close rivals have
too weighs nothing, and one whom only they have weighs against it.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from sim_core.arrays import Bools, Floats, Ints
from sim_core.markets.pool_entries import ELIMINATED, Scorer
from sim_core.markets.pool_rules import Pool
from sim_core.reprs import short_repr

SIMS = 6_000  # that are kept
MOST_GOLFERS = 8

_CLEAR = 3.5  # standard errors, below which one of a field's weights may well be chance
_ENOUGH = 50  # simulations on either side of the goal, for chances given a golfer's play

Goal = Literal["win", "paid"]


class Need(NamedTuple):
    row: int
    weight: float  # above 0 if the entry wants him to play well
    if_better: float | None
    if_worse: float | None


@dataclass(frozen=True)
class Runs:
    """What is kept of a pool's simulations. It does not grow with the entries."""

    pool: Pool  # its picks are places in `rows`
    rows: Ints  # of the golfers who can matter
    playing: Ints  # the places of those who have holes left
    golfers: Ints  # by part, golfer and simulation
    winning: Ints
    lines: Ints  # by simulation: the keys in first and second, the last paid place and the next
    leaders: Ints  # how many share first

    __repr__ = short_repr

    @property
    def nbytes(self) -> int:
        better = len(self.playing) * len(self.winning)
        return self.golfers.nbytes + self.lines.nbytes + self.pool.picks.nbytes + better

    def needs(self, entry: int, goal: Goal) -> list[Need]:
        """The weightiest first."""
        keys, sims = self._keys(entry), len(self.winning)
        last, following = self.lines.T[:2] if goal == "win" else self.lines.T[2:]
        reached = (keys <= last) & (keys < ELIMINATED)
        behind = np.where(keys < ELIMINATED, keys - np.where(reached, following, last), ELIMINATED)
        best_tenth, nine_tenths = np.sort(behind)[[sims // 10, sims - 1 - sims // 10]]
        bar = np.clip(0, best_tenth, nine_tenths)
        good = behind < bar if bar == behind.max() else behind <= bar

        better, often = self._better
        spread = np.sqrt(often * (1 - often) * good.var())
        together = better[good].sum(0) / sims - often * good.mean()
        weights = np.divide(together, spread, out=np.zeros(len(spread)), where=spread > 0)
        shares = reached / self.leaders.clip(min=1) if goal == "win" else 1.0 * reached
        rows = self.rows[self.playing].tolist()
        return [
            Need(rows[n], float(weights[n]), *_given(shares, better[:, n], weights[n]))
            for n in np.argsort(-abs(weights), kind="stable")[:MOST_GOLFERS]
            if abs(weights[n]) * sims**0.5 > _CLEAR
        ]

    def _keys(self, entry: int) -> Ints:
        pool, picks = self.pool, self.pool.picks[entry]
        guesses = None if pool.guesses is None else pool.guesses[[entry]]
        alone = replace(pool, picks=np.arange(len(picks))[None], guesses=guesses)
        return Scorer(alone, self.golfers[:, picks], self.winning).keys()[:, 0]

    @cached_property
    def _better(self) -> tuple[Bools, Floats]:
        """By simulation and golfer, and how often: as near to half as his scores allow."""
        totals = self.golfers[-1, self.playing]
        median = np.sort(totals)[:, totals.shape[1] // 2, None]
        below, level = totals < median, totals <= median
        better = np.where((below.mean(1) + level.mean(1) > 1)[:, None], below, level)
        return np.ascontiguousarray(better.T), better.mean(1)


def _given(shares: Floats, better: Bools, weight: float) -> tuple[float | None, float | None]:
    if_better, if_worse = float(shares[better].mean()), float(shares[~better].mean())
    seen = min((shares > 0).sum(), (shares < 1).sum()) >= _ENOUGH
    return (if_better, if_worse) if seen and (if_better - if_worse) * weight > 0 else (None, None)
