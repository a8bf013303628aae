"""Who wins each simulation, for the markets in which a playoff counts."""

from dataclasses import replace

import numpy as np

from sim_core.arrays import Bools, Ints
from sim_core.markets.finish import finish_order
from sim_core.markets.ranking import UNPLACED
from sim_core.markets.sample import Sample
from sim_core.simulate.draws import Draws

_GOLDEN = (5**0.5 - 1) / 2  # its multiples spread evenly, so playoffs need no random numbers


def with_playoffs(sample: Sample) -> Sample:
    """One run cannot stand for all when a playoff is all that is left."""
    batch = sample.batches[0]
    if sample.situation.field.remaining.any() or _leaders(finish_order(batch)).sum() < 2:
        return sample

    def repeated(by_simulation: Ints) -> Ints:
        return np.broadcast_to(by_simulation, (*by_simulation.shape[:-1], min(sample.sims, 4096)))

    totals, completed, state = map(repeated, (batch.totals, batch.completed, batch.state))
    lead = repeated(batch.lead)
    return replace(sample, batches=(Draws(totals, completed, state, batch.playoff_weight, lead),))


def champions(batch: Draws, order: Ints, first: int) -> Bools:
    """By player and simulation: he wins it.

    `order` is the batch's `finish_order`, and `first` is the number of its first simulation.
    """
    leaders = _leaders(order)
    (tied,) = np.nonzero(leaders.sum(0, np.int16) > 1)
    weights = np.cumsum(leaders[:, tied] * batch.playoff_weight[:, None], 0, float)
    drawn = ((first + tied) * _GOLDEN + 0.5) % 1 * weights[-1]
    leaders[:, tied] = False
    leaders[(weights > drawn).argmax(0), tied] = weights[-1] > 0
    return leaders


def may_win(sample: Sample) -> tuple[Bools, Bools]:
    """By player: he may still win the event, and he is sure to."""
    best, worst = sample.reach.best_finish, sample.reach.worst_finish
    may = (best <= worst.min()) & (best < np.inf) & (sample.batches[0].playoff_weight > 0)
    return may, may & (best == worst) & (may.sum() == 1)


def _leaders(order: Ints) -> Bools:
    leads: Bools = order == np.minimum(order.min(0), UNPLACED - 1)
    return leads
