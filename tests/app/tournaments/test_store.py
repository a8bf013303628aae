import asyncio
import threading
import time
from datetime import date

import pytest

from app.tournaments import log, store
from app.tournaments.catalogue import LogId
from cutline.errors import NotFoundError
from tests.logs import Logs
from tests.serving import card, definition, score

FINISHED = [f"past-{n}" for n in range(12)]


@pytest.fixture
def folded(monkeypatch):
    """The tournament and thread of each reading of a log."""
    readings, bodies = [], log.bodies

    def noted(connection, tournament_id, *arguments, **options):
        readings.append((tournament_id, threading.current_thread().name))
        return bodies(connection, tournament_id, *arguments, **options)

    monkeypatch.setattr(log, "bodies", noted)
    return readings


async def finish_events(engine):
    logs, cards = Logs(engine), [each for n in range(4) for each in card(f"p{n}", 1, n)]
    for tournament_id in FINISHED:
        await logs.put(tournament_id, **definition(rounds=1))
        await logs.post(tournament_id, scores=cards, event={"status": "final"})


def test_the_tournament_as_of_any_write(engine, monkeypatch):
    monkeypatch.setattr(store, "CHECKPOINT_WRITES", 2)

    async def run():
        await (logs := Logs(engine)).put()
        for hole in range(1, 6):
            await logs.post(scores=[score(hole=hole)])
        for seq in (5, 1, 4, 6, 3, 2):
            assert (await logs.store.at(logs.commits[0].log_id, seq)).facts.strokes.sum() == 4 * (
                seq - 1
            )
        with pytest.raises(NotFoundError, match="no write 7"):
            await logs.store.at(logs.commits[0].log_id, 7)
        with pytest.raises(NotFoundError, match="no tournament 'other'"):
            await logs.store.at(LogId("other", 1), 1)

    asyncio.run(run())


def test_readers_of_finished_events_fold_each_once_in_a_thread_of_their_own(engine, folded):
    async def run():
        await finish_events(engine)
        restarted = Logs(engine)
        for _ in range(3):
            await asyncio.gather(*map(restarted.store.latest, FINISHED * 5))

    asyncio.run(run())
    assert sorted(folded) == sorted((each, "folds_0") for each in FINISHED)


def test_no_amount_of_reading_makes_a_live_event_fold_again(engine, folded):
    async def run():
        await finish_events(engine)
        logs = Logs(engine, budget_bytes=60_000)
        await logs.put(now=time.time())
        for hole in (1, 2):
            for tournament_id in FINISHED:
                await logs.store.latest(tournament_id)
            seq = (await logs.post(now=time.time(), scores=[score(hole=hole)])).seq
            assert (await logs.store.at_least(logs.commits[0].log_id, seq)).seq == seq
        assert logs.budget.used_bytes <= 60_000

    asyncio.run(run())
    assert [tournament_id for tournament_id, _ in folded] == 2 * FINISHED


def test_finished_events_that_were_read_take_a_tenth_of_the_memory_at_most(engine):
    async def run():
        await finish_events(engine)
        logs = Logs(engine, budget_bytes=800_000)
        for tournament_id in FINISHED:
            await logs.store.latest(tournament_id)
        assert 0 < logs.budget.used_bytes <= 80_000

    asyncio.run(run())


def test_a_reopened_event_is_not_answered_from_its_ended_inputs(engine):
    async def run():
        await finish_events(engine)
        logs, reopened = Logs(engine), FINISHED[0]
        assert (await logs.store.latest(reopened)).facts.status == "final"
        for revision, status, held in (1, "live", None), (2, "final", "final"):
            await logs.post(reopened, event={"status": status, "revision": revision})
            assert (await logs.store.latest(reopened)).facts.status == held

    asyncio.run(run())


def test_the_catalogue_follows_each_write(engine):
    async def run():
        logs = Logs(engine)

        async def listed():
            head = await logs.store.head("t")
            return head.tour, head.start_date, head.before_play, head.under_way, head.final

        await logs.put(now=5)
        assert await listed() == (None, None, 1, False, False)
        await logs.post(scores=[score()])
        await logs.put(tour="kft", start_date="2027-04-01")
        assert await listed() == ("kft", date(2027, 4, 1), 1, True, False)
        await logs.post(scores=[score(strokes=None)])
        await logs.put(tour=None, start_date=None, rounds=1)
        assert await listed() == (None, None, 5, False, False)
        cards = [each | {"revision": 1} for n in range(4) for each in card(f"p{n}", 1, n)]
        await logs.post(scores=cards, event={"status": "final"})
        assert await listed() == (None, None, 5, False, True)
        assert (await logs.store.head("t")).created_at == 5

    asyncio.run(run())
