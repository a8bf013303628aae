"""Each entry's chances in a pool, from the forecast's own simulations."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from sim_core.arrays import Floats, Ints
from sim_core.live.situation import Situation
from sim_core.markets import playoffs, pool_money, pool_needs, pool_strokes
from sim_core.markets.pool_entries import ELIMINATED, Leading, Scorer
from sim_core.markets.pool_needs import Runs
from sim_core.markets.pool_rules import OUT, Pool
from sim_core.markets.pool_standings import Standing, read_standing
from sim_core.markets.ranking import Ranking
from sim_core.markets.sample import Sample
from sim_core.reprs import short_repr
from sim_core.settled import kept_open
from sim_core.simulate import kernel
from sim_core.simulate.draws import Draws

__all__ = ["Pool", "PoolChances", "pool_chances"]

# The entries' scores that are worked out at once, which keeps them in the processor's cache.
_SCORES, _FEWEST_SIMS, _MOST_SIMS = 1 << 19, 64, 512


@dataclass(frozen=True)
class PoolChances:
    """By entry. Entries that the tie rule leaves level split their places."""

    standing: Standing
    win: Floats
    paid: Floats  # in a paid place, or tied for one
    payout: Floats
    payout_error: Floats
    decided: bool  # no play that is left can change anything
    runs: Runs

    __repr__ = short_repr

    def called_off(self) -> Self:
        """Nobody wins or is paid."""
        none = np.zeros_like(self.win)
        return replace(self, win=none, paid=none, payout=none, payout_error=none, decided=True)


def pool_chances(
    sample: Sample, pool: Pool, give_way: Callable[[], None] = lambda: None, threads: int = 1
) -> PoolChances:
    """`give_way` is called between short steps, so that more urgent work can go first."""
    situation, field, entries = sample.situation, sample.situation.field, len(pool.picks)
    sample = playoffs.with_playoffs(sample) if pool.purse else sample
    payouts, (rows, picking) = pool.payouts[: max(entries, 1)], _golfers_who_matter(sample, pool)
    places, fitting = len(payouts), _SCORES // max(entries, 1)
    step = min(max(fitting - fitting % _FEWEST_SIMS, _FEWEST_SIMS), _MOST_SIMS)

    def price(batch: Draws, first: int) -> tuple[Ints, Ints, list[Leading]]:
        golfers, winning = _simulated(situation, pool, rows, batch, first)
        found = []
        for own in (slice(n, n + step) for n in range(0, len(winning), step)):
            give_way()
            found.append(Scorer(picking, golfers[..., own], winning[own]).leading(places))
        return golfers, winning, found

    ranking = Ranking(entries, np.array([np.arange(places) == 0, payouts]))
    firsts = np.cumsum([0, *(len(batch.lead) for batch in sample.batches)]).tolist()
    kept: list[tuple[Ints, Ints, Ints, Ints]] = []
    with ThreadPoolExecutor(threads) as workers:
        for nth, (golfers, winning, found) in enumerate(workers.map(price, sample.batches, firsts)):
            for each in found:
                ranking.add(each.order, each.entries)
            if (wanted := pool_needs.SIMS - firsts[nth]) > 0:
                lines = np.concatenate([each.lowest[:, [0, 1, -2, -1]] for each in found]).T
                leaders = np.concatenate([(each.order == 0).sum(1) for each in found])
                own = np.s_[..., :wanted]
                kept.append((golfers[own], winning[own], lines[own], leaders[own]))

    give_way()
    win, paid = ranking.expected[0], ranking.positions.sum(1).round(12)
    if field.remaining.any():
        win, paid = _kept_open(sample, pool, win, paid)
    golfers, winning, lines, leaders = (
        np.concatenate(part, -1) for part in zip(*kept, strict=True)
    )
    playing = _playing(situation, pool, rows, golfers)
    give_way()
    return PoolChances(
        standing=read_standing(situation, pool),
        win=win,
        paid=paid,
        payout=ranking.expected[1],
        payout_error=ranking.standard_error[1],
        decided=sample.runs == 1 and not field.remaining.any(),
        runs=Runs(picking, rows, playing, golfers, winning, lines.T, leaders),
    )


def _golfers_who_matter(sample: Sample, pool: Pool) -> tuple[Ints, Pool]:
    """Their rows, and the pool with its picks as places among them.

    By money, one whom nobody picked can still take a prize from one whom somebody did.
    """
    picked = pool.picks >= 0
    rows = sample.rows if pool.purse or not picked.any() else np.unique(pool.picks[picked])
    places = np.where(picked, np.searchsorted(rows, pool.picks), pool.picks)
    return rows, replace(pool, picks=places)


def _simulated(
    situation: Situation, pool: Pool, rows: Ints, batch: Draws, first: int
) -> tuple[Ints, Ints]:
    """Those golfers' scores, and winning scores. `first` is the batch's first simulation."""
    if pool.purse:
        golfers = pool_money.simulated(pool.purse, situation, batch, first)
    else:
        golfers = pool_strokes.simulated(pool, situation.field.start, batch, rows)
    finished = batch.state < kernel.MDF
    return golfers, pool_strokes.either(finished, batch.totals[-1], OUT).min(0)


def _kept_open(sample: Sample, pool: Pool, win: Floats, paid: Floats) -> tuple[Floats, Floats]:
    """Each entry's best and worst score is taken alone, so any doubt leaves a chance open."""
    if pool.purse:
        extremes = pool_money.extremes(pool.purse, sample)
    else:
        extremes = pool_strokes.extremes(pool, sample)
    best, worst = Scorer(pool, extremes).keys()
    surely_ahead = np.searchsorted(np.sort(worst), best)
    level_at_worst = np.searchsorted(np.sort(best), worst, "right") - 1
    alive, at_risk, places = best < ELIMINATED, worst == ELIMINATED, len(pool.payouts)
    return (
        kept_open(win, alive & (surely_ahead == 0), at_risk | (level_at_worst > 0)),
        kept_open(paid, alive & (surely_ahead < places), at_risk | (level_at_worst >= places)),
    )


def _playing(situation: Situation, pool: Pool, rows: Ints, golfers: Ints) -> Ints:
    """Places among `rows`. By money, a playoff is still to play for."""
    has_holes = np.asarray(situation.field.remaining.any((1, 2)))[rows]
    if pool.purse and not has_holes.any():
        return np.flatnonzero(np.ptp(golfers[-1, :-2], 1) > 0)
    return np.flatnonzero(has_holes)
