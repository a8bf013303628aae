"""The simulations that every market is read from."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from sim_core import checks
from sim_core.arrays import Ints
from sim_core.live.situation import Situation
from sim_core.markets.reach import Reach, read_reach
from sim_core.reprs import counted
from sim_core.simulate.draws import Draws, draws
from sim_core.simulate.kernel_data import Plan


@dataclass(frozen=True)
class Sample:
    situation: Situation
    sims: int  # as asked for; one run stands for them all once nothing is left to play
    batches: tuple[Draws, ...]
    seed: int
    rows: Ints  # of the players in the batches, rising

    def __repr__(self) -> str:
        return f"<Sample: {self.situation.summary()}; {counted(self.sims, 'simulation')}>"

    @classmethod
    def draw(
        cls,
        situation: Situation,
        sims: int = 20_000,
        seed: int = 0,
        through: int | None = None,
        rows: Collection[int] | None = None,
        threads: int = 1,
        plan: Plan | None = None,
    ) -> Self:
        """The first `sims` simulations of the forecast with this seed.

        With `through` they stop after that round, and with `rows` only those players are kept.
        Either is quicker, but prices nothing beyond them. A `plan` is as in `draws`.
        """
        checks.whole("sims", sims, 1)
        field, runs = situation.field, sims if situation.field.remaining.any() else 1
        kept = np.arange(len(field.status)) if rows is None else np.unique(list(rows))
        only = None if rows is None else kept
        batches = tuple(draws(situation, runs, seed, through, only, threads, plan))
        if field.winner is not None:  # he cannot withdraw, whatever was drawn
            for batch in batches:
                batch.completed[kept == field.winner] = field.rounds
        return cls(situation, sims, batches, seed, kept)

    @cached_property
    def runs(self) -> int:
        return sum(batch.state.shape[-1] for batch in self.batches)

    @cached_property
    def reach(self) -> Reach:
        return read_reach(self.situation)

    @cached_property
    def places(self) -> Ints:
        """By player: where he is in each batch. It is out of range if he was not kept."""
        places = np.full(len(self.situation.field.status), len(self.rows))
        places[self.rows] = np.arange(len(self.rows))
        return places

    def of(self, rows: Ints) -> Draws:
        """Every simulation of a few players, as one batch."""
        own = self.places[rows]
        return Draws(
            totals=np.concatenate([batch.totals[:, own] for batch in self.batches], -1),
            completed=np.concatenate([batch.completed[own] for batch in self.batches], -1),
            state=np.concatenate([batch.state[own] for batch in self.batches], -1),
            playoff_weight=self.batches[0].playoff_weight[own],
            lead=np.concatenate([batch.lead for batch in self.batches]),
        )


def round_scores(totals: Ints, start: Ints) -> Ints:
    """By round, player and simulation: each round's own score, from the running totals."""
    scores = np.empty(totals.shape, totals.dtype)
    np.subtract(totals[1:], totals[:-1], scores[1:])
    np.subtract(totals[0], start[:, None].astype(totals.dtype), scores[0])
    return scores
