"""The forecast: a pure function of the tournament, the facts, the model and a seed."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sim_core import checks
from sim_core.arrays import Floats, Ints
from sim_core.facts import Facts
from sim_core.live.situation import Situation, assess
from sim_core.model import Model
from sim_core.reprs import counted
from sim_core.rules.cards import as_shown
from sim_core.rules.result import PLACES
from sim_core.rules.standings import Standings
from sim_core.settled import EXTREME_WEIGHT, with_extremes
from sim_core.simulate.kernel_data import LINE_OFFSET, SHARE_UNIT, Plan
from sim_core.simulate.plan import make_plan
from sim_core.simulate.tallies import tallies
from sim_core.tournament import Tournament


@dataclass(frozen=True)
class Forecast:
    """Probabilities by player, in the tournament's order."""

    situation: Situation
    plan: Plan  # for drawing the same simulations again
    sims: int
    win: Floats
    top: dict[int, Floats]  # by number of places, ties paid in full
    top_dead_heat: dict[int, Floats]
    make_cut: Floats
    cut_line: dict[int, float]  # the worst score that makes it: to par, or in points

    def __repr__(self) -> str:
        players, rows = self.situation.tournament.players, np.argsort(-self.win, kind="stable")[:3]
        best = ", ".join(f"{players[row].id} {self.win[row]:.1%}" for row in rows)
        sims = counted(self.sims, "simulation")
        return f"<Forecast: {self.situation.summary()}; {sims}; to win: {best}>"

    @property
    def standings(self) -> Standings:
        return self.situation.standings


def forecast(
    tournament: Tournament,
    facts: Facts,
    model: Model,
    sims: int = 20_000,
    seed: int = 0,
    threads: int = 1,
    places: Sequence[int] = PLACES,
) -> Forecast:
    """Update on the facts and simulate the rest. The result does not depend on `threads`."""
    return simulate(assess(tournament, facts, model), sims, seed, threads, places)


def simulate(
    situation: Situation,
    sims: int = 20_000,
    seed: int = 0,
    threads: int = 1,
    places: Sequence[int] = PLACES,
    plan: Plan | None = None,
) -> Forecast:
    """A `plan` that was made for this situation and seed saves making another."""
    checks.whole("sims", sims, 1)
    checks.whole("threads", threads, 1)
    for each in places:
        checks.whole("each of places", each, 1)
    plan = plan or make_plan(situation, seed)
    field, tops = situation.field, np.unique(places).astype(int)
    runs, cases = sims if field.remaining.any() else 1, 2 * len(plan.players)
    drawn, extreme = tallies(plan, runs, cases, tops, threads)

    def chance(count: Ints, extreme_count: Ints, unit: int = 1) -> Floats:
        return with_extremes(count / unit / runs, extreme_count / unit, cases)

    dead_heat = chance(drawn.top_shares, extreme.top_shares, SHARE_UNIT)
    win = chance(drawn.win_shares * (extreme.win_shares > 0), extreme.win_shares, SHARE_UNIT)
    win = _add_to_one(win, at_most=dead_heat.min(0, initial=1))
    dead_heat = np.maximum(dead_heat, win)
    top = np.maximum(chance(drawn.top, extreme.top), dead_heat)
    if plan.rules.cut_round:
        make_cut = np.maximum(chance(drawn.made_cut, extreme.made_cut), top.max(0, initial=0))
        lines, shares = _open_cut_line(drawn.cut_line, extreme.cut_line)
    else:
        make_cut = 1.0 * (field.active if field.made_cut is None else field.made_cut | field.active)
        lines = np.array([] if field.cut_line is None else [field.cut_line], int)
        shares = np.ones(len(lines))
    shown = as_shown(lines, situation.tournament.scoring)
    return Forecast(
        situation=situation,
        plan=plan,
        sims=sims,
        win=win,
        top=dict(zip(tops.tolist(), top, strict=True)),
        top_dead_heat=dict(zip(tops.tolist(), dead_heat, strict=True)),
        make_cut=make_cut,
        cut_line=dict(zip(shown.tolist(), shares.tolist(), strict=True)),
    )


def _open_cut_line(drawn: Ints, extreme: Ints) -> tuple[Ints, Floats]:
    """The lines and their chances. One that could still move leaves a trace to its neighbour."""
    shares = drawn / max(drawn.sum(), 1)
    if np.count_nonzero(drawn) == 1:
        line = drawn.argmax()
        shares[line - 1] = EXTREME_WEIGHT * extreme[:line].any()
        shares[line + 1] = EXTREME_WEIGHT * extreme[line + 1 :].any()
    (lines,) = shares.nonzero()
    return lines - LINE_OFFSET, shares[lines] / shares.sum()


def _add_to_one(win: Floats, at_most: Floats) -> Floats:
    """Scale the chances to add up to 1, none above the player's chance of a place.

    Places are counted, so a long shot may have had none in the simulations. The bound gives way
    only if so few are left that all might withdraw.
    """
    capped = np.zeros(len(win), bool)
    while (rest := win[~capped].sum()) > 0:
        scaled = np.where(capped, at_most, win * (1 - at_most[capped].sum()) / rest)
        if not (scaled > at_most).any():
            return scaled
        capped |= scaled > at_most
    capped_win: Floats = at_most * capped / (at_most[capped].sum() or 1)
    return capped_win
