import pytest

from app.forecasts import limits
from cutline.prices import pricer
from tests.serving import Api, by_id, card, definition, score


@pytest.fixture(scope="module")
def friday(client):
    """Thirty players, a cut to come, and p29 a non-starter."""
    api = Api(client)
    api.put(**definition(30, sims=2000, cut={"after_round": 2, "size": 22}))
    scores = [each for n in range(29) for each in card(f"p{n}", 1, n % 9 - 3)]
    api.post(scores=scores + card("p0", 2)[:9], statuses=[{"player_id": "p29", "status": "dns"}])
    return api


def test_markets_agree_with_the_snapshot(friday):
    in_full, dead_heat = by_id(friday.snapshot()), by_id(friday.snapshot(dead_heat=True))
    top, finish = friday.read("markets/top/10"), friday.read("markets/finish")
    assert (top["seq"], top["sims"], finish["seq"], finish["sims"]) == (2, 2000, 2, 2000)
    money = by_id(friday.ask("markets/prize-money", {"payouts": [1] * 20}))
    for player_id, served in in_full.items():
        placing, own = by_id(top)[player_id], by_id(finish)[player_id]
        assert placing["ties_in_full"]["probability"] == served["top_10"]
        assert placing["dead_heat"]["probability"] == dead_heat[player_id]["top_10"]
        top_20 = sum(each["probability"] for each in own["positions"] if each["position"] <= 20)
        assert top_20 == pytest.approx(served["top_20"], abs=1e-5)
        assert own["make_cut"]["probability"] == pytest.approx(served["make_cut"], abs=1e-5)
        assert money[player_id]["expected"] == pytest.approx(
            dead_heat[player_id]["top_20"], abs=1e-4
        )
    winners = by_id(friday.read("markets/top/1"))
    assert winners["p0"]["ties_in_full"]["probability"] == in_full["p0"]["win"]


def test_a_market_goes_on_from_the_live_forecast_and_is_the_same_without_it(api, monkeypatch):
    api.post(scores=card("p0", 1, -2))
    api.snapshot()
    with monkeypatch.context() as patched:
        patched.delattr(pricer, "assess")
        patched.delattr(pricer, "make_plan")
        live = api.read("markets/finish")
    afresh = api.read("markets/finish", suppose="{}")
    assert afresh["players"] == live["players"]


def test_scores_leaders_and_the_winning_margin(friday):
    leaders = by_id(friday.read("markets/round-leader/1"))
    assert leaders["p9"]["dead_heat"]["probability"] == 0.25
    assert leaders["p9"]["ties_in_full"] == {"probability": 1, "standard_error": 0}
    (own,) = friday.read("markets/score", player="p0", round=1)["players"]
    assert own["scores"] == [{"score": -3, "probability": 1, "standard_error": 0}]
    winning = friday.read("markets/winning-score")
    assert sum(each["probability"] for each in winning["scores"]) == pytest.approx(1)
    assert winning["margins"][0] == {"margin": 0, **winning["playoff"]}


def test_a_matchup_states_its_rule_its_tie_and_its_error(friday):
    reply = friday.read("markets/matchup", player=["p0", "p4"], odds_format="decimal")
    first, second = (side["win"] for side in reply["players"])
    chance = first["probability"]
    assert chance > second["probability"]
    assert chance + second["probability"] + reply["tie"]["probability"] == pytest.approx(1)
    assert first["odds"] == pytest.approx(1 / chance, rel=1e-3)
    assert first["standard_error"] == pytest.approx((chance * (1 - chance) / 2000) ** 0.5, rel=1e-3)
    assert "void unless every player starts the tournament" in reply["rule"]
    void = friday.read("markets/matchup", player=["p0", "p4", "p29"])
    assert (void["void"]["probability"], void["tie"], void["players"][0]["win"]) == (1, None, None)


def test_stableford_is_in_points_and_higher_wins(client):
    api = Api(client)
    api.put(**definition(2, rounds=1, scoring="stableford"))
    api.post(scores=card("p0", 1, -2) + card("p1", 1, 5))
    winning = api.read("markets/winning-score")
    assert (winning["scores"][0]["score"], winning["margins"][0]["margin"]) == (5, 8)
    matchup = by_id(api.read("markets/matchup", player=["p1", "p0"]))
    assert matchup["p0"]["win"]["probability"] == 1


def test_polling_is_answered_304_until_a_write(api):
    path = f"{api.path}/markets/top/2"
    known = {"If-None-Match": api.client.get(path).headers["etag"]}
    assert api.client.get(path, headers=known).status_code == 304
    api.post(scores=[score(strokes=2)])
    assert api.client.get(path, headers=known).json()["seq"] == 2
    assert api.client.get(path, headers=known, params={"seq": 1}).status_code == 304


@pytest.mark.parametrize(
    ("route", "field"),
    [
        ("markets/matchup?player=p0", "player"),
        ("markets/matchup?player=p0&player=p0", "player"),
        ("markets/matchup?player=p0&player=nobody", "player"),
        ("markets/matchup?player=p0&player=p1&round=5", "round"),
        ("markets/round-leader/5", "round"),
        ("markets/top/0", "places"),
        ("predictions?seq=0", "seq"),
        ("predictions?odds_format=roman", "odds_format"),
        ("markets/finish?sims=100001", "sims"),
        ("markets/finish?odds_format=roman", "odds_format"),
    ],
)
def test_a_bad_question_names_its_field(friday, route, field):
    response = friday.client.get(f"{friday.path}/{route}")
    assert (response.status_code, response.json()["field"]) == (422, field)


def test_work_is_bounded_by_the_size_of_the_field(client):
    api = Api(client)
    api.put(**definition(limits.LISTED_PLAYERS + 200, sims=100, rounds=1))
    refused = client.get(f"{api.path}/markets/top/3", params={"sims": 20_001}).json()
    assert refused["detail"] == "sims: At most 20,000 for a field of 400"
    assert client.get(f"{api.path}/markets/finish").json()["field"] == "player"
    assert client.get("/v1/tournaments/unknown/markets/finish").status_code == 404


def test_every_reply_has_an_example_of_its_own_shape(client):
    spec = client.get("/openapi.json").json()
    for path, methods in spec["paths"].items():
        for operation in methods.values():
            if {"markets", "scorecards", "timeline"} & set(operation["tags"]):
                name = operation["responses"]["200"]["content"]["application/json"]["schema"]
                schema = spec["components"]["schemas"][name["$ref"].rpartition("/")[2]]
                assert set(schema["examples"][0]) <= set(schema["properties"]), path
