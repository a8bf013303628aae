"""The situations, draws and snapshots that readers' prices come from, each made once."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import numpy as np

from app.forecasts import limits
from app.forecasts.served import snapshot_bytes
from app.platform.background import until_done
from app.platform.cache import Cache, MemoryBudget
from app.platform.executors import ReadExecutors
from app.tournaments.catalogue import LogId
from cutline.inputs.to_core import Inputs
from cutline.prices.pricer import Groundwork
from cutline.prices.snapshot import Snapshot
from sim_core.generate import simulated_event
from sim_core.live.situation import Situation, assess
from sim_core.markets.finish import finishes
from sim_core.markets.matchups import matchup
from sim_core.markets.pools import Pool, pool_chances
from sim_core.markets.sample import Sample
from sim_core.markets.settlement import Outcome
from sim_core.model import Model
from sim_core.simulate.kernel_data import Plan

Result = TypeVar("Result")


def usual_sims(inputs: Inputs) -> int:
    """The snapshot's own number, so that prices match it, unless that is too much work."""
    affordable = limits.PLAYER_SIMS // 2 // len(inputs.definition.players)
    return min(inputs.definition.sims, limits.USUAL_SIMS, affordable)


class ForecastCache:
    """It is the `Results` of every pricer in a server, and so is used in readers' threads."""

    def __init__(self, budget: MemoryBudget, readers: ReadExecutors, threads: int) -> None:
        self.ready = False  # the markets' kernels are compiled
        self._readers, self._threads = readers, threads
        self._kept: Cache[Any] = budget.cache(_bytes, share=0.4)
        # Of the latest few forecasts, whether or not anyone reads their markets.
        self._groundwork: Cache[Groundwork] = budget.cache(_bytes, share=0.02)

    @property
    def spare_threads(self) -> int:
        """For a reader who arrives now. A crowd of them must leave a core for scores."""
        return self._threads if self._readers.work.is_idle else 1

    def keep_groundwork(self, groundwork: Groundwork) -> None:
        """Only that of a write that has been committed."""
        self._groundwork.keep(groundwork.inputs.key, groundwork)

    def groundwork(self, inputs: Inputs) -> Groundwork | None:
        self.give_way()
        return self._groundwork.find(inputs.key)

    def recent_inputs(self, log_id: LogId, seq: int) -> Inputs | None:
        """Those of a write that was forecast here lately, which saves folding the log up to it."""
        found = self._groundwork.find((*log_id, seq, ""))
        return found.inputs if found else None

    def get(self, key: Hashable, make: Callable[[], Result]) -> Result:
        result: Result = self._kept.get(key, make)
        self.give_way()  # each of these is a step of a longer job
        return result

    def give_way(self) -> None:
        self._readers.priority.give_way()

    async def warm_up(self, model: Model) -> None:
        """So that no request has to compile."""
        async for attempt in until_done("The trial pool"):
            with attempt:
                await self._readers.work.run(lambda: call_market_kernels(model))
        self.ready = True


def _bytes(
    result: Groundwork | Situation | Plan | Outcome | Sample | Snapshot | float,
) -> int:
    match result:
        case float() | int():
            return 0
        case Groundwork(inputs, situation, plan, snapshot):
            return 2 * inputs.facts.at.nbytes + _bytes(situation) + _bytes(plan) + _bytes(snapshot)
        case Plan():
            return 2 * (result.cards.nbytes + result.steps.nbytes)
        case Situation():
            return 8 * result.posterior.times.nbytes
        case Outcome():
            return 40 * result.table.nbytes  # with the cards and facts behind it
        case Sample():
            draws = sum(each.totals.nbytes + 2 * each.state.nbytes for each in result.batches)
            return draws + _bytes(result.situation)
        case Snapshot():
            return snapshot_bytes(result)


def call_market_kernels(model: Model) -> None:
    """Price a matchup, a finish and a pool, which call every kernel that the markets add."""
    tournament, facts = simulated_event(model, players=12)
    facts.strokes[:, 1:], facts.status, facts.winner_id = 0, None, None
    sample = Sample.draw(assess(tournament, facts, model), 100)
    matchup(sample, np.arange(2))
    finishes(sample)
    pool_chances(sample, Pool(np.array([[0, 1], [2, 3]]), 1, "worst", np.ones(1)))
