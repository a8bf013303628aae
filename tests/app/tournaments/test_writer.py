import asyncio

import pytest
from sqlalchemy import event
from sqlalchemy.exc import OperationalError

from app.platform.database import open_database
from app.platform.settings import Settings
from app.tournaments import log
from app.tournaments.receive import receive
from cutline.errors import InvalidError, UnavailableError
from cutline.inputs.batch import Batch
from tests.logs import Logs
from tests.serving import score


def post(logs, *place):
    return logs.post(scores=[score(*place)])


def test_writers_that_share_a_database_get_one_gapless_order(engine):
    async def run():
        servers = [Logs(engine) for _ in range(4)]
        assert {reply.seq for reply in await asyncio.gather(*map(Logs.put, servers))} == {1}

        async def play(n):
            return [(await post(servers[n], f"p{n}", 1, hole)).seq for hole in range(1, 19)]

        seqs = await asyncio.gather(*map(play, range(4)))
        assert sorted(seq for each in seqs for seq in each) == list(range(2, 74))
        for logs in servers:
            assert (await logs.store.latest("t")).facts.strokes.sum() == 4 * 72

    asyncio.run(run())


def test_a_burst_shares_a_commit_and_a_bad_write_in_it_fails_alone(engine):
    async def run():
        await (logs := Logs(engine)).put()
        writes = [post(logs, player_id) for player_id in ("p0", "nobody", "p1")]
        first, bad, last = await asyncio.gather(*writes, return_exceptions=True)
        assert (first.seq, type(bad), last.seq) == (2, InvalidError, 3)
        assert [head.seq for head in logs.commits] == [1, 3]

    asyncio.run(run())


def test_a_write_whose_commit_fails_is_forgotten_and_can_be_sent_again(engine):
    def fail(_connection):
        raise OperationalError("COMMIT", None, OSError("disk full"))

    async def run():
        await (logs := Logs(engine)).put()
        event.listen(engine, "commit", fail)
        with pytest.raises(UnavailableError):
            await post(logs)
        event.remove(engine, "commit", fail)
        assert (await logs.store.at_least(logs.commits[0].log_id, 1)).facts.strokes.sum() == 0
        assert (await post(logs)).seq == 2
        assert (await Logs(engine).store.latest("t")).facts.strokes.sum() == 4

    asyncio.run(run())


def test_a_write_that_the_database_holds_up_is_refused_and_safe_to_resend(engine, monkeypatch):
    async def run():
        await (logs := Logs(engine)).put()
        with monkeypatch.context() as impatient, engine.connect() as other:
            impatient.setattr("app.tournaments.writer._WRITE_SECONDS", 0.1)
            log.lock(other, "t")
            with pytest.raises(UnavailableError):
                await post(logs)
        assert (await post(logs)).seq == 2

    asyncio.run(run())


def test_every_server_knows_a_retry_of_a_message_that_changed_nothing(engine):
    def deliver(webhook_id, strokes):
        batch = Batch(scores=[score(strokes=strokes)])
        return Logs(engine).writer.deliver(
            "t", webhook_id, lambda state, noted: receive(state, batch, 0, webhook_id, noted)
        )

    async def run():
        await Logs(engine).put()
        sent = [("a", 4), ("b", 4), ("b", 4), ("c", 5), ("b", 4), ("d", 4)]
        assert [(await deliver(*each)).seq for each in sent] == [2, 2, 2, 3, 3, 4]

    asyncio.run(run())


def test_in_postgres_a_score_does_not_wait_for_one_who_holds_the_tournament(postgres_url):
    async def run():
        await (logs := Logs(engine)).put()
        with engine.connect() as recorder:
            assert log.hold(recorder, *logs.commits[0].log_id)
            assert (await post(logs)).seq == 2

    engine = open_database(Settings(database_url=postgres_url))
    asyncio.run(run())
    engine.dispose()
