"""Each entry's chances in a pool, from the forecast's own simulations."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from sim_core.arrays import Floats, Ints
from sim_core.markets import playoffs, pool_money, pool_needs, pool_strokes
from sim_core.markets.pool_entries import ELIMINATED, Scorer
from sim_core.markets.pool_needs import Runs
from sim_core.markets.pool_rules import OUT, Pool
from sim_core.markets.pool_standings import Standing, read_standing
from sim_core.markets.ranking import Ranking
from sim_core.markets.sample import Sample
from sim_core.reprs import short_repr
from sim_core.settled import kept_open
from sim_core.simulate import kernel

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


def pool_chances(
    sample: Sample, pool: Pool, give_way: Callable[[], None] = lambda: None
) -> PoolChances:
    """`give_way` is called between short steps, so that more urgent work can go first."""
    field, entries = sample.situation.field, len(pool.picks)
    sample = playoffs.with_playoffs(sample) if pool.purse else sample
    payouts = pool.payouts[: max(entries, 1)]
    places, fitting = len(payouts), _SCORES // max(entries, 1)
    step = min(max(fitting - fitting % _FEWEST_SIMS, _FEWEST_SIMS), _MOST_SIMS)
    ranking = Ranking(entries, np.array([np.arange(places) == 0, payouts]))
    kept: list[tuple[Ints, Ints, Ints, Ints]] = []
    for done, golfers, winning in _simulated(sample, pool):
        for first in range(0, len(winning), step):
            give_way()
            own = slice(first, first + step)
            lowest, listed, order = Scorer(pool, golfers[..., own], winning[own]).leading(places)
            ranking.add(order, listed)
            if (wanted := min(pool_needs.SIMS - done - first, len(order))) > 0:
                own, lines = slice(first, first + wanted), lowest[:wanted, [0, 1, -2, -1]]
                leaders = np.count_nonzero(order[:wanted] == 0, 1)
                kept.append((golfers[..., own], winning[own], lines.T, leaders))

    give_way()
    win, paid = ranking.expected[0], ranking.positions.sum(1).round(12)
    if field.remaining.any():
        win, paid = _kept_open(sample, pool, win, paid)
    golfers, winning, lines, leaders = (
        np.concatenate(part, -1) for part in zip(*kept, strict=True)
    )
    give_way()
    return PoolChances(
        standing=read_standing(sample.situation, pool),
        win=win,
        paid=paid,
        payout=ranking.expected[1],
        payout_error=ranking.standard_error[1],
        decided=sample.runs == 1 and not field.remaining.any(),
        runs=Runs(pool, _playing(sample, pool, golfers), golfers, winning, lines.T, leaders),
    )


def _simulated(sample: Sample, pool: Pool) -> Iterator[tuple[int, Ints, Ints]]:
    """For each batch: how many simulations came before, golfers' scores, and winning scores."""
    done, situation = 0, sample.situation
    for batch in sample.batches:
        if pool.purse:
            golfers = pool_money.simulated(pool.purse, situation, batch, done)
        else:
            golfers = pool_strokes.simulated(pool, situation.field.start, batch)
        finished = batch.state < kernel.MDF
        yield done, golfers, pool_strokes.either(finished, batch.totals[-1], OUT).min(0)
        done += golfers.shape[-1]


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


def _playing(sample: Sample, pool: Pool, golfers: Ints) -> Ints:
    """By money, one whom nobody picked can still take a prize from one whom somebody did."""
    has_holes = np.asarray(sample.situation.field.remaining.any((1, 2)))
    if not pool.purse:
        return np.flatnonzero(has_holes & np.isin(np.arange(len(has_holes)), pool.picks))
    in_playoff = np.ptp(golfers[-1, :-2], 1) > 0
    return np.flatnonzero(has_holes if has_holes.any() else in_playoff)
