"""Where each player finishes, and what that pays."""

from dataclasses import dataclass

import numpy as np

from sim_core.arrays import Bools, Floats, Ints
from sim_core.jit import lean_kernel
from sim_core.markets.ranking import UNPLACED, Ranking
from sim_core.markets.reach import Reach
from sim_core.markets.sample import Sample
from sim_core.reprs import short_repr
from sim_core.settled import kept_open
from sim_core.simulate import kernel
from sim_core.simulate.draws import Draws
from sim_core.simulate.kernel_data import UNPLACED as NO_POSITION

_PASSES_A_SORT = 200  # sorting the field costs as much as counting those ahead of so many players


@dataclass(frozen=True)
class Finishes:
    """Chances by player, as they were asked for.

    Ties share the best position, and a playoff's losers share second.
    """

    positions: Floats  # by player and position - 1; 0 where no simulation ended so
    no_position: Floats  # cut, withdrawn or disqualified
    make_cut: Floats

    __repr__ = short_repr


def finishes(sample: Sample, rows: Ints | None = None) -> Finishes:
    """Of these players, or else of all."""
    field, reach = sample.situation.field, sample.reach
    rows = np.arange(len(field.status)) if rows is None else rows
    unplaced, made = np.zeros((2, len(rows)))
    for batch in sample.batches:
        state = batch.state[rows]
        unplaced += (state >= kernel.CUT).sum(1, np.int32)
        if field.cut:
            survived = (batch.completed[rows] >= field.cut.after_round) & (state != kernel.CUT)
            made += survived.sum(1, np.int32)
    is_open = field.cut and field.made_cut is None
    make_cut = made / sample.runs if is_open else 1.0 * reach.sure_of_cut[rows]
    may_lack, may_have = reach.worst_finish[rows] == np.inf, reach.best_finish[rows] < np.inf
    return Finishes(
        positions=kept_open(_positions(sample, rows), False, _may_move(reach)[rows, None]),
        no_position=kept_open(unplaced / sample.runs, may_lack, may_have),
        make_cut=kept_open(make_cut, reach.may_make_cut[rows], ~reach.sure_of_cut[rows]),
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
    ranking = _ranking(sample, payouts[None, : len(sample.rows)])
    return ranking.expected[0], ranking.standard_error[0]


def _positions(sample: Sample, rows: Ints) -> Floats:
    if len(rows) > _PASSES_A_SORT:
        return _ranking(sample, np.zeros((0, len(sample.rows)))).positions[rows]
    counts = np.zeros((len(rows), len(sample.rows)))
    for batch in sample.batches:
        space = np.empty(len(batch.lead), np.int16), np.zeros(len(batch.lead))
        weight = batch.playoff_weight.astype(float)
        _count_positions(batch.order, batch.lead, weight, rows, *space, counts)
    return counts / sample.runs


def _ranking(sample: Sample, prizes: Floats) -> Ranking:
    ranking = Ranking(len(sample.rows), prizes, sample.batches[0].playoff_weight)
    for batch in sample.batches:
        rows = np.flatnonzero(batch.placed.any(1))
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


@lean_kernel
def _count_positions(
    order: Ints,
    lead: Ints,
    weight: Floats,
    rows: Ints,
    ahead: Ints,
    of_leaders: Floats,
    positions: Floats,
) -> None:
    """Add a batch to `positions`. The loops over the field have no branch, so they vectorise."""
    for player in range(len(order)):
        his, in_playoff = order[player], weight[player]
        for sim in range(len(lead)):
            of_leaders[sim] += in_playoff * (his[sim] == lead[sim])
    for nth in range(len(rows)):
        own, in_playoff = order[rows[nth]], weight[rows[nth]]
        for sim in range(len(lead)):
            ahead[sim] = 0
        for player in range(len(order)):
            his = order[player]
            for sim in range(len(lead)):
                ahead[sim] += his[sim] < own[sim]
        for sim in range(len(lead)):
            if own[sim] == lead[sim] < NO_POSITION and in_playoff != of_leaders[sim]:
                positions[nth, 0] += in_playoff / of_leaders[sim]
                positions[nth, 1] += 1 - in_playoff / of_leaders[sim]
            elif own[sim] < NO_POSITION:
                positions[nth, ahead[sim]] += 1
