from datetime import timedelta

import pytest
from typer.testing import CliRunner

from app.cli import cli
from app.ingest.weather import commands
from app.ingest.weather.follow import WindFollower
from cutline.client import Client
from cutline.errors import CutlineError
from tests.open_meteo_site import TODAY
from tests.serving import KEY, Api, by_id, course, definition, whole_round

PLACE = {"latitude": 33.5, "longitude": -82.0}


@pytest.fixture(autouse=True)
def _key(monkeypatch):
    monkeypatch.setenv("CUTLINE_API_KEY", KEY)


@pytest.fixture
def api(client):
    """One round, which p0 plays in the morning and p1 in the afternoon."""
    api = Api(client)
    tees = [
        {"player_id": f"p{n}", "round": 1, "time": (TODAY + timedelta(hours=hour)).isoformat()}
        for n, hour in enumerate((9, 17))
    ]
    courses = [course("north") | PLACE]
    api.put(**definition(2, rounds=1, sims=4000, courses=courses, tee_times=tees))
    return api


def wind(api, *options):
    arguments = ["wind", api.id, "--url", str(api.client.base_url), *options]
    return CliRunner().invoke(cli, arguments, catch_exceptions=False)


def test_wind_is_logged_and_costs_the_afternoon_wave(api, meteo):
    before = by_id(api.snapshot())["p1"]["win"]
    assert "Posted 23 hourly readings" in wind(api).output
    assert by_id(api.snapshot(min_seq=2))["p1"]["win"] < before - 0.03
    assert meteo.queries == [
        {"apikey": "hunter2", "latitude": "33.5", "longitude": "-82.0", "hourly": "wind_speed_10m"}
        | {"wind_speed_unit": "mph", "timeformat": "unixtime"}
        | {"start_date": f"{TODAY - timedelta(1):%F}", "end_date": f"{TODAY + timedelta(2):%F}"}
    ]


def test_only_changes_are_posted_and_a_forecast_may_change_back(api, meteo):
    with Client(str(api.client.base_url), KEY) as client:
        follower, wins = WindFollower(client, api.id, meteo.url), []
        assert (follower.update(), follower.update()) == (23, 0)
        for seq, meteo.afternoon_mph in ((3, 5.0), (4, 30.0)):
            assert follower.update() == 7
            wins.append(by_id(api.snapshot(min_seq=seq))["p1"]["win"])
    assert wins[0] > wins[1] == by_id(api.snapshot(seq=2))["p1"]["win"]


def test_each_course_with_a_place_gets_its_own_wind(api, meteo):
    far = course("far") | {"latitude": 34, "longitude": -81}
    api.put(courses=[course("north") | PLACE, course("next door"), far])
    assert "Posted 46" in wind(api).output
    assert [query["latitude"] for query in meteo.queries] == ["33.5", "34.0"]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ((400, {"error": True, "reason": "Out of allowed range"}), "Out of allowed range"),
        ((429, {}), "answered 429"),
        ((200, {"hourly_units": {"wind_speed_10m": "km/h"}}), "not hourly wind in mph"),
        ((200, {"hourly": {"time": [0], "wind_speed_10m": []}}), "do not match"),
    ],
)
def test_a_bad_answer_is_explained_and_logs_nothing(api, meteo, fault, cause):
    meteo.faults.append(fault)
    with pytest.raises(CutlineError, match=cause) as raised:
        wind(api)
    assert "hunter2" not in raised.value.detail
    assert api.post()["seq"] == 1


@pytest.mark.parametrize(
    ("amendment", "cause"),
    [
        ({"courses": [course("north")]}, "a latitude and a longitude"),
        ({"start_date": f"{TODAY + timedelta(30):%F}"}, "The forecast reaches"),
    ],
)
def test_it_says_what_the_tournament_lacks(api, meteo, amendment, cause):
    api.put(**amendment)
    with pytest.raises(CutlineError, match=cause):
        wind(api)
    assert not meteo.queries


def test_the_servers_refusal_is_named_as_the_servers(client, meteo):
    with pytest.raises(CutlineError, match=r"^The server answered 404: There is no tournament"):
        wind(Api(client))


@pytest.mark.parametrize("end", ["final", "cancelled"])
def test_following_outlasts_a_fault_and_ends_with_the_event(api, meteo, monkeypatch, end):
    class Clock:
        def sleep(seconds):
            assert seconds == 600
            if len(meteo.queries) == 2:
                api.post(scores=whole_round(2), event={"status": end})
                api.snapshot()

    monkeypatch.setattr(commands, "time", Clock)
    meteo.faults.append((503, {}))
    output = wind(api, "--every", "10").output
    assert "trying again" in output
    assert "Posted 23" in output
    assert f"is {end}" in output
