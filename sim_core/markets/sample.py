"""The simulations that every market is read from."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from sim_core import checks
from sim_core.arrays import Ints
from sim_core.live.situation import Situation
from sim_core.markets.reach import Reach, read_reach
from sim_core.reprs import counted
from sim_core.simulate.draws import Draws, draws


@dataclass(frozen=True)
class Sample:
    situation: Situation
    sims: int  # as asked for; one run stands for them all once nothing is left to play
    batches: tuple[Draws, ...]
    seed: int

    def __repr__(self) -> str:
        return f"<Sample: {self.situation.summary()}; {counted(self.sims, 'simulation')}>"

    @classmethod
    def draw(
        cls, situation: Situation, sims: int = 20_000, seed: int = 0, through: int | None = None
    ) -> Self:
        """The first `sims` simulations of the forecast with this seed.

        With `through` they stop after that round. That is quicker, but prices nothing beyond it.
        """
        checks.whole("sims", sims, 1)
        runs = sims if situation.field.remaining.any() else 1
        batches = tuple(draws(situation, runs, seed, through))
        if situation.field.winner is not None:  # he cannot withdraw, whatever was drawn
            for batch in batches:
                batch.completed[situation.field.winner] = situation.field.rounds
        return cls(situation, sims, batches, seed)

    @cached_property
    def runs(self) -> int:
        return sum(batch.state.shape[-1] for batch in self.batches)

    @cached_property
    def reach(self) -> Reach:
        return read_reach(self.situation)

    def of(self, rows: Ints) -> Draws:
        """Every simulation of a few players, as one batch."""
        return replace(
            self.batches[0],
            totals=np.concatenate([batch.totals[:, rows] for batch in self.batches], -1),
            completed=np.concatenate([batch.completed[rows] for batch in self.batches], -1),
            state=np.concatenate([batch.state[rows] for batch in self.batches], -1),
            playoff_weight=self.batches[0].playoff_weight[rows],
            lead=np.concatenate([batch.lead for batch in self.batches]),
        )


def round_scores(totals: Ints, start: Ints) -> Ints:
    """By round, player and simulation: each round's own score, from the running totals."""
    scores = totals.copy()
    scores[1:] -= totals[:-1]
    scores[0] -= start[:, None].astype(totals.dtype)
    return scores
