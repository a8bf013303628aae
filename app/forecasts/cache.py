"""A tournament as of any write: its inputs, situation, draws and snapshot, each made once."""

import asyncio

import numpy as np
from sqlalchemy import Engine

from app.forecasts import limits
from app.forecasts.channel import Channel
from app.forecasts.forecaster import Forecaster
from app.forecasts.hub.interface import Snapshot
from app.platform.executors import BoundedExecutor, Memo
from app.platform.sql import connected
from app.tournaments import log
from app.tournaments.state import Inputs, State
from app.tournaments.store import TournamentStore
from cutline.errors import NotFoundError
from cutline.prices.snapshot import make_snapshot
from sim_core.forecast import simulate
from sim_core.generate import simulated_event
from sim_core.live.situation import Situation, assess
from sim_core.markets.finish import Finishes, finishes
from sim_core.markets.pools import Pool, pool_chances
from sim_core.markets.sample import Sample
from sim_core.model import Model

_SAMPLE_BYTES = 128 * 2**20
_CHECKPOINT_WRITES = 500  # an earlier state is folded from the last kept one before it


def usual_sims(inputs: Inputs) -> int:
    """The snapshot's own number, so that prices match it, unless that is too much work."""
    affordable = limits.PLAYER_SIMS // 2 // len(inputs.definition.players)
    return min(inputs.definition.sims, limits.USUAL_SIMS, affordable)


class ForecastCache:
    """Its coroutines run on the event loop, and its other methods in the workshop."""

    def __init__(self, engine: Engine, ledger: TournamentStore, threads: int) -> None:
        self.workshop = BoundedExecutor(threads, limits.WAITING)
        self.lookups = BoundedExecutor(
            1, limits.WAITING_LOOKUPS
        )  # brief queries, kept out of its queue
        self._engine, self._ledger = engine, ledger
        self._states, self._inputs = Memo[State](64), Memo[Inputs](16)
        self._situations, self._snapshots = Memo[Situation](16), Memo[Snapshot](32)
        self._samples = Memo[Sample](_SAMPLE_BYTES, _sample_bytes)
        self._finishes = Memo[Finishes](
            _SAMPLE_BYTES // 4, lambda each: each.positions.nbytes + 2**12
        )
        self._warming: asyncio.Task[None] | None = None

    def start(self, forecaster: Forecaster, model: Model) -> None:
        """Compile the markets' kernels once the live ones are done, so that no request has to."""

        async def warm_up() -> None:
            await forecaster.warm_up()
            await self.workshop.run(lambda: _rehearse(model))

        self._warming = asyncio.create_task(warm_up())

    @property
    def ready(self) -> bool:
        return self._warming is not None and self._warming.done()

    def close(self) -> None:
        if self._warming:
            self._warming.cancel()
        self.workshop.close()
        self.lookups.close()

    async def latest(self, tournament_id: str, channel: Channel) -> Inputs:
        """With every write that this process knows of."""
        key = tournament_id, channel.log_seq

        async def read() -> Inputs:
            inputs = await self._ledger.inputs(*key)
            return self._inputs.keep((tournament_id, inputs.seq), inputs)

        return self._inputs.find(key) or await self.workshop.once(("latest", key), read)

    async def as_of(self, tournament_id: str, seq: int) -> Inputs:
        key = tournament_id, seq
        return self._inputs.find(key) or await self.workshop.once(
            ("as of", key),
            lambda: self.workshop.run(lambda: self._inputs.keep(key, self._fold(*key).inputs())),
        )

    def situation(self, inputs: Inputs) -> Situation:
        return self._situations.get(
            (inputs.tournament_id, inputs.seq),
            lambda: assess(inputs.tournament, inputs.facts, inputs.priors.model),
        )

    def sample(self, inputs: Inputs, sims: int) -> Sample:
        return self._samples.get(
            (inputs.tournament_id, inputs.seq, sims),
            lambda: Sample.draw(self.situation(inputs), sims, inputs.definition.seed),
        )

    def finishes(self, inputs: Inputs, sims: int) -> Finishes:
        key = inputs.tournament_id, inputs.seq, sims
        return self._finishes.get(key, lambda: finishes(self.sample(inputs, sims)))

    def snapshot(self, inputs: Inputs, sims: int, live: Snapshot | None = None) -> Snapshot:
        """`live` is the latest that was served, which saves simulating if it is the one wanted."""
        if live and (live.seq, inputs.definition.sims) == (inputs.seq, sims):
            return live
        seed = inputs.definition.seed
        return self._snapshots.get(
            (inputs.tournament_id, inputs.seq, sims),
            lambda: make_snapshot(inputs, simulate(self.situation(inputs), sims, seed)),
        )

    def passing_snapshot(self, tournament_id: str, seq: int) -> tuple[Inputs, Snapshot]:
        """Of a write that nobody will ask for again, so it takes no room from those they do."""
        inputs = self._fold(tournament_id, seq).inputs()
        situation = assess(inputs.tournament, inputs.facts, inputs.priors.model)
        forecast = simulate(situation, usual_sims(inputs), inputs.definition.seed)
        return inputs, make_snapshot(inputs, forecast)

    def _fold(self, tournament_id: str, seq: int) -> State:
        with connected(self._engine) as connection:
            (head,) = log.heads(connection, [tournament_id])
            if seq > head.seq:
                raise NotFoundError(f"There is no write {seq}; the latest is {head.seq}")
            checkpoints = range(seq - seq % _CHECKPOINT_WRITES, 0, -_CHECKPOINT_WRITES)
            kept = (self._states.find((tournament_id, each)) for each in checkpoints)
            state = next(filter(None, kept), State(tournament_id)).copy()
            entries = log.read(connection, tournament_id, after=state.seq, through=seq)
        for entry in entries:
            state.apply(entry)
            if state.seq % _CHECKPOINT_WRITES == 0:
                self._states.keep((tournament_id, state.seq), state.copy())
        return state


def _sample_bytes(sample: Sample) -> int:
    held = sum(each.totals.nbytes + 2 * each.state.nbytes for each in sample.batches)
    return held + 8 * sample.situation.posterior.times.nbytes


def _rehearse(model: Model) -> None:
    """Price a pool, which calls every kernel that the markets add."""
    tournament, facts = simulated_event(model, players=12)
    facts.strokes[:, 1:], facts.status, facts.winner_id = 0, None, None
    sample = Sample.draw(assess(tournament, facts, model), 100)
    pool_chances(sample, Pool(np.array([[0, 1], [2, 3]]), 1, "worst", np.ones(1)))
