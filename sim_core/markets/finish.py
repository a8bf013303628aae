"""Where each player finishes, and what that pays."""

from dataclasses import dataclass

import numpy as np

from sim_core.arrays import Bools, Floats, Ints
from sim_core.markets.ranking import UNPLACED, Ranking
from sim_core.markets.reach import Reach
from sim_core.markets.sample import Sample
from sim_core.reprs import short_repr
from sim_core.settled import kept_open
from sim_core.simulate import kernel
from sim_core.simulate.draws import Draws


@dataclass(frozen=True)
class Finishes:
    """Chances by player. Ties share the best position, and a playoff's losers share second."""

    positions: Floats  # by player and position - 1; 0 where no simulation ended so
    no_position: Floats  # cut, withdrawn or disqualified
    make_cut: Floats

    __repr__ = short_repr


def finishes(sample: Sample) -> Finishes:
    field, reach = sample.situation.field, sample.reach
    positions = _ranking(sample, np.zeros((0, len(field.status)))).positions
    unplaced = sum((~batch.placed).sum(1) for batch in sample.batches) / sample.runs
    make_cut: Floats = 1.0 * reach.sure_of_cut
    if field.cut and field.made_cut is None:
        made = (
            (batch.completed >= field.cut.after_round) & (batch.state != kernel.CUT)
            for batch in sample.batches
        )
        make_cut = np.sum([each.sum(1) for each in made], 0) / sample.runs
    return Finishes(
        positions=kept_open(positions, False, _may_move(reach)[:, None]),
        no_position=kept_open(unplaced, reach.worst_finish == np.inf, reach.best_finish < np.inf),
        make_cut=kept_open(make_cut, reach.may_make_cut, ~reach.sure_of_cut),
    )


def position_limits(reach: Reach, row: int) -> tuple[int, int] | None:
    """The best and worst position that the cards still allow him, playoffs aside; None if none."""
    if reach.best_finish[row] == np.inf:
        return None
    sure_to_be_ahead = reach.worst_finish < reach.best_finish[row]
    may_be_ahead = np.delete(reach.best_finish, row) < reach.worst_finish[row]
    return 1 + int(sure_to_be_ahead.sum()), 1 + int(may_be_ahead.sum())


def prize_money(sample: Sample, payouts: Floats) -> tuple[Floats, Floats]:
    """Each player's expected prize and its standard error. `payouts` is by place, from first."""
    ranking = _ranking(sample, payouts[None, : len(sample.situation.field.status)])
    return ranking.expected[0], ranking.standard_error[0]


def _ranking(sample: Sample, prizes: Floats) -> Ranking:
    ranking = Ranking(len(sample.situation.field.status), prizes, sample.batches[0].playoff_weight)
    for batch in sample.batches:
        (rows,) = batch.placed.any(1).nonzero()
        ranking.add(finish_order(batch)[rows].T, rows[None])
    return ranking


def finish_order(batch: Draws) -> Ints:
    """As `Draws.order`, without the wide gaps between states that a counting sort would walk."""
    totals, placed = batch.totals[-1].astype(np.int32), batch.placed
    totals += np.sign(batch.state) * (np.ptp(totals) + 1)
    return np.where(placed, totals, np.int32(UNPLACED))


def _may_move(reach: Reach) -> Bools:
    """Whose position is open: he has holes to play, or someone who has may pass or catch him."""
    is_open = reach.best_finish < reach.worst_finish
    chaser = reach.best_finish.min(where=is_open, initial=np.inf)
    leads = reach.worst_finish == reach.worst_finish.min()
    moves: Bools = is_open | (chaser < reach.best_finish) | leads & (chaser == reach.best_finish)
    return moves
