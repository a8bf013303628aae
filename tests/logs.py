"""A server's parts for reading and writing logs, without the server."""

import asyncio
import time

from app.platform.cache import MemoryBudget
from app.platform.database import open_database
from app.platform.executors import ReadExecutors
from app.platform.priority import WritePriority
from app.platform.settings import Settings
from app.tournaments.amend import amend
from app.tournaments.receive import receive
from app.tournaments.store import TournamentStore
from app.tournaments.writer import TournamentWriter
from cutline.inputs.batch import Batch
from cutline.inputs.definition import Definition
from cutline.inputs.prior_source import Answer
from sim_core.model import Model
from tests.serving import definition, score


class NoHistory:
    model = Model()

    async def answer(self, question):
        return Answer.without_history(question)


class Logs:
    """As one process has them."""

    def __init__(self, engine, budget_bytes=2**27):
        self.budget, self.priority, self.commits = MemoryBudget(budget_bytes), WritePriority(), []
        readers = ReadExecutors(1, self.budget, self.priority)
        self.store = TournamentStore(engine, self.budget, readers)
        self.writer = TournamentWriter(
            engine, self.store, NoHistory(), self.priority, self.commits.append
        )

    def put(self, tournament_id="t", now=0, **fields):
        amendment = Definition(**(fields or definition()))
        return self.writer.write_rated(
            tournament_id, lambda state, source: amend(state, amendment, source, now)
        )

    def post(self, tournament_id="t", now=0, **parts):
        batch = Batch(**parts)
        return self.writer.write(tournament_id, lambda state: receive(state, batch, now))


def fall_silent(tournament_id, seconds, **settings):
    """Create a tournament whose one score came so long ago."""

    async def write():
        await logs.put(tournament_id, now=time.time() - 2 * seconds)
        await logs.post(tournament_id, now=time.time() - seconds, scores=[score()])

    logs = Logs(engine := open_database(Settings(**settings)))
    asyncio.run(write())
    engine.dispose()
