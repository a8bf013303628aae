from datetime import UTC, datetime, timedelta

import pytest

from app.forecasts import limits
from cutline.replies.predictions import MARKETS
from tests.serving import Api, by_id, card, definition, score

START = datetime(2020, 4, 2, 12, tzinfo=UTC)


def at(minutes):
    return (START + timedelta(minutes=minutes)).isoformat()


def chances(snapshot):
    return {each["id"]: [each[market] for market in MARKETS] for each in snapshot["players"]}


@pytest.fixture
def api(client):
    """Long ago, with a gale to come in the afternoon; p0 has played two holes."""
    api = Api(client)
    tees = [{"player_id": f"p{n}", "round": 1, "time": at(120 * n)} for n in range(4)]
    api.put(**definition(tee_times=tees))
    api.post("wind", wind=[{"time": at(480), "mph": 40}])
    api.post(scores=[score(hole=hole, at=at(15 * hole), revision=3) for hole in (1, 2)])
    return api


def test_it_is_the_forecast_that_the_same_batch_would_bring_and_stores_nothing(api):
    batch = {
        "scores": [score(hole=3, strokes=1, at=at(45))],
        "statuses": [{"player_id": "p1", "status": "wd"}],
    }
    before = api.snapshot()
    supposed = api.ask("what-if", batch, odds_format="american")
    assert api.snapshot() == before
    assert api.post()["seq"] == supposed["seq"] == 3
    assert by_id(supposed)["p0"]["before"]["win"] == by_id(before)["p0"]["win"]
    assert by_id(supposed)["p0"]["standard_error"]["win"] > 0
    assert by_id(supposed)["p1"]["odds"]["win"] is None
    api.post(**batch)
    assert chances(supposed) == chances(api.snapshot()) != chances(before)
    assert chances(api.ask("what-if", {})) == chances(api.snapshot())


def test_a_score_overrides_any_revision_and_keeps_its_holes_time(api):
    supposed = api.ask("what-if", {"scores": [score(hole=2, strokes=9)]})
    retracted = api.ask("what-if", {"scores": [score(hole=2, strokes=None)]})
    assert (by_id(supposed)["p0"]["to_par"], by_id(retracted)["p0"]["thru"]) == (5, 1)
    api.post(scores=[score(hole=2, strokes=9, at=at(30), revision=4)])
    assert chances(supposed) == chances(api.snapshot())


def test_it_does_not_move_the_clock_to_the_present(api):
    supposed = api.ask("what-if", {"scores": [score(hole=3)]})
    assert supposed["last_score_at"] == api.snapshot()["last_score_at"]
    api.post(scores=[score(hole=3, at=at(45))])
    assert chances(supposed) == chances(api.snapshot())


def test_it_needs_no_key_and_is_checked_as_the_webhook_is(api):
    def ask(**batch):
        return api.client.post(f"{api.path}/what-if", json=batch, headers={"Authorization": ""})

    assert ask(scores=card("p1", 1)).json()["hypothetical"]
    assert ask(scores=[score("nobody")]).json()["field"] == "scores[0].player_id"
    assert ask(scores=[score()] * (limits.BODY_BYTES // 40)).status_code == 413


def moved(supposed):
    return [p["id"] for p in supposed["players"] if any(p[m] != p["before"][m] for m in MARKETS)]


@pytest.mark.parametrize("scoring", ["stroke", "stableford"])
def test_restating_what_stands_moves_nothing_at_any_stage(client, scoring):
    api = Api(client)
    api.put(**definition(rounds=1, cut=None, scoring=scoring))
    api.post("wind", wind=[{"time": datetime.now(UTC).isoformat(), "mph": 30}])
    last_holes = [score(f"p{n}", hole=18, strokes=4 + n // 2) for n in range(4)]
    stages = [
        {"odds": [{"player_id": f"p{n}", "decimal_odds": 2 + n} for n in range(4)]},
        {"scores": [score(f"p{n}", hole=hole) for n in range(4) for hole in range(1, 18)]},
        {"event": {"status": "suspended"}},
        {"scores": last_holes, "event": {"status": "live", "revision": 1}},
        {"playoff": [{"player_id": "p0", "hole": 1, "strokes": 4}]},
        {"event": {"winner_id": "p1", "revision": 2}},
        {"event": {"status": "final", "revision": 3}},
    ]
    for index, batch in enumerate(stages):
        api.post(**batch)
        assert moved(api.ask("what-if", {})) == []
        assert moved(api.ask("what-if", batch, sims=1 + 77 * index)) == []


@pytest.mark.parametrize("event", [None, {"status": "live"}])
def test_a_playoffs_winner_stands_until_the_tie_is_another(client, event):
    api = Api(client)
    api.put(**definition(rounds=1, cut=None))
    totals = [{"player_id": f"p{n}", "round": 1, "strokes": 70 + n // 2} for n in range(4)]
    api.post(round_totals=totals, event={"status": "final", "winner_id": "p1"})

    def ask(player, strokes):
        changed = totals[player] | {"strokes": strokes}
        return api.ask("what-if", {"round_totals": [changed], "event": event})

    assert moved(ask(1, 70)) == []
    assert by_id(ask(3, 80))["p1"]["win"] == by_id(ask(1, 71))["p0"]["win"] == 1
    assert 0.1 < by_id(ask(2, 70))["p2"]["win"] < 0.6
