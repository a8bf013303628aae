"""Servers that share a database, and what they do when Redis or SQL fails."""

import asyncio
import json
import shutil
from contextlib import ExitStack
from dataclasses import replace

import pytest
import redis

from app.forecasts import channel, channels, forecaster, live, replicator
from app.forecasts.hub import redis as hub
from app.forecasts.hub.redis import RedisHub
from cutline.model_file import load_model, save_model
from tests.services import free_port, running_postgres, running_redis, wait_until
from tests.serving import Api, by_id, card, definition, metric, next_snapshot, score, server_thread


@pytest.fixture
def quick_sweeps(monkeypatch):
    monkeypatch.setattr(live, "SWEEP_SECONDS", 0.05)
    monkeypatch.setattr(channels, "CHECK_SECONDS", 0.05)
    monkeypatch.setattr(replicator, "PING_SECONDS", 0.05)


def test_a_forecast_reaches_another_servers_subscribers_through_redis(
    postgres_url, redis_url, monkeypatch
):
    monkeypatch.setattr(live, "SWEEP_SECONDS", 600)  # so that only an announcement can do it
    shared = {"database_url": postgres_url, "redis_url": redis_url}
    with server_thread(**shared) as one, server_thread(**shared) as other:
        writer, reader = Api(one, "t"), Api(other, "t")
        writer.put(**definition())
        with reader.subscribe() as subscription:
            assert next_snapshot(subscription)["seq"] == 1
            writer.post(scores=[score()])
            assert next_snapshot(subscription) == writer.snapshot()
        assert reader.get(min_seq=2).headers["ETag"] == writer.get().headers["ETag"]


@pytest.mark.usefixtures("quick_sweeps")
def test_a_flushed_redis_is_filled_again(redis_url):
    with server_thread(redis_url=redis_url) as client, redis.Redis.from_url(redis_url) as store:
        api = Api(client, "t")
        api.put(**definition())
        for _ in range(2):
            (key,) = wait_until(store.keys)
            held = json.loads(store.hget(key, hub._BODY))
            assert (held["seq"], held["distributions"]) == (1, api.read("players")["players"])
            store.flushall()


@pytest.mark.usefixtures("quick_sweeps")
def test_servers_stay_current_while_redis_is_down_and_use_it_when_it_is_back():
    port = free_port()
    with ExitStack() as outage:
        url = outage.enter_context(running_redis(port))
        with server_thread(redis_url=url) as one, server_thread(redis_url=url) as other:
            writer, reader = Api(one, "t"), Api(other, "t")
            writer.put(**definition())
            reader.snapshot()
            outage.close()
            writer.post(scores=[score()])
            assert reader.snapshot(min_seq=2) == writer.snapshot()
            wait_until(lambda: one.get("/readyz").json() == {"status": "degraded"})
            with running_redis(port), redis.Redis.from_url(url) as store:
                (key,) = wait_until(store.keys)
                assert store.hget(key, hub._SEQ) == b"2"
                wait_until(lambda: one.get("/readyz").json() == {"status": "ok"})
                (updates,) = wait_until(store.pubsub_channels)
                wait_until(lambda: store.pubsub_numsub(updates) == [(updates, 2)])


@pytest.mark.usefixtures("quick_sweeps")
def test_while_sql_is_down_writes_get_503_and_reads_are_marked_stale(monkeypatch):
    monkeypatch.setattr(channel, "_STALE_SECONDS", 0.3)
    with ExitStack() as outage:
        url = outage.enter_context(running_postgres(free_port()))
        with server_thread(database_url=f"{url}/postgres") as client:
            api = Api(client)
            api.put(**definition())
            before = api.snapshot()
            outage.close()
            refused = client.post(f"{api.path}/scores", json={"scores": [score()]})
            assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
            wait_until(lambda: api.get().headers["Cutline-Stale"] == "true")
            assert api.snapshot() == before | {"market_status": "suspended", "suspension": "stale"}
            unheard_of = {"Authorization": "Bearer cutline_new"}
            assert client.get(f"{api.path}/predictions", headers=unheard_of).status_code == 200
            assert client.put(api.path, headers=unheard_of).status_code == 503
            assert [client.get(path).status_code for path in ("/healthz", "/readyz")] == [200, 503]


@pytest.mark.usefixtures("quick_sweeps")
def test_a_redis_that_hangs_does_not_hide_another_servers_writes(redis_url, monkeypatch):
    async def hang(*_):
        await asyncio.Event().wait()

    for call in ("ping", "publish"):
        monkeypatch.setattr(RedisHub, call, hang)
    with server_thread(redis_url=redis_url) as one, server_thread(redis_url=redis_url) as other:
        writer, reader = Api(one, "t"), Api(other, "t")
        writer.put(**definition())
        reader.snapshot()
        writer.post(scores=[score()])
        wait_until(lambda: reader.get().json()["seq"] == 2, 10)


def test_a_subscriber_is_told_of_staleness_that_comes_or_goes_with_a_snapshot(monkeypatch):
    def received():
        return json.loads(subscription.recv(5))

    monkeypatch.setattr(live, "SWEEP_SECONDS", 600)  # so that only a snapshot wakes him
    monkeypatch.setattr(channels, "CHECK_SECONDS", 600)
    monkeypatch.setattr(channel.Channel, "stale", True)
    with server_thread() as client:
        api = Api(client)
        api.put(**definition())
        with api.subscribe() as subscription:
            assert (received()["seq"], received()["stale"]) == (1, True)
            monkeypatch.setattr(channel.Channel, "stale", False)
            api.post(scores=[score()])
            assert (received()["seq"], received()["stale"]) == (2, False)
            for hole in (2, 3):
                api.post(scores=[score(hole=hole)])
                assert received()["seq"] == api.seq


@pytest.mark.parametrize("database", ["another", "restored"])
def test_redis_never_answers_for_a_log_that_this_database_lacks(redis_url, tmp_path, database):
    def serve(name):
        return server_thread(database_url=f"sqlite:///{tmp_path / name}", redis_url=redis_url)

    with serve("first") as client:
        Api(client, "t").put(**definition())
    shutil.copy(tmp_path / "first", tmp_path / "restored")
    with serve("first") as client, redis.Redis.from_url(redis_url) as store:
        Api(client, "t").post(scores=[score(strokes=9)])
        wait_until(lambda: [store.hget(key, hub._SEQ) for key in store.scan_iter()] == [b"2"])
    with serve(database) as client:
        api = Api(client, "t")
        api.put(**definition())
        api.snapshot()
        api.post(scores=[score(strokes=3)])
        assert by_id(api.snapshot())["p0"]["to_par"] == -1


def test_a_server_starts_and_forecasts_while_its_redis_is_down():
    with server_thread(redis_url=f"redis://127.0.0.1:{free_port()}") as client:
        api = Api(client)
        api.put(**definition())
        assert api.snapshot()["seq"] == 1


def test_a_tournament_keeps_its_model_when_the_server_gets_another(tmp_path):
    with server_thread() as client:
        api = Api(client, "old")
        api.put(**definition())
        before = api.get().content
    other = load_model().with_values({"players": {"day_variance": 2.0}})
    save_model(replace(other, name="other"), tmp_path / "model.json")
    with server_thread(model=tmp_path / "model.json") as client:
        assert Api(client, "old").put(**definition())["seq"] == 1
        assert Api(client, "old").get().content == before
        assert Api(client, "new").put(**definition())["model"] == "other"


def test_a_snapshot_that_an_earlier_release_left_in_redis_is_replaced(redis_url):
    with redis.Redis.from_url(redis_url) as store:
        with server_thread(redis_url=redis_url) as client:
            Api(client, "t").put(**definition())
            before = Api(client, "t").snapshot()
            (key,) = wait_until(store.keys)
        store.delete(key)
        store.hset(key, mapping={"seq": 1, "written_at": 0, "ties_in_full": "{}", "players": "{}"})
        with server_thread(redis_url=redis_url) as client:
            assert Api(client, "t").snapshot() == before
            wait_until(lambda: not store.hexists(key, "ties_in_full"))


def test_a_failed_forecast_of_the_last_write_is_tried_again_unasked(api, monkeypatch):
    def fail_once(*given):
        monkeypatch.undo()
        raise MemoryError

    api.put(rounds=1)
    api.post(scores=[each for n in range(4) for each in card(f"p{n}", 1, n)])
    api.snapshot()
    failures = metric(api.client, "forecast_failures_total")
    monkeypatch.setattr(forecaster, "forecast_of", fail_once)
    api.post(event={"status": "final"})
    assert api.snapshot()["status"] == "final"
    assert metric(api.client, "forecast_failures_total") == failures + 1


def test_a_forecast_that_keeps_failing_shows_and_does_not_delay_the_next_write(
    api, monkeypatch, caplog
):
    api.snapshot()
    monkeypatch.setattr("app.platform.background.backoff", lambda *_: lambda _: 600)
    with monkeypatch.context() as broken:
        broken.setattr(forecaster, "forecast_of", lambda *_: 1 / 0)
        api.post(scores=[score()])
        wait_until(lambda: api.client.get("/readyz").json() == {"status": "degraded"})
        wait_until(lambda: "ZeroDivisionError" in caplog.text)
    api.post(scores=[score(hole=2)])
    assert by_id(api.snapshot())["p0"]["thru"] == 2
    assert api.client.get("/readyz").json() == {"status": "ok"}


def test_a_server_whose_trial_forecast_fails_once_still_becomes_ready(monkeypatch):
    faults = [MemoryError()]

    def call_kernels():
        if faults:
            raise faults.pop()

    monkeypatch.setattr(forecaster, "call_simulator", call_kernels)
    with server_thread() as client:
        assert (client.get("/readyz").status_code, faults) == (200, [])
