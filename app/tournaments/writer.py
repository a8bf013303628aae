"""The one way into a tournament's log while serving."""

import asyncio
import copy
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple, Protocol, Self, TypeVar

from sqlalchemy import Engine

from app.platform import metrics
from app.platform.coalescer import Coalescer
from app.platform.priority import WritePriority
from app.platform.sql import connected, within
from app.tournaments import deliveries, log
from app.tournaments.catalogue import Head
from app.tournaments.entry import Entry
from app.tournaments.state import State
from app.tournaments.store import Latest, TournamentStore
from cutline.errors import CutlineError, UnavailableError
from cutline.inputs.prior_source import Answer, PriorSource, Question
from sim_core.model import Model

Reply = TypeVar("Reply")
Decision = Callable[[State], tuple[Entry | None, Reply]]
RatedDecision = Callable[[State, PriorSource], tuple[Entry | None, Reply | Question]]
# Given the new state and the seq before it. What it returns is called if the commit succeeds.
BeforeCommit = Callable[[State, int], Callable[[], None] | None]

_MOST_WAITING = 10_000  # writes, for each tournament
_WRITE_SECONDS = 25.0


class _Write(NamedTuple):
    decide: Callable[[State, bool], tuple[Entry | None, Any]]  # also told if its id was noted
    webhook_id: str | None
    limited: bool  # its key is, to some tournaments
    reply: asyncio.Future[Any]


class _Committed(NamedTuple):
    outcomes: list[Any]  # each write's reply or refusal
    head: Head | None = None  # if the log has grown
    then: Callable[[], None] | None = None  # from `before_commit`


class FieldRatings(Protocol):
    """What a write needs of the history."""

    model: Model

    async def answer(self, question: Question) -> Answer: ...


class TournamentWriter:
    """Call it on the event loop; it does its SQL in threads."""

    def __init__(
        self,
        engine: Engine,
        store: TournamentStore,
        ratings: FieldRatings,
        priority: WritePriority,
        on_commit: Callable[[Head], None],
        before_commit: BeforeCommit = lambda *_: None,
    ) -> None:
        self._engine, self._store, self._ratings = engine, store, ratings
        self._priority, self._on_commit, self._before_commit = priority, on_commit, before_commit
        self._waiting = defaultdict[str, list[_Write]](list)
        self._commits = Coalescer(self._commit_waiting)
        self._limited = False

    def for_key(self, limited: bool) -> Self:
        """The same writer, whose entries say whether their key is limited to some tournaments."""
        writer = copy.copy(self)
        writer._limited = limited
        return writer

    async def write(self, tournament_id: str, decide: Decision[Reply]) -> Reply:
        """Log the entry that `decide` makes of the latest state, and reply once it is durable."""
        return await self.deliver(tournament_id, None, lambda state, _: decide(state))

    async def deliver(
        self,
        tournament_id: str,
        webhook_id: str | None,
        decide: Callable[[State, bool], tuple[Entry | None, Reply]],
    ) -> Reply:
        """Like `write`, for a message that may have an id, which is kept even if nothing changes.

        `decide` is told if it was. Writes that arrive during a commit share the next one.
        """
        if len(self._waiting[tournament_id]) >= _MOST_WAITING:
            raise UnavailableError("Too many writes are waiting for the database")
        reply: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        self._waiting[tournament_id].append(_Write(decide, webhook_id, self._limited, reply))
        self._commits.request(tournament_id)
        with self._priority.held():
            return await within(_WRITE_SECONDS, reply)

    async def write_rated(self, tournament_id: str, decide: RatedDecision[Reply]) -> Reply:
        """Like `write`, for a decision that may have a question for the history.

        That is answered while the log is unlocked, and the decision is then made again.
        """
        answers: list[tuple[Question, Answer]] = []

        def look_up(question: Question) -> Answer | None:
            return next((answer for asked, answer in answers if asked == question), None)

        source = PriorSource(self._ratings.model, look_up)
        while True:
            outcome = await self.write(tournament_id, lambda state: decide(state, source))
            if not isinstance(outcome, Question):
                return outcome
            answers.append((outcome, await self._ratings.answer(outcome)))

    async def close(self) -> None:
        await self._commits.close()

    async def _commit_waiting(self, tournament_id: str) -> None:
        writes = self._waiting.pop(tournament_id)
        latest = self._store.find(tournament_id) or Latest(State(tournament_id))
        try:
            outcomes, head, then = await asyncio.to_thread(self._commit, latest, writes)
        except Exception as error:
            outcomes, head, then = _Committed([error] * len(writes))
        self._store.keep(latest)
        if then:
            then()
        if head:
            self._on_commit(head)
        for (*_, reply), outcome in zip(writes, outcomes, strict=True):
            if reply.cancelled():
                continue
            if isinstance(outcome, Exception):
                reply.set_exception(outcome)
            else:
                reply.set_result(outcome)

    def _commit(self, latest: Latest, writes: list[_Write]) -> _Committed:
        outcomes: list[Any] = []
        entries: list[Entry] = []
        with latest.lock, connected(self._engine) as connection:
            state = latest.lock_log(connection)
            ids = [each.webhook_id for each in writes if each.webhook_id]
            noted, unlogged = deliveries.noted(connection, state.id, ids), set[str]()
            try:
                for decide, webhook_id, limited, _ in writes:
                    try:
                        entry, outcome = decide(
                            state, webhook_id in noted or webhook_id in unlogged
                        )
                    except CutlineError as refusal:
                        outcomes.append(refusal)
                        continue
                    outcomes.append(outcome)
                    if entry:
                        entries.append(replace(entry, limited=True) if limited else entry)
                        state.apply(entries[-1])
                    elif webhook_id and not (
                        webhook_id in noted or webhook_id in state.webhook_ids
                    ):
                        unlogged.add(webhook_id)
                if not (entries or unlogged):
                    return _Committed(outcomes)
                deliveries.note(connection, state.id, unlogged)
                bodies = [entry.to_json() for entry in entries]
                head = log.append(connection, state, bodies) if bodies else None
                then = self._before_commit(state, state.seq - len(entries)) if head else None
                connection.commit()
            except BaseException:
                latest.state = State(state.id, state.generation)  # it may be ahead of the log
                raise
        metrics.WRITES.inc(len(entries))
        return _Committed(outcomes, head, then)
