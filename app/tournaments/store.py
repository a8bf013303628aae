"""A tournament as of any write. Only this folds a log from SQL."""

import asyncio
import threading
import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from sqlalchemy import Connection, Engine

from app.platform.cache import Cache, MemoryBudget
from app.platform.coalescer import SharedWork
from app.platform.executors import ReadExecutors
from app.platform.sql import LOOK_SECONDS, connected, in_sql, within
from app.tournaments import catalogue, log
from app.tournaments.catalogue import Head, LogId
from app.tournaments.entry import Entry
from app.tournaments.state import State, not_found
from cutline.errors import NotFoundError
from cutline.inputs.definition import Definition
from cutline.inputs.to_core import Inputs

View = TypeVar("View")

CHECKPOINT_WRITES = 500  # an earlier state is folded from the last kept one before it
_HOLE_OF_SHOTS_BYTES = 600
_ACTIVE_SECONDS = 24 * 3600.0  # since its latest write


@dataclass
class Latest:
    """As much of a log as this process has read."""

    state: State
    # Held from a write's first look at the state to its commit, so no reader sees it uncommitted.
    lock: threading.Lock = field(default_factory=threading.Lock)

    def catch_up(self, connection: Connection) -> None:
        _fold(self.state, _bodies_after(connection, self.state))

    def lock_log(self, connection: Connection) -> State:
        """Hold off other writers until the transaction ends, and return what they have left."""
        generation, seq = log.lock(connection, self.state.id)
        if generation != self.state.generation:
            self.state = State(self.state.id, generation)
        if seq > self.state.seq:
            self.catch_up(connection)
        return self.state


class TournamentStore:
    """Its coroutines run on the event loop, and do their SQL and folding in threads.

    Asked about a log that has been deleted, it raises NotFoundError or answers from memory. It
    never answers from another log with the same id.
    """

    def __init__(self, engine: Engine, budget: MemoryBudget, readers: ReadExecutors) -> None:
        self._engine, self._readers, self._shared = engine, readers, SharedWork()
        # Apart, so that no number of finished events being read can push out one in play.
        self._active: Cache[Latest] = budget.cache(_latest_bytes, share=0.8, evict_last=True)
        self._inactive: Cache[Latest] = budget.cache(_latest_bytes, share=0.05)
        self._latest_inputs: Cache[Inputs] = budget.cache(_inputs_bytes, share=0.3)
        # A season's worth would fill that share with what is seldom asked for again.
        self._ended_inputs: Cache[Inputs] = budget.cache(_inputs_bytes, share=0.05)
        self._earlier_inputs: Cache[Inputs] = budget.cache(_inputs_bytes, share=0.1)
        self._checkpoints: Cache[State] = budget.cache(_checkpoint_bytes, share=0.15)

    async def heads(self, ids: Collection[str] | None = None) -> list[Head]:
        """For the server's own use. A reader's request must use `look_up`."""
        return await within(LOOK_SECONDS, in_sql(self._engine, lambda c: catalogue.heads(c, ids)))

    async def look_up(self, tournament_id: str | None = None) -> list[Head]:
        """Like `heads`, for a reader: that tournament's, if it exists, or else all."""

        def read() -> list[Head]:
            with connected(self._engine) as connection:
                return catalogue.heads(connection, [tournament_id] if tournament_id else None)

        return await within(LOOK_SECONDS, self._readers.lookups.run(read))

    async def head(self, tournament_id: str) -> Head:
        for head in await self.look_up(tournament_id):
            return head
        raise not_found(tournament_id)

    async def latest(self, tournament_id: str) -> Inputs:
        head = await self.head(tournament_id)
        return await self.at_least(head.log_id, head.seq)

    async def at_least(self, log_id: LogId, seq: int) -> Inputs:
        """As of that write or a later one. SQL is asked only if this process knows less."""
        if (kept := self._kept_inputs(log_id)) and kept.seq >= seq:
            return kept
        inputs = await self._shared.once(
            ("latest", log_id, seq), lambda: self._view(log_id, seq, State.inputs)
        )
        return self.keep_inputs(inputs)

    def keep_inputs(self, inputs: Inputs) -> Inputs:
        """Only those of a write that has been committed."""
        for cache in self._latest_inputs, self._ended_inputs:
            cache.discard(inputs.tournament_id)
        ended = inputs.facts.status in ("cancelled", "final")
        cache = self._ended_inputs if ended else self._latest_inputs
        return cache.keep(inputs.tournament_id, inputs)

    async def state(self, log_id: LogId, min_seq: int) -> State:
        """Like `at_least`, as a copy of the caller's own."""
        return await self._view(log_id, min_seq, State.copy)

    async def at(self, log_id: LogId, seq: int) -> Inputs:
        key = log_id, seq
        if (kept := self._kept_inputs(log_id)) and kept.seq == seq:
            return kept
        return self._earlier_inputs.find(key) or await self._shared.once(
            ("at", key),
            lambda: self._readers.work.run(
                lambda: self._earlier_inputs.keep(key, self.fold_to(log_id, seq).inputs())
            ),
        )

    def fold_to(self, log_id: LogId, seq: int, start: State | None = None) -> State:
        """Like `at`, for a thread. The state is the caller's own, and is not kept.

        One that it gave for an earlier write may be handed back as `start`, to be taken on.
        """
        marks = range(seq - seq % CHECKPOINT_WRITES, 0, -CHECKPOINT_WRITES)
        kept = (self._checkpoints.find((log_id, mark)) for mark in marks)
        state = start or next(filter(None, kept), State(*log_id)).copy()
        with connected(self._engine) as connection:
            bodies = _bodies_after(connection, state, through=seq)
            heads = catalogue.heads(connection, [state.id])
        if not heads or heads[0].log_id != log_id:
            raise not_found(state.id)
        if seq > (latest := state.seq + len(bodies)):
            raise NotFoundError(f"There is no write {seq}; the latest is {latest}")

        def after_each() -> None:
            if state.seq % CHECKPOINT_WRITES == 0:
                self._checkpoints.keep((log_id, state.seq), state.copy())
            self._readers.priority.give_way()

        _fold(state, bodies, after_each)
        if state.seq and not state.is_built:
            state.build(self._readers.priority.give_way)
        return state

    def find(self, tournament_id: str) -> Latest | None:
        return self._active.find(tournament_id) or self._inactive.find(tournament_id)

    def keep(self, latest: Latest) -> None:
        """Call it after each use, since the state's size and its worth may have changed."""
        state = latest.state
        if state.seq:  # so that unknown ids push nothing out
            self.forget(state.id)
            active = not state.over and state.written_at > time.time() - _ACTIVE_SECONDS
            (self._active if active else self._inactive).keep(state.id, latest)

    def forget(self, tournament_id: str) -> None:
        """Free the memory of a tournament that is unlikely to be needed soon."""
        for cache in self._active, self._inactive, self._latest_inputs, self._ended_inputs:
            cache.discard(tournament_id)

    def _kept_inputs(self, log_id: LogId) -> Inputs | None:
        tournament_id = log_id.tournament_id
        kept = self._latest_inputs.find(tournament_id) or self._ended_inputs.find(tournament_id)
        return kept if kept and kept.generation == log_id.generation else None

    def _kept_state(self, log_id: LogId) -> Latest | None:
        kept = self.find(log_id.tournament_id)
        return kept if kept and kept.state.generation == log_id.generation else None

    async def _view(self, log_id: LogId, min_seq: int, view: Callable[[State], View]) -> View:
        latest = self._kept_state(log_id) or await self._readers.folds.run(
            lambda: self._fold_whole(log_id)
        )

        def read() -> View:
            with latest.lock:
                if latest.state.seq < min_seq:
                    with connected(self._engine) as connection:
                        latest.catch_up(connection)
                if latest.state.generation != log_id.generation or latest.state.seq < min_seq:
                    raise not_found(log_id.tournament_id)
                return view(latest.state)

        found = await asyncio.to_thread(read)
        self.keep(self._kept_state(log_id) or latest)  # a write may have folded its own meanwhile
        return found

    def _fold_whole(self, log_id: LogId) -> Latest:
        with connected(self._engine) as connection:
            bodies = _bodies_after(connection, state := State(*log_id))
        _fold(state, bodies, self._readers.priority.give_way)
        state.inputs()  # the first are slow to make, so they too are made in this thread
        return Latest(state)


def _bodies_after(
    connection: Connection, state: State, through: int | None = None
) -> Sequence[str]:
    return log.bodies(connection, state.id, state.seq, through, state.generation)


def _fold(
    state: State, bodies: Sequence[str], after_each: Callable[[], None] | None = None
) -> None:
    for body in bodies:
        state.apply(Entry.from_json(body))
        if after_each:
            after_each()


def _definition_bytes(definition: Definition) -> int:
    """With its priors and its arrays of scores."""
    player_bytes = 1800 + 220 * definition.rounds
    return player_bytes * len(definition.players) + 750 * len(definition.tee_times)


def _inputs_bytes(inputs: Inputs) -> int:
    holes = sum(len(record.holes) for record in inputs.facts.shots.values())
    return _definition_bytes(inputs.definition) + _HOLE_OF_SHOTS_BYTES * holes


def _latest_bytes(latest: Latest) -> int:
    state = latest.state
    claims = len(state.register) + len(state.webhook_ids) // 3
    return _definition_bytes(state.definition) + 330 * claims


def _checkpoint_bytes(state: State) -> int:
    """It shares most of its claims with the tournament's other checkpoints."""
    return 120 * len(state.register)
