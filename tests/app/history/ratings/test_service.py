"""A tournament's skills, from its PUT to its decomposition."""

import asyncio
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from datetime import UTC, date, datetime

import orjson
import polars as pl
import pytest

from cutline.history.rated import RatedHistory
from cutline.model_file import load_model
from sim_core.past.event import past_event
from sim_core.past.pre_event import PreEvent
from tests.logs import Logs
from tests.served_history import opening, store
from tests.serving import Api, by_id, definition, score

MODEL = load_model()
LAST_START = date(2021, 2, 25)


def decomposed(api):
    return api.client.get(f"{api.path}/decompositions").raise_for_status().json()


def skills(api):
    return {id_: player["skill"] for id_, player in by_id(decomposed(api)).items()}


def rerate(api):
    return api.client.post(f"{api.path}/ratings").raise_for_status().json()


def test_the_service_gives_the_backtests_skills_and_records(client, database, history):
    store(database, history)
    api, body = Api(client), opening(history, "e7", tour=" PGA")
    body["courses"][0] |= {"id": "main", "name": "  lINKS "}
    body["tee_times"] = []
    body["players"].append({"id": "debutant", "name": "New"})
    reply = api.put(**body)
    assert (reply["known_courses"], reply["course_records"]) == ({"main": "Links"}, ["main"])
    assert (reply["skills"]["newcomer"], len(reply["skills"]["rating"])) == (["debutant"], 16)

    tournament, _ = past_event(history, "e7", MODEL.newcomer)
    field = (*tournament.players, replace(tournament.players[0], id="debutant"))
    expected = PreEvent(history, MODEL).rated(replace(tournament, players=field), LAST_START, "pga")
    logged = asyncio.run(Logs(database).store.latest(api.id)).tournament
    assert logged.courses[0].record == expected.courses[0].record
    for served, player in zip(logged.players, expected.players, strict=True):
        for name, value in asdict(player.skill).items():
            assert getattr(served.skill, name) == pytest.approx(value, abs=1e-6)


def test_parts_add_up_to_the_skill_in_use(client, database, history):
    store(database, history)
    api, body = Api(client), opening(history, "e7")
    body["players"].append({"id": "a/b", "name": "Given", "skill": {"mean": 9}})
    api.put(**body)
    everyone = decomposed(api)
    in_use = by_id(client.get(f"{api.path}/players", params={"min_seq": 1}).json())
    assert (everyone["course"], everyone["as_of"]) == ("Links", "2021-02-25")
    for player in everyone["players"]:
        assert sum(player["parts"].values()) == pytest.approx(in_use[player["id"]]["skill"]["mean"])
    given, rated = everyone["players"][:2]
    assert {"baseline", "timing", "categories", "course_history", "course_fit"} < {*rated["parts"]}
    assert client.get(f"{api.path}/decompositions/a%2Fb").json().items() >= given.items()
    assert client.get(f"{api.path}/decompositions/nobody").status_code == 404


def test_an_amendment_leaves_ratings_alone_until_a_rerating(client, database, history):
    store(database, history.before(date(2021, 1, 20)))
    api, body = Api(client), opening(history, "e7", tee_times=[])
    *field, alternate = body["players"]
    api.put(**body | {"players": field})
    first = skills(api)
    store(database, history)

    assert api.put(**body | {"players": field})["seq"] == 1
    host = body["courses"][0] | {"name": "LINKS", "latitude": 56}
    other = {"id": "Heath", "holes": opening(history, "e0")["courses"][0]["holes"]}
    reply = api.put(players=[*field, alternate], courses=[host, other], start_date="2021-02-26")
    assert reply["course_records"] == ["Links", "Heath"]
    assert alternate["id"] in reply["skills"]["rating"]
    assert skills(api).items() > first.items()

    assert [rerate(api)["seq"], rerate(api)["seq"]] == [3, 3]
    fresh = Api(client)
    fresh.put(**body | {"start_date": "2021-02-26"})
    assert skills(api) == skills(fresh)
    assert api.snapshot(min_seq=3)["seq"] == 3
    assert all(skills(api)[id_] != skill for id_, skill in first.items())


@pytest.mark.parametrize("changed", ["start_date", "courses", "tour"])
def test_a_change_to_what_ratings_depend_on_rates_again(client, database, history, changed):
    store(database, history)
    api, fresh, body = Api(client), Api(client), opening(history, "e7", tee_times=[])
    body["players"].append({"id": "debutant", "name": "New"})
    change = {changed: opening(history, "e3", tour="kft")[changed]}
    api.put(**body)
    before = skills(api)
    api.put(**change)
    fresh.put(**body | change)
    assert before != skills(api) == skills(fresh)


def test_without_a_date_or_a_course_name_it_is_today_and_nowhere(client, database, history):
    named_host = pl.lit("host").alias("course")
    tables = {name: getattr(history, name).with_columns(named_host) for name in ("events", "cards")}
    store(database, replace(history, **tables))
    api = Api(client)
    reply = api.put(**definition(courses=[{"holes": [{"par": 4}] * 18}]))
    assert (reply["known_courses"], len(reply["skills"]["rating"])) == ({"host": None}, 4)
    assert decomposed(api)["as_of"] == str(datetime.now(UTC).date())


def test_before_any_history_a_player_is_his_tours_newcomer(client, database, history):
    store(database, history)
    api = Api(client)
    reply = api.put(**definition(start_date="1999-01-01", tour="kft"))
    assert len(reply["skills"]["newcomer"]) == 4
    assert skills(api)["p0"]["mean"] == pytest.approx(MODEL.ratings.newcomer("kft").mean, abs=0.5)


def test_rerating_needs_the_key_and_a_tournament(client, api):
    assert client.post(f"{api.path}/ratings", headers={"Authorization": ""}).status_code == 401
    assert client.post("/v1/tournaments/nowhere/ratings").status_code == 404


def test_scores_do_not_wait_for_a_rating(client, database, history, api, monkeypatch):
    store(database, history)
    rating, scored, answer = threading.Event(), threading.Event(), RatedHistory.answer

    def slow(library, question):
        rating.set()
        assert scored.wait(20)
        return answer(library, question)

    monkeypatch.setattr(RatedHistory, "answer", slow)
    with ThreadPoolExecutor() as pool:
        amended = pool.submit(api.put, players=definition(5)["players"])
        assert rating.wait(20)
        assert api.post(scores=[score()])["seq"] == api.snapshot()["seq"] == 2
        scored.set()
        assert (amended.result()["seq"], amended.result()["skills"]["rating"]) == (3, ["p4"])


def test_a_server_with_no_history_never_loads_polars():
    code = """if True:
        import sys, orjson
        from tests.serving import Api, definition, server_thread, whole_round
        with server_thread() as client:
            api = Api(client)
            api.put(**definition(tour="kft", simulated=True))
            api.post(scores=whole_round(), event={"status": "final"})
            total = client.get("/v1/ratings").json()["total"]
            mean = client.get(api.path + "/decompositions/p0").json()["parts"]["baseline"]
        print(orjson.dumps([total, mean, "polars" in sys.modules]).decode())
    """
    printed = subprocess.check_output([sys.executable, "-c", code])
    assert orjson.loads(printed) == [0, MODEL.ratings.newcomer("kft").mean, False]
