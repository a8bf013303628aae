"""The forecast's own simulations, regenerated and kept whole, for markets beyond the live ones."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from sim_core.arrays import Bools, Floats, Ints
from sim_core.live.situation import Situation
from sim_core.reprs import short_repr
from sim_core.simulate import kernel
from sim_core.simulate.kernel_data import LANES, Kept, Plan, new_block
from sim_core.simulate.plan import make_plan
from sim_core.simulate.tallies import new_tally
from sim_core.simulate.threads import new_run, on_threads

_PLAYER_LANES = 1 << 18  # in a batch, which keeps it to a few megabytes


@dataclass(frozen=True)
class Draws:
    """A batch of simulations, which run along the last axis. Low scores are good."""

    # By round and player: the running total, starting strokes included. It means nothing for
    # a round that he did not complete.
    totals: Ints
    completed: Ints  # by player: how many rounds
    state: Ints  # by player, at the end: one of the kernel's states
    playoff_weight: Floats  # players who tie for the lead win in proportion to it
    lead: Ints  # the least `order` in the whole field, or UNPLACED if nobody has a position

    __repr__ = short_repr

    @property
    def placed(self) -> Bools:
        """Who has a finishing position."""
        return self.state < kernel.CUT

    @property
    def order(self) -> Ints:
        """Lower finishes higher, before any playoff that is still to come."""
        order: Ints = self.totals[-1] + self.state
        return order


def draws(
    situation: Situation,
    sims: int,
    seed: int = 0,
    through: int | None = None,
    rows: Ints | None = None,
    threads: int = 1,
    plan: Plan | None = None,
) -> Iterator[Draws]:
    """The first `sims` simulations of the forecast with this seed, a batch at a time.

    With `through`, they stop after that round, and say nothing of the finish. With `rows`, the
    whole field plays but only those players are kept, in one batch. A `plan` that was made for
    this situation and seed saves making another.
    """
    plan = plan or make_plan(situation, seed)
    plan = plan._replace(known=plan.known[:through])
    players = len(plan.players)
    size = sims if rows is not None else LANES * max(threads, _PLAYER_LANES // (players * LANES))
    rows = np.arange(players)[slice(None) if rows is None else rows]
    places = np.empty(0, int)
    spaces = [(new_block(plan), new_tally(plan, places)) for _ in range(threads)]

    def batch(first: int, count: int) -> Draws:
        run, lanes = new_run(first, first + count), count + -count % LANES
        results = np.empty((len(plan.known) + 2, len(rows), lanes), np.int16)
        kept = Kept(rows, results, np.empty(lanes, np.int16))

        def play(nth: int) -> None:
            block, tally = spaces[nth]
            kernel.play_blocks(plan, block, run, places, tally, kept)

        on_threads(play, run, threads)
        used, weights = results[..., :count], plan.players["playoff_weight"][rows]
        return Draws(used[:-2], used[-2], used[-1], weights, kept.lead[:count])

    return (batch(first, min(size, sims - first)) for first in range(0, sims, size))
