"""`cutline follow` with no argument, against stand-ins that misbehave as the sources do."""

import signal
import subprocess
import threading
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta

import pytest

from app.ingest.follow import everything
from app.ingest.follow.history import HistoryKeeper
from app.ingest.follow.target import KeyRefusedError
from app.ingest.sites.site import Site
from app.platform.settings import Settings
from app.wiring import create_server
from tests.espn_schedule import FOREVER, BareEvent, Schedule, TeamEvent, cancelled, q_school, weekly
from tests.feed_bodies import Event
from tests.owgr_site import copy_of, player_of
from tests.services import free_port, wait_until
from tests.serving import CUTLINE, KEY, Api, by_id, ready_client

NOW = datetime.now(UTC).replace(hour=12, minute=0, second=0, microsecond=0)
START = NOW - timedelta(days=4)  # so that no score lies in the future


def latest(client, event):
    reply = client.get(f"/v1/tournaments/{event.id}/predictions")
    return reply.json() if reply.is_success else {"status": None, "players": []}


def rated(client, event):
    return {player["name"] for player in latest(client, event)["players"] if player["rated"]}


def ids(client):
    return {each["id"] for each in client.get("/v1/tournaments").json()["tournaments"]}


@pytest.mark.parametrize("shared", [False, True], ids=["sqlite", "postgres and redis"])
def test_from_an_empty_folder_to_a_result_and_the_next_week(
    shared, espn, owgr, meteo, request, monkeypatch, tmp_path
):
    if shared:
        monkeypatch.setenv("CUTLINE_DATABASE_URL", request.getfixturevalue("postgres_url"))
        monkeypatch.setenv("CUTLINE_REDIS_URL", request.getfixturevalue("redis_url"))
    monkeypatch.setenv("CUTLINE_API_KEY", KEY)
    past = weekly(3, START - timedelta(weeks=3), players=16, cut=10)
    odd = [
        kind(id=str(700 + n), start=START - timedelta(weeks=4 + n))
        for n, kind in enumerate([BareEvent, TeamEvent, cancelled, q_school])
    ]
    now = Event(20, cut=12, start=START, seed=9).play(1, 9)
    women = Event(6, id="901", name="Moor Cup", start=START, tour="lpga", first_player=200)
    schedule = Schedule(espn, *odd, *past, now, women.play(1, 18))
    schedule.failing[past[0].id] = FOREVER
    # Three more of this week's field are known to OWGR alone, and one to nobody.
    elsewhere = Event(19, id="600", start=START - timedelta(weeks=9), seed=5).finish()
    owgr.add(copy_of(past[2]), copy_of(elsewhere, ["asian"]))
    owgr.ranked = [player_of(golfer) for golfer in now.golfers[:5]]

    url, output = f"http://127.0.0.1:{free_port()}", tmp_path / "output"
    command = [CUTLINE, "follow", "--url", url, "--no-browser", "--interval", "0.2"]
    with (
        output.open("w") as said,
        subprocess.Popen(command, stdout=said, stderr=said, cwd=tmp_path) as process,
    ):
        try:
            wait_until(lambda: "Following" in output.read_text(), 120)
            with ready_client(url) as client:
                known = {golfer.name for golfer in now.golfers[:19]}
                wait_until(lambda: rated(client, now) == known, 120)
                wait_until(lambda: "Heath Open: The wind is included" in output.read_text())
                unknown = f"Heath Open: Rated, except for {now.golfers[19].name}\n"
                wait_until(lambda: unknown in output.read_text())
                assert 40.1 in {float(query.get("latitude", 0)) for query in meteo.queries}
                assert (ids(client), rated(client, women)) == ({"900", "901"}, set())

                now.finish()
                wait_until(lambda: latest(client, now)["status"] == "final")
                scores = {id_: each["to_par"] for id_, each in by_id(latest(client, now)).items()}
                assert scores == {golfer.id: now.score(golfer) for golfer in now.golfers}

                coming = Event(20, id="902", name="Fen Open", start=START + timedelta(weeks=1))
                schedule.events.append(coming)
                wait_until(lambda: len(rated(client, coming)) >= 19)
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 0
        finally:
            process.kill()
    assert "Traceback" not in output.read_text()


@contextmanager
def following(espn, client, tours=("pga",), key=KEY, **options):
    """Into a server that has a database of its own."""
    said, url = [], str(client.base_url).rstrip("/")
    with closing(Site("ESPN", espn.url)) as site:
        arguments = create_server, Settings(api_key=key), site, tours, url, 0.02, said.append
        options = {"browser": False, "wind": False} | options
        thread = threading.Thread(target=everything.follow_tours, args=arguments, kwargs=options)
        thread.start()
        try:
            yield said
        finally:
            site.stop.set()
            thread.join()


@pytest.fixture
def _no_history(monkeypatch):
    monkeypatch.setattr(HistoryKeeper, "run", lambda _: None)


def has(said, words):
    return any(words in line for line in said)


@pytest.mark.usefixtures("_no_history")
def test_it_passes_over_a_team_week_waits_for_a_field_and_leaves_a_cancelled_event(
    espn, client, monkeypatch
):
    monkeypatch.setattr(everything, "open_browser", (opened := []).append)
    coming = Event(0, id="911", start=NOW + timedelta(days=4))
    major = [Event(id="912", start=START, tour=tour).play(1, 3) for tour in ("eur", "liv")]
    Schedule(espn, TeamEvent(id="910", start=START).play(1, 9), coming, *major)
    with following(espn, client, ("pga", "eur", "liv"), browser=True) as said:
        wait_until(lambda: has(said, "has a database of its own"))
        ((page, _, maker),) = (address.partition("?maker=") for address in opened)
        assert page == f"{str(client.base_url).rstrip('/')}/#/t/912"
        as_maker = {"Authorization": f"Bearer {maker}"}
        assert client.post("/v1/tournaments/912/pools", json={}, headers=as_maker).is_success
        assert has(said, 'Passed over: "Heath Pairs" is a team event')
        assert has(said, "Waiting for the field of 911")
        coming.golfers = Event().golfers
        wait_until(lambda: "911" in ids(client))
        coming.now("STATUS_CANCELED")
        wait_until(lambda: has(said, 'No longer followed. "Heath Open" was cancelled'))
    assert latest(client, coming)["status"] == "cancelled"
    assert sum(line.startswith("Following 912") for line in said) == 1


@pytest.mark.usefixtures("_no_history")
def test_an_event_that_ended_while_it_was_stopped_gets_its_result(espn, client):
    left = Event(id="920", start=NOW - timedelta(days=12)).play(1, 9)
    schedule = Schedule(espn, left)
    with following(espn, client):
        wait_until(lambda: latest(client, left)["status"] == "live")
    left.finish()
    schedule.events.append(Event(id="921", start=START).play(1, 3))
    with following(espn, client):
        wait_until(lambda: latest(client, left)["status"] == "final" and "921" in ids(client))
    assert Api(client, "920").snapshot()["players"][0]["win"] == 1


@pytest.mark.usefixtures("_no_history")
def test_an_event_that_was_cancelled_while_it_was_stopped_is_marked_so(espn, client):
    Schedule(espn, left := Event(id="930", start=START).play(1, 9))
    with following(espn, client):
        wait_until(lambda: latest(client, left)["status"] == "live")
    left.now("STATUS_CANCELED")
    with following(espn, client):
        wait_until(lambda: latest(client, left)["status"] == "cancelled")


@pytest.mark.usefixtures("_no_history")
def test_a_refusal_by_espn_is_said_once_and_one_by_the_server_ends_it(espn, client):
    espn.play(scoreboard=[(403, {})])
    with following(espn, client, ("pga", "eur")) as said:
        wait_until(lambda: len(espn.requests) > 3)
    assert sum("CUTLINE_USER_AGENT" in line for line in said) == 1

    Schedule(espn, Event(id="930", start=START))
    url, settings = str(client.base_url).rstrip("/"), Settings(api_key="wrong")
    with closing(Site("ESPN", espn.url)) as site, pytest.raises(KeyRefusedError, match="401"):
        everything.follow_tours(create_server, settings, site, ["pga"], url, 0.02, print, False)


def test_the_history_is_fetched_less_and_less_often_while_a_request_keeps_failing(monkeypatch):
    keeper, outcomes, pauses = HistoryKeeper(Settings(), ["pga"], print), [False] * 10, []
    monkeypatch.setattr(keeper, "_fill", iter([*outcomes, True, False]).__next__)
    monkeypatch.setattr(keeper._closing, "wait", lambda s: pauses.append(s / 60) or pauses[12:])
    keeper.run()
    assert pauses == [0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 360, 360, 1]
