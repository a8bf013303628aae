"""The one way to a tournament's log: writes go through it, and states come from it."""

import asyncio
import threading
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine

from app.platform import metrics
from app.platform.coalescer import Coalescer
from app.platform.sql import LOOK_SECONDS, connected, in_sql, within
from app.tournaments import log
from app.tournaments.entry import Entry
from app.tournaments.log import Head
from app.tournaments.state import Inputs, State, not_found
from cutline.errors import CutlineError, UnavailableError

Reply = TypeVar("Reply")
Decision = Callable[[State], tuple[Entry | None, Reply]]

_STATES_KEPT = 64  # any other is folded from its log again when it is needed
_FINAL_STATES_KEPT = 4  # each holds a whole event, and is seldom needed
_MOST_WAITING = 10_000  # writes, for each tournament
_WRITE_SECONDS = 25.0


@dataclass
class _Folded:
    state: State
    # Held from a write's first look at the state to its commit, so no reader sees it uncommitted.
    lock: threading.Lock = field(default_factory=threading.Lock)

    def is_final(self) -> bool:
        status = self.state.register.get(("event", ("status",)))
        return status is not None and status.claim.value == "final"

    def catch_up(self, connection: Connection) -> None:
        for entry in log.read(connection, self.state.id, after=self.state.seq):
            self.state.apply(entry)


class TournamentStore:
    """Call it on the event loop; it does its SQL and folding in threads."""

    def __init__(self, engine: Engine) -> None:
        self.on_commit: Callable[[Head], None] = lambda head: None
        self._engine = engine
        self._folded: OrderedDict[str, _Folded] = OrderedDict()
        self._waiting: dict[str, list[tuple[Decision[Any], asyncio.Future[Any]]]] = defaultdict(
            list
        )
        self._commits = Coalescer(self._commit_waiting)

    async def write(self, tournament_id: str, decide: Decision[Reply]) -> Reply:
        """Log the entry that `decide` makes of the latest state, and reply once it is durable.

        Writes that arrive during a commit share the next one.
        """
        if len(self._waiting[tournament_id]) >= _MOST_WAITING:
            raise UnavailableError("Too many writes are waiting for the database")
        reply: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        self._waiting[tournament_id].append((decide, reply))
        self._commits.request(tournament_id)
        return await within(_WRITE_SECONDS, reply)

    async def inputs(self, tournament_id: str, min_seq: int | None = None) -> Inputs:
        """The latest. With `min_seq`, SQL is asked only if this process knows less than that."""
        return await self._view(tournament_id, min_seq, State.inputs)

    async def state(self, tournament_id: str) -> State:
        """The latest, as a copy of the caller's own."""
        return await self._view(tournament_id, None, State.copy)

    async def heads(self, ids: Collection[str] | None = None) -> list[Head]:
        return await within(LOOK_SECONDS, in_sql(self._engine, lambda c: log.heads(c, ids)))

    def forget(self, tournament_id: str) -> None:
        """Free the memory of a tournament that is unlikely to be needed soon."""
        self._folded.pop(tournament_id, None)

    async def close(self) -> None:
        await self._commits.close()

    def _keep(self, tournament_id: str, folded: _Folded) -> _Folded:
        kept = self._folded.setdefault(tournament_id, folded)
        self._folded.move_to_end(tournament_id)
        if len(self._folded) > _STATES_KEPT:
            self._folded.popitem(last=False)
        if kept.is_final():
            finished = [id_ for id_, each in self._folded.items() if each.is_final()]
            for older in finished[:-_FINAL_STATES_KEPT]:
                self.forget(older)
        return kept

    async def _view(
        self, tournament_id: str, min_seq: int | None, view: Callable[[State], Reply]
    ) -> Reply:
        folded = self._folded.get(tournament_id) or _Folded(State(tournament_id))

        def read() -> Reply:
            with folded.lock:
                if min_seq is None or folded.state.seq < min_seq:
                    with connected(self._engine) as connection:
                        folded.catch_up(connection)
                if not folded.state.seq:
                    raise not_found(tournament_id)
                return view(folded.state)

        found = await asyncio.to_thread(read)
        self._keep(tournament_id, folded)  # only now, so that unknown ids push nothing out
        return found

    async def _commit_waiting(self, tournament_id: str) -> None:
        decisions, replies = zip(*self._waiting.pop(tournament_id), strict=True)
        try:
            folded = self._keep(tournament_id, _Folded(State(tournament_id)))
            outcomes, head = await asyncio.to_thread(self._commit, folded, decisions)
        except Exception as error:
            outcomes, head = [error] * len(replies), None
        if head:
            self.on_commit(head)
        for reply, outcome in zip(replies, outcomes, strict=True):
            if reply.cancelled():
                continue
            if isinstance(outcome, Exception):
                reply.set_exception(outcome)
            else:
                reply.set_result(outcome)

    def _commit(
        self, folded: _Folded, decisions: tuple[Decision[Any], ...]
    ) -> tuple[list[Any], Head | None]:
        """Each write's reply or refusal, and the new head if there is one."""
        outcomes: list[Any] = []
        entries: list[Entry] = []
        with folded.lock, connected(self._engine) as connection:
            state = folded.state
            if log.lock(connection, state.id) > state.seq:
                folded.catch_up(connection)
            try:
                for decide in decisions:
                    try:
                        entry, outcome = decide(state)
                    except CutlineError as refusal:
                        entry, outcome = None, refusal
                    outcomes.append(outcome)
                    if entry:
                        entries.append(entry)
                        state.apply(entry)
                if not entries:
                    return outcomes, None
                head = log.append(connection, state, [entry.to_json() for entry in entries])
                connection.commit()
            except BaseException:
                folded.state = State(state.id)  # it may be ahead of the log
                raise
        metrics.WRITES.inc(len(entries))
        return outcomes, head
