"""Moments in events of every format, and each of their simulations as plain Python."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from sim_core.facts import Exit
from sim_core.generate import play_out
from sim_core.live.situation import assess
from sim_core.markets.sample import Sample
from sim_core.simulate import kernel
from sim_core.tournament import Course, CutRule, TeeTime
from tests.sim_core.events import COURSE, MODEL, PARS, after_hours, event, played

SIMS, SEED = 300, 7
FRAIL = MODEL.with_values({"players": {"withdrawal": (-1.8, -1.8, 0.02)}})  # to see withdrawals


def _generated(hours, **rules):
    tournament = event(np.linspace(1.5, -1.5, 14).tolist(), **{"cut": CutRule(2, 7), **rules})
    tournament, facts = play_out(tournament, FRAIL, seed=3)
    return tournament, facts if hours is None else after_hours(facts, hours)


def _two_courses():
    south = Course("south", (3, *PARS[1:]))
    tees = tuple(TeeTime(f"p{n}", 1 + n % 2, course="south") for n in range(8))
    tournament = event(8, courses=(COURSE, south), cut=CutRule(3, 4), tee_times=tees)
    return tournament, played(tournament, [-3, -1, 0, 0, 1, 2, None, None])


def _starting_strokes():
    tournament = event(6)
    players = (replace(p, starting_strokes=-n) for n, p in enumerate(tournament.players))
    return replace(tournament, players=tuple(players)), played(tournament, [0, 1, 2, None, 0, 1])


def _stated(*rounds, rules=None, **facts):
    tournament = event(len(rounds[0]), **{"rounds": len(rounds), **(rules or {})})
    return tournament, played(tournament, *rounds, **facts)


_TIED = [-2, -2, -2, 0, 0, 3], [0] * 6
_EXITS = {"p1": Exit("dns"), "p2": Exit("wd", 2), "p3": Exit("dq", 3)}
_SECOND_CUT = {"cut": CutRule(2, 5, second_cut_above=5)}

CASES = {
    "before": lambda: _generated(-1),
    "friday": lambda: _generated(28),
    "sunday": lambda: _generated(77),
    "final": lambda: _generated(None),
    "stableford": lambda: _generated(28, scoring="stableford"),
    "second_cut": lambda: _generated(28, cut=CutRule(2, 5, second_cut_above=5)),
    "second_cut_made": lambda: _stated(
        [0] * 6 + [9], [0] * 7, [0, 1, 2, 3, 4, 5, None], [None] * 7, rules=_SECOND_CUT
    ),
    "two_courses": _two_courses,
    "starting_strokes": _starting_strokes,
    "playoff": lambda: _stated(*_TIED),
    "playoff_under_way": lambda: _stated(*_TIED, playoff={("p0", 1): 4, ("p1", 1): 5}),
    "playoff_won": lambda: _stated(*_TIED, status="final", winner_id="p1"),
    "shortened": lambda: _stated([-2, 0, 0, 1], [0, -1, 0, 0], rules={"rounds": 4}, status="final"),
    "exits": lambda: _stated(
        [0, None, -4, -3, 1, 5],
        [0, None, None, 0, 0, 0],
        [1] + [None] * 5,
        rules={"cut": CutRule(2, 3)},
        exits=_EXITS,
    ),
}


@cache
def sample_of(name):
    return Sample.draw(assess(*CASES[name](), FRAIL), SIMS, SEED)


def stated(*rounds, **options):
    """The sample of an event with these scores to par, by round and player."""
    return Sample.draw(assess(*_stated(*rounds, **options), MODEL), SIMS, SEED)


class Result(NamedTuple):
    """One player in one simulation."""

    rounds: list  # the scores of those that he completed
    total: int
    state: int

    @property
    def finished(self):
        return self.state < kernel.MDF


def simulations(sample):
    start, whole = sample.situation.field.start, sample.of(np.arange(len(sample.reach.best.T)))
    for sim in range(sample.runs):
        results = []
        for row, first in enumerate(start.tolist()):
            totals = [first, *whole.totals[: whole.completed[row, sim], row, sim].tolist()]
            results.append(Result(np.diff(totals).tolist(), totals[-1], whole.state[row, sim]))
        yield results
