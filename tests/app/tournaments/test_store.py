import asyncio

import pytest
from sqlalchemy import event
from sqlalchemy.exc import OperationalError

from app.forecasts.cache import ForecastCache
from app.tournaments import log
from app.tournaments.amend import amend
from app.tournaments.receive import receive
from app.tournaments.store import TournamentStore
from cutline.errors import InvalidError, NotFoundError, UnavailableError
from cutline.inputs.batch import Batch
from cutline.inputs.definition import Definition
from cutline.inputs.prior_source import PriorSource
from sim_core.model import Model
from tests.serving import definition, score


def create(ledger):
    amendment, source = Definition(**definition()), PriorSource(Model())
    return ledger.write("t", lambda state: amend(state, amendment, source, 0))


def post(ledger, *place):
    return ledger.write("t", lambda state: receive(state, Batch(scores=[score(*place)]), 0))


def test_writers_that_share_a_database_get_one_gapless_order(engine):
    async def run():
        ledgers = [TournamentStore(engine) for _ in range(4)]
        assert {reply.seq for reply in await asyncio.gather(*map(create, ledgers))} == {1}

        async def play(n):
            return [(await post(ledgers[n], f"p{n}", 1, hole)).seq for hole in range(1, 19)]

        seqs = await asyncio.gather(*map(play, range(4)))
        assert sorted(seq for each in seqs for seq in each) == list(range(2, 74))
        for ledger in ledgers:
            assert (await ledger.inputs("t")).facts.strokes.sum() == 4 * 72

    asyncio.run(run())


def test_a_burst_shares_a_commit_and_a_bad_write_in_it_fails_alone(engine):
    async def run():
        ledger, heads = TournamentStore(engine), []
        await create(ledger)
        ledger.on_commit = heads.append
        writes = [post(ledger, player_id) for player_id in ("p0", "nobody", "p1")]
        first, bad, last = await asyncio.gather(*writes, return_exceptions=True)
        assert (first.seq, type(bad), last.seq) == (2, InvalidError, 3)
        assert [head.seq for head in heads] == [3]

    asyncio.run(run())


def test_a_write_whose_commit_fails_is_forgotten_and_can_be_sent_again(engine):
    def fail(_connection):
        raise OperationalError("COMMIT", None, OSError("disk full"))

    async def run():
        ledger = TournamentStore(engine)
        await create(ledger)
        event.listen(engine, "commit", fail)
        with pytest.raises(UnavailableError):
            await post(ledger)
        event.remove(engine, "commit", fail)
        assert (await ledger.inputs("t", min_seq=1)).facts.strokes.sum() == 0
        assert (await post(ledger)).seq == 2
        assert (await TournamentStore(engine).inputs("t")).facts.strokes.sum() == 4

    asyncio.run(run())


def test_a_write_that_the_database_holds_up_is_refused_and_safe_to_resend(engine, monkeypatch):
    async def run():
        ledger = TournamentStore(engine)
        await create(ledger)
        with monkeypatch.context() as impatient, engine.connect() as other:
            impatient.setattr("app.tournaments.store._WRITE_SECONDS", 0.1)
            log.lock(other, "t")
            with pytest.raises(UnavailableError):
                await post(ledger)
        assert (await post(ledger)).seq == 2

    asyncio.run(run())


def test_the_state_as_of_any_write(engine):
    async def run():
        ledger = TournamentStore(engine)
        await create(ledger)
        for hole in (1, 2, 3):
            await post(ledger, "p0", 1, hole)
        desk = ForecastCache(engine, ledger, threads=1)
        assert (await desk.as_of("t", 3)).facts.strokes.sum() == 8
        assert (await ledger.state("t")).seq == 4
        with pytest.raises(NotFoundError, match="no write 5"):
            await desk.as_of("t", 5)
        desk.close()

    asyncio.run(run())
