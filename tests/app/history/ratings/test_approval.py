"""A key that is limited to one tournament changes nothing outside it."""

import uuid
from datetime import UTC, datetime, timedelta

import httpx
import pytest

from app.backup.log_file import restore_log
from app.history.writing import delete_event
from app.platform.database import open_database
from app.platform.settings import Settings
from app.reads.datagolf import current
from cutline import Client
from tests.feed_bodies import Event
from tests.history_files import assert_same_history
from tests.served_history import opening, store, stored, whole_event
from tests.serving import KEY, Api, card, definition, score, server_thread

RESULT = {"scores": card("p0", 1, -2) + card("p1", 1, 2), "event": {"status": "final"}}


@pytest.fixture
def limited():
    """The same tournament, through a key for it alone."""
    clients = []

    def limited(api, role="write"):
        wanted = {"name": "Vendor", "role": role, "tournaments": [api.id]}
        key = api.client.post("/v1/keys", json=wanted).raise_for_status().json()["key"]
        headers = {"Authorization": f"Bearer {key}"}
        url = api.client.base_url
        clients.append(httpx.Client(base_url=url, headers=headers, timeout=60, trust_env=False))
        return Api(clients[-1], api.id)

    yield limited
    for each in clients:
        each.close()


def best_first(client):
    return [player["id"] for player in client.get("/v1/ratings").json()["players"]]


def waiting(api):
    listed = api.client.get("/v1/tournaments").json()["tournaments"]
    return next(each["awaits_approval"] for each in listed if each["id"] == api.id)


def approve(api, **query):
    return api.client.post(f"{api.path}/approval", params=query).status_code


def test_its_copy_of_an_event_or_its_feed_changes_no_history(client, database, history, limited):
    store(database, history)
    copy, body = limited(Api(client)), opening(history, "e7", start_date="2021-06-03")
    body["players"][0] |= {"name": "Renamed", "history_id": body["players"][0]["id"]}
    copy.put(**body)
    copy.post(**whole_event(history, "e7"))
    fed, event = limited(Api(client)), Event().play(1).play(2).play(3).play(4)
    event.status = "STATUS_FINAL"
    reply = fed.client.post(f"{fed.path}/feeds/espn", json=event.leaderboard())
    assert reply.json()["phase"] == "final"
    best_first(client)
    assert_same_history(stored(database), history)


def test_a_vendors_result_waits_for_an_admin_and_so_does_each_correction(
    database_url, tmp_path, limited
):
    with server_thread(database_url=database_url, data_dir=tmp_path) as client:
        admin = Api(client)
        admin.put(**definition(2, rounds=1))
        vendor = limited(admin)
        assert not waiting(admin)
        vendor.post(**RESULT)
        admin.put(name="An admin's write approves nothing")
        assert (best_first(client), waiting(admin)) == ([], True)
        assert (approve(vendor), approve(limited(admin, "admin"))) == (403, 403)
        assert (approve(admin, seq=vendor.seq), approve(Api(client))) == (409, 404)
        with Client(str(client.base_url), KEY) as python:
            assert python.approve(admin.id, seq=3).seq == python.approve(admin.id).seq == 4
        assert (best_first(client), waiting(admin)) == (["p0", "p1"], False)

        vendor.post(scores=[score("p0", strokes=12, revision=1)])
        assert (best_first(client), waiting(admin)) == (["p0", "p1"], True)
        approve(admin)
        assert best_first(client) == ["p1", "p0"]


def test_it_cannot_take_a_result_out_or_bring_one_back_even_through_a_restore(
    client, database, limited, tmp_path
):
    admin = Api(client)
    admin.put(**definition(2, rounds=1))
    admin.post(**RESULT)
    vendor = limited(admin)
    vendor.put(simulated=True)
    vendor.post(event={"status": "live", "revision": 1})
    assert best_first(client) == ["p0", "p1"]

    where = {"data_dir": tmp_path, "database_url": None}
    engine = open_database(Settings(**where))
    with engine.connect() as connection:
        restore_log(connection, client.get(f"{admin.path}/log").content, None)
    engine.dispose()
    with server_thread(**where) as other:
        assert (best_first(other), waiting(Api(other, admin.id))) == (["p0", "p1"], True)

    with database.begin() as connection:
        delete_event(connection, f"tournaments/{admin.id}")
    vendor.put(simulated=False)
    vendor.post(event={"status": "final", "revision": 2})
    assert best_first(client) == []


def test_it_does_not_decide_which_event_a_tour_serves(client, limited, monkeypatch):
    monkeypatch.setattr(current, "FRESH_SECONDS", 0)
    tour, today = uuid.uuid4().hex, datetime.now(UTC).date()

    def create(api, name, days_ago, tour=tour):
        day = str(today - timedelta(days_ago))
        api.put(**definition(name=name, tour=tour, start_date=day))
        return api

    def served():
        return client.get("/field-updates", params={"tour": tour}).json()["event_name"]

    create(limited(Api(client)), "First", 7)
    create(limited(Api(client)), "Second", 0).post(scores=[score()])
    assert served() == "First"
    real = create(Api(client), "Real", 3)
    moved = create(Api(client), "Moved", 30, tour="another")
    create(limited(moved), "Moved", 0).post(scores=[score()])
    limited(real).put(tour="another")
    assert served() == "Real"
    approve(moved)
    assert served() == "Moved"
