import pytest
import sqlalchemy as sa

from app.history.forgetting import forget
from app.history.ratings import archiver
from app.history.tables import history_archived
from app.reads.timeline.archive import builder, past, store
from app.reads.timeline.store import points
from app.reads.timeline.stories import stories
from tests import served_history
from tests.made_up_history import joined, made_up_history
from tests.services import wait_until
from tests.serving import Api, server_thread

HISTORY = made_up_history(events=3, players=10)


@pytest.fixture(autouse=True)
def built(monkeypatch):
    """The ids of the events whose curves are made, in order."""
    ids, told = [], past.told
    monkeypatch.setattr(past, "ROUND_MOMENTS", 1)
    monkeypatch.setattr(past, "LAST_ROUND_MOMENTS", 3)
    monkeypatch.setattr(builder, "_BUSY_REST", 0)
    monkeypatch.setattr(archiver, "POLL_SECONDS", 0.1)
    monkeypatch.setattr(
        past, "told", lambda *given: ids.append(given[0].tournament_id) or told(*given)
    )
    return ids


def whole_archive(client, **options):
    wait_until(lambda: "building" not in client.get("/v1/archive").json())
    return client.get("/v1/archive", params=options).json()["tournaments"]


def has_rows(engine, table, *conditions):
    with engine.connect() as connection:
        return connection.execute(table.select().where(*conditions)).first() is not None


def ids(events):
    return [each["event_id"] or each["tournament_id"] for each in events]


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_the_archive_follows_the_history(engine, database_url, built):
    served_history.store(engine, joined(HISTORY.event("e0"), HISTORY.event("e1")))
    with server_thread(database_url=database_url) as client:
        assert not built  # until it is asked for
        events = whole_archive(client)
        assert ids(events) == built == ["e1", "e0"]
        curves = client.get("/v1/archive/e1").json()
        winner = HISTORY.event("e1").entries.filter(position=1)["player_id"].item()
        champion = curves["players"][0]
        assert champion["id"] == events[0]["champion"]["id"] == winner
        assert 0 < champion["win"][0] < champion["win"][-1] == 1
        assert [point["holes"] for point in curves["points"]][:4] == [0, 18, 36, 54]
        assert events[0]["comeback"]["win"] == min(champion["win"][3:])
        lows = [each["comeback"]["win"] for each in whole_archive(client, sort="comeback")]
        assert lows == sorted(lows)
        assert ids(whole_archive(client, search=f"{events[1]['name'].upper()}%")) == ["e0"]

        api = Api(client, "served")
        api.put(**served_history.opening(HISTORY, "e1"))
        opening = {each["id"]: each["win"] for each in api.snapshot()["players"]}
        assert champion["win"][0] == pytest.approx(opening[winner], abs=0.1)
        whole = served_history.whole_event(HISTORY, "e1")
        api.snapshot(min_seq=api.post(scores=whole["scores"][:60])["seq"])
        wait_until(lambda: has_rows(engine, points, points.c.slot > 0))
        api.post(**whole)
        wait_until(lambda: ids(whole_archive(client)) == ["served", "e0"])
        client.delete(api.path).raise_for_status()

        served_history.store(engine, HISTORY.event("e2"))
        assert ids(whole_archive(client)) == ["e2", "e1", "e0"]
        assert client.get("/v1/archive/e1").json() == curves  # made again, with a later event known

        forget(engine, "e0")
        assert client.get("/v1/archive/e0").status_code == 404
        assert ids(whole_archive(client)) == ["e2", "e1"]
        assert client.get("/v1/archive/e1").json() != curves  # its ratings rested on that event


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_an_event_posted_in_one_batch_gives_way_to_its_imported_copy(engine, database_url):
    served_history.store(engine, HISTORY.event("e1"))
    with server_thread(database_url=database_url) as client:
        api = Api(client, "served")
        api.put(**served_history.opening(HISTORY, "e1"))
        api.post(**served_history.whole_event(HISTORY, "e1"))
        wait_until(lambda: has_rows(engine, stories) and has_rows(engine, history_archived))
        wait_until(lambda: ids(whole_archive(client)) == ["e1"])
        assert len(client.get("/v1/archive/e1").json()["points"]) > 4
        forget(engine, "e1")
        assert ids(whole_archive(client)) == ["served"]


def test_servers_share_the_work_and_take_over_from_one_that_died(
    postgres_url, redis_url, built, monkeypatch
):
    shared = {"database_url": postgres_url, "redis_url": redis_url}
    with server_thread(**shared) as one, server_thread(**shared) as other:
        engine = sa.create_engine(
            postgres_url.replace("postgresql:", "postgresql+psycopg:"), poolclass=sa.NullPool
        )
        with engine.begin() as connection:
            assert store.claim(connection, "e1", "by a server that then dies")
        served_history.store(engine, HISTORY)
        for client in one, other:
            client.get("/v1/archive")
        wait_until(lambda: one.get("/v1/archive").json()["building"] == {"done": 2, "total": 3})
        with engine.begin() as connection:
            connection.execute(store.past_stories.update().values(claimed_until=0))
        events = whole_archive(one, sort="comeback")
        assert whole_archive(other, search=events[0]["name"]) == events[:1]
    assert sorted(built) == ["e0", "e1", "e2"]
