import csv
import json

import pytest

import cutline
from cutline.client import Client
from tests.serving import KEY, Api, definition, score, whole_round

PLAYERS = [{"id": "p0", "name": "=Åberg"}, *definition()["players"][1:]]
OPEN = definition(rounds=1, players=4) | {"players": PLAYERS}
TIE = {"event": {"winner_id": "p1"}, "scores": [score("p1", revision=1)]}


@pytest.fixture(scope="module")
def api(client):
    api = Api(client)
    api.put(**OPEN)
    api.post(scores=whole_round())
    api.post(event={"status": "final"})
    api.post(**TIE)
    return api


def results(reply):
    return {each["player_id"]: each["result"] for each in reply["selections"]}


def test_it_is_as_of_any_write_and_can_be_narrowed(api):
    assert results(api.read("settlement", since=3, market="win")) == {"p0": "lost", "p1": "won"}
    then = api.read("settlement", seq=3, market="win", player="p0")
    assert (then["market_status"], results(then)) == ("settled", {"p0": "won"})
    assert then["selections"][0]["settled_at"] == api.snapshot(seq=3)["updated_at"]
    assert api.read("settlement", seq=3, resettled=True)["selections"] == []
    assert api.read("settlement", seq=1)["selections"] == []


def test_the_csv_says_what_each_was_and_keeps_names_as_text(api):
    query = {"format": "csv", "market": "win", "resettled": True, "min_seq": api.seq}
    response = api.client.get(f"{api.path}/settlement", params=query)
    assert response.headers["Content-Type"].startswith("text/csv")
    row, _ = csv.DictReader(response.content.decode("utf-8-sig").splitlines())
    expected = {"market_status": "settled", "name": "'=Åberg", "result": "lost", "settled_seq": "4"}
    assert row.items() >= (expected | {"was_result": "won", "was_settled_seq": "3"}).items()


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("market=top10", "top_N"),
        ("player=nobody", "'nobody' is not in the field"),
        ("matchup=p0", "two players"),
        ("matchup=p0,p9", "'p9' is not in the field"),
        ("round=2", "The last round is round 1"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(api, query, cause):
    response = api.client.get(f"{api.path}/settlement?{query}")
    assert (response.status_code, cause in response.text) == (422, True)


def test_the_client_and_the_library_give_the_same_list(api):
    pair = [{"players": ["p0", "p2"], "handicaps": [0, 2]}]
    with Client(str(api.client.base_url), KEY) as client:
        served = client.settlement(api.id, ["top_2"], matchups=pair, seq=3)["selections"]
    forecast = cutline.forecast(OPEN, {"scores": whole_round(), "event": {"status": "final"}})
    columns = "market", "player_id", "ties", "result", "share"
    frame = forecast.settlement("top_2", matchups=pair)
    assert frame[columns].rows() == [tuple(each[name] for name in columns) for each in served]
    assert (forecast.market_status, len(served)) == ("settled", 15)


def test_a_cancellation_voids_all_but_the_rounds_that_were_played(client):
    api = Api(client)
    api.put(**definition(cut={"after_round": 2, "size": 2}))
    api.post(
        scores=[*whole_round(), score("p0", 2)], statuses=[{"player_id": "p3", "status": "wd"}]
    )
    api.post(event={"status": "cancelled"})
    void = dict.fromkeys(["p0", "p1", "p2", "p3"], "void")
    for market in "win", "top_2", "make_cut":
        assert results(api.read("settlement", market=market)) == void
    assert results(api.read("settlement", market="round_leader", round=1))["p0"] == "won"
    assert results(api.read("settlement", market="round_leader", round=2)) == void
    for number, result in (None, "void"), (1, "won"), (2, "void"):
        pair = json.dumps({"players": ["p0", "p1"], "round": number})
        assert results(api.read("settlement", matchup=pair, ties="void"))["p0"] == result
    matchup = api.read("markets/matchup", player=["p0", "p1"])
    assert matchup["void"]["probability"] == 1
    api.post(event={"status": "live"})
    assert results(api.read("settlement", market="win"))["p0"] == "open"
