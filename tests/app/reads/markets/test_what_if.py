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
