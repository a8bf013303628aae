import json
import threading

import pytest
import redis
import sqlalchemy as sa
from typer.testing import CliRunner
from websockets import ConnectionClosed

from app.cli import cli
from app.forecasts import forecaster, live
from app.forecasts.deletion import store
from app.history.ratings import archiver
from app.history.store import load_history
from app.platform.database import metadata, open_database
from app.platform.settings import Settings
from app.reads.timeline import recorder
from cutline import Client
from cutline.names import SERVED
from tests.cluster import running_cluster
from tests.services import wait_until
from tests.serving import KEY, Api, card, definition, next_snapshot, score, server_thread

READS = [
    "",
    "/predictions",
    "/predictions?seq=1",
    "/players",
    "/players/p0",
    "/markets/top/2",
    "/holes",
    "/history",
    "/decompositions",
    "/pools",
    "/feeds",
]


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr(live, "TRUST_SECONDS", 0.05)
    monkeypatch.setattr(live, "_CHECK_SECONDS", 30)
    monkeypatch.setattr(store, "NOTICE_SECONDS", 0.1)
    monkeypatch.setattr(recorder, "SAVE_SECONDS", 0.05)
    monkeypatch.setattr(archiver, "POLL_SECONDS", 0.05)


def finish(api, name="Old", players=4):
    """Every name in it has `name`, and each `name` gives the same seqs."""
    field = [{"id": f"p{n}", "name": f"{name} {n}"} for n in range(players)]
    api.put(**definition(name=name, rounds=1) | {"players": field})
    cards = [each for n in range(players) for each in card(f"p{n}", 1, n)]
    api.post(scores=cards, event={"status": "final"})


def read_all(client):
    replies = [client.get(f"/v1/tournaments/t{path}") for path in READS]
    replies += [client.get(f"/preds/{path}?event=t") for path in ("in-play", "pre-tournament")]
    return {each.status_code for each in replies}, "".join(each.text for each in replies)


def first_message(client):
    with Api(client, "t").subscribe("?decimals=3") as subscription:
        return json.dumps(next_snapshot(subscription))


def closing_code(subscription):
    with pytest.raises(ConnectionClosed) as closed:
        list(iter(lambda: subscription.recv(10), None))
    return closed.value.rcvd.code


def holding(engine, tournament_id="t"):
    """The tables that have something of it."""
    with engine.connect() as connection:
        tables = {
            name
            for name, table in metadata.tables.items()
            if "tournament_id" in table.c
            and connection.execute(sa.select(table).filter_by(tournament_id=tournament_id)).first()
        }
        events = load_history(connection).events["event_id"]
    return tables | {"history" for each in events if each == SERVED + tournament_id}


def test_nothing_of_it_is_left_anywhere_or_served_with_its_successor():
    with running_cluster(2, 1) as cluster, redis.Redis.from_url(cluster.redis_url) as hub:
        one, other = cluster.clients.values()
        engine = open_database(Settings(database_url=cluster.database_url))
        finish(api := Api(one, "t"))
        one.put(f"{api.path}/pools/a", json={"entries": [{"id": "Old", "players": ["p0"]}]})
        one.post(f"{api.path}/feeds/espn", content=b"{")
        one.put(f"{api.path}/feeds/espn/followers/a", json={"seconds": 60})
        for client in one, other:
            Api(client, "t").snapshot(min_seq=2)
            assert (read_all(client)[0], "Old" in first_message(client)) == ({200}, True)
        everything = {
            "logs",
            "log_entries",
            "pools",
            "timeline_points",
            "timeline_stories",
            "history",
            "history_archived",
            "feed_health",
            "feed_followers",
        }
        wait_until(lambda: holding(engine) >= everything)

        with api.subscribe() as here, Api(other, "t").subscribe() as there:
            assert one.delete(api.path).status_code == 204
            assert read_all(other)[0] == read_all(one)[0] == {404}
            assert closing_code(here) == closing_code(there) == 4404
        assert (holding(engine), hub.keys("*:tournament:*")) == (set(), [])
        assert other.get("/v1/archive").json() == {"tournaments": []}

        finish(Api(other, "t"), "New", players=5)
        for client in one, other:
            Api(client, "t").snapshot(min_seq=2)
            statuses, text = read_all(client)
            assert (statuses, "Old" in text + first_message(client)) == ({200}, False)
        wait_until(lambda: "New" in one.get("/v1/archive").text and "history" in holding(engine))
        engine.dispose()
        assert '"ERROR"' not in cluster.log()


@pytest.mark.usefixtures("quick")
def test_a_server_with_no_redis_whose_sweep_is_late_never_serves_it(database_url, monkeypatch):
    monkeypatch.setattr(live, "SWEEP_SECONDS", 600)
    shared = {"database_url": database_url}
    with server_thread(**shared) as one, server_thread(**shared) as other:
        finish(Api(other, "t"))
        Api(other, "t").snapshot(min_seq=2)
        assert "Old" in read_all(other)[1]
        with Client(str(one.base_url), KEY) as client:
            client.delete_tournament("t")
        finish(Api(one, "t"), "New")
        statuses, text = read_all(other)
        assert (statuses, "Old" in text) == ({200}, False)
        Api(other, "t").put(sims=100)
        assert Api(other, "t").snapshot(min_seq=3)["name"] == "New"


@pytest.mark.usefixtures("quick")
@pytest.mark.parametrize(
    ("owner", "step"),
    [(forecaster, "forecast_of"), (recorder, "make_point"), (archiver.Archiver, "_save")],
)
def test_work_in_flight_brings_nothing_back(
    engine, database_url, redis_url, monkeypatch, owner, step
):
    begun, deleted, original = threading.Event(), threading.Event(), getattr(owner, step)

    def held_up(*arguments):
        begun.set()
        assert deleted.wait(30)
        return original(*arguments)

    with server_thread(database_url=database_url, redis_url=redis_url) as client:
        monkeypatch.setattr(owner, step, held_up)
        finish(api := Api(client, "t"))
        assert begun.wait(30)
        client.delete(api.path).raise_for_status()
        deleted.set()
        assert client.post(f"{api.path}/scores", json={"scores": [score()]}).status_code == 404
        finish(Api(client, "next"))  # which takes the same threads, and so comes after
        wait_until(lambda: holding(engine, "next") >= {"history", "timeline_stories"})
    with redis.Redis.from_url(redis_url) as hub:
        assert (holding(engine), hub.keys("*:tournament:t")) == (set(), [])


@pytest.mark.usefixtures("quick")
def test_the_command_deletes_and_an_export_restores(redis_url, monkeypatch, tmp_path):
    def run(*arguments):
        result = CliRunner().invoke(cli, arguments)
        return str(result.exception or result.stdout)

    monkeypatch.setenv("CUTLINE_REDIS_URL", redis_url)
    with server_thread() as client, redis.Redis.from_url(redis_url) as hub:
        (api := Api(client, "t")).put(**definition())
        before = api.get().content
        run("export", "t", str(tmp_path / "saved"))
        api.post(scores=[score(strokes=9)])
        mistaken = api.read("markets/top/2")
        assert (run("delete", "t"), hub.keys("*:tournament:*")) == ("Deleted 't'\n", [])
        assert "There is no tournament 't'" in run("delete", "t")
        run("restore", str(tmp_path / "saved"))
        api = Api(client, "t")
        assert api.get().content == before
        api.post(scores=[score(strokes=2)])
        assert api.snapshot(seq=2)["players"][0]["to_par"] == -2
        assert api.read("markets/top/2") != mistaken


@pytest.mark.usefixtures("quick")
def test_a_stream_is_told_not_to_resume(api):
    with api.client.stream("GET", f"{api.path}/stream") as stream:
        api.client.delete(api.path).raise_for_status()
        assert stream.read().endswith(b"id: 0\n\n")


def test_only_an_admin_may(api):
    key = api.client.post("/v1/keys", json={"name": "vendor", "role": "write"}).json()["key"]
    scoped = {"name": "club", "role": "admin", "tournaments": [api.id]}
    limited = api.client.post("/v1/keys", json=scoped).json()["key"]  # it would change the history
    for given, status in (key, 403), (limited, 403), ("wrong", 401):
        reply = api.client.delete(api.path, headers={"Authorization": f"Bearer {given}"})
        assert reply.status_code == status
    assert api.snapshot()["seq"] == 1
    assert api.client.delete("/v1/tournaments/nowhere").status_code == 404


@pytest.mark.usefixtures("quick")
def test_its_keys_do_not_open_the_next_tournament_with_its_id(database_url):
    with server_thread(database_url=database_url) as client:

        def key_for(*ids):
            wanted = {"name": "Vendor", "role": "write", "tournaments": ids}
            return client.post("/v1/keys", json=wanted).json()["key"]

        def put(key, tournament_id):
            path, headers = f"/v1/tournaments/{tournament_id}", {"Authorization": f"Bearer {key}"}
            return client.put(path, json=definition(), headers=headers).status_code

        alone, shared, ahead = key_for("t"), key_for("t", "u"), key_for("v")
        assert (put(alone, "t"), put(shared, "t")) == (200, 200)
        client.delete("/v1/tournaments/t").raise_for_status()
        Api(client, "t").put(**definition())
        wait_until(lambda: (put(alone, "t"), put(shared, "t")) == (401, 403), 3)
        assert (put(shared, "u"), put(ahead, "v"), put(key_for("t"), "t")) == (200, 200, 200)
