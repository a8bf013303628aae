"""From simulated rounds to the markets, for a model that draws its own scores."""

from itertools import accumulate

import numpy as np

from sim_core.arrays import Bools, Floats, Ints
from sim_core.backtest import Chances
from sim_core.rules.field import Field
from sim_core.rules.result import PLACES
from sim_core.tournament import CutRule

UNPLACED = np.int16(16_000)
_SECOND_CUT = np.int16(6_000)  # added to the total of its losers, who follow all who play on


def settle(field: Field, scores: Ints) -> Chances:
    """`scores` is to par, by round, player and simulation. Tied leaders share the win equally."""
    final, made_cut, lines = finish(field, scores)
    ranked, placed = _best(final, max(PLACES)), final < UNPLACED
    leaders = placed & (final == ranked[0])
    win = leaders @ (1 / np.maximum(leaders.sum(0), 1)) / final.shape[1]
    tops = [_share(final <= ranked[:places][-1].clip(max=UNPLACED - 1)) for places in PLACES]
    values, counts = np.unique(lines, return_counts=True)
    cut_line = dict(zip(values.tolist(), (counts / final.shape[1]).tolist(), strict=True))
    return Chances(np.array([win, *tops, _share(made_cut)]), cut_line)


def finish(field: Field, scores: Ints) -> tuple[Ints, Bools, Ints]:
    """By player and simulation, the final total or `UNPLACED`, and who made the cut; its lines."""
    totals = list(accumulate(scores, initial=field.start.astype(np.int16)[:, None]))
    cut, lines = field.cut, np.zeros(0, int)
    made_cut = (field.active if field.made_cut is None else field.made_cut)[:, None]
    if cut and field.made_cut is None:
        due = (field.last_round >= cut.after_round)[:, None]
        made_cut, lines = _cut(totals[cut.after_round], due, cut)
    final = totals[field.rounds]
    stopped = np.array(field.status)[:, None] == "mdf"
    if cut and cut.second_cut_above is not None and (field.second_cut_open or stopped.any()):
        if field.second_cut_open:
            due = made_cut & (field.last_round > cut.after_round)[:, None]
            kept, _ = _cut(totals[cut.after_round + 1], due, cut)
            stopped = due & ~kept & (made_cut.sum(0) > cut.second_cut_above)
        final = np.where(stopped, totals[cut.after_round + 1] + _SECOND_CUT, final)
    placed = made_cut & np.isin(field.status, ("active", "mdf"))[:, None]
    return np.where(placed, final, UNPLACED), made_cut, lines


def _share(happened: Bools) -> Floats:
    return np.array([np.count_nonzero(row) / len(row) for row in happened])


def _cut(totals: Ints, due: Bools, cut: CutRule) -> tuple[Bools, Ints]:
    ranked = _best(np.where(due, totals, UNPLACED), cut.size)
    last = ranked.max(0, where=ranked < UNPLACED, initial=-UNPLACED)
    lines = np.maximum(last, ranked[0] + (cut.within or 0))
    return due & (totals <= lines), lines


def _best(totals: Ints, places: int) -> Ints:
    """The totals in the first places, by place and simulation."""
    rows = totals.T.astype(np.int32, order="C")  # as numpy's vectorised sort needs them
    rows.sort()
    return rows[:, :places].T.astype(np.int16, order="C")
