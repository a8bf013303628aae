from datetime import UTC, datetime, timedelta

import httpx
import pytest

from tests.serving import Api, by_id, card, definition, score


def p0(api):
    return by_id(api.snapshot())["p0"]


def refusal(api, route="scores", **parts):
    with pytest.raises(httpx.HTTPStatusError) as raised:
        api.post(route, **parts)
    return raised.value.response.status_code, raised.value.response.json()["field"]


def tie_for_first(api):
    api.put(rounds=1)
    api.post(scores=[s for n, to_par in enumerate([0, 0, 1, 2]) for s in card(f"p{n}", 1, to_par)])


def at(minute):
    return f"2024-04-01T12:{minute:02}:00Z"


def send(api, webhook_id, **parts):
    headers = {"webhook-id": webhook_id} if webhook_id else {}
    reply = api.client.post(f"{api.path}/scores", json=parts, headers=headers).raise_for_status()
    api.seq = reply.json()["seq"]
    return reply.json()


@pytest.mark.parametrize(
    ("reports", "stands"),
    [
        # Each is strokes, the minute of its `at`, and its webhook-id.
        ([(4, None, None), (5, None, None), (4, None, None)], 4),
        ([(4, 1, None), (5, 2, None), (4, 3, None)], 4),
        ([(4, None, "a"), (5, None, "b"), (4, None, "c")], 4),
        ([(4, 1, "a"), (5, 1, "b"), (4, 1, "c")], 4),
        ([(4, None, None), (5, None, None), (4, 1, None)], 4),
        ([(4, 2, None), (5, 1, None)], 5),
        # The last of each of these is a retry.
        ([(4, 1, None), (5, 2, None), (4, 1, None)], 5),
        ([(4, 1, "a"), (5, 2, "b"), (4, 1, "c")], 5),
        ([(4, 1, None), (5, None, None), (4, 1, None)], 5),
        ([(4, 1, None), (4, 2, None), (5, 3, None), (4, 2, None)], 5),
        ([(4, None, "a"), (5, None, "b"), (4, None, "a")], 5),
        ([(4, None, "a"), (4, None, "b"), (5, None, "c"), (4, None, "b")], 5),
    ],
)
def test_the_later_report_wins_unless_its_time_or_id_shows_a_retry(api, reports, stands):
    for strokes, minute, webhook_id in reports:
        reply = send(api, webhook_id, scores=[score(strokes=strokes, at=minute and at(minute))])
    assert p0(api)["to_par"] == stands - 4
    lost = [(each["field"], each["hole"], each["standing"]) for each in reply["ignored"]]
    assert lost == ([] if strokes == stands else [("scores[0]", 1, stands)])


def test_the_same_report_again_takes_no_seq(api):
    for webhook_id in (None, None, "a", "a"):
        reply = send(api, webhook_id, scores=[score(strokes=5.0)])
        assert (reply["seq"], reply["ignored"]) == (2, [])


def test_play_can_be_suspended_again_and_reopened_after_that(api):
    tie_for_first(api)
    for status in ("suspended", "live", "suspended", "live", "final", "live", "final"):
        winner = {"winner_id": "p0"} if status == "final" else {}
        assert api.post(event={"status": status, **winner})["ignored"] == []
        assert api.snapshot()["status"] == {"live": "playoff"}.get(status, status)


@pytest.mark.parametrize("timed", [False, True])
def test_a_round_that_is_retracted_and_played_again_keeps_every_hole(api, timed):
    def played(to_par, minute):
        return [each | {"at": at(minute) if timed else None} for each in card("p0", 1, to_par)]

    api.post(scores=played(2, minute=1))
    api.post(scores=[each | {"strokes": None} for each in card("p0", 1)])
    api.post(scores=played(-1, minute=30))
    assert (p0(api)["thru"], p0(api)["to_par"]) == (18, -1)


def test_a_retraction_holds_against_the_score_that_arrives_after_it(api):
    api.post(scores=[score(strokes=None, revision=1)])
    assert "higher revision" in api.post(scores=[score(strokes=7)])["ignored"][0]["reason"]
    assert (p0(api)["thru"], api.snapshot()["last_score_at"]) == (0, None)


def test_holes_missing_behind_the_latest_are_gaps(api):
    api.post(scores=[score(hole=1), score(hole=3, at="2024-04-01T08:25:00-04:00")])
    assert api.snapshot()["gaps"] == [{"player_id": "p0", "round": 1, "hole": 2}]
    api.post(scores=[score(hole=1, revision=1, at="2024-04-01T12:00:00Z")])
    assert api.snapshot()["last_score_at"] == "2024-04-01T12:25:00Z"


@pytest.mark.parametrize("status", ["wd", "dq", "dns"])
def test_active_undoes_a_status(api, status):
    before = api.snapshot()["players"]
    api.post(statuses=[{"player_id": "p0", "status": status}])
    assert (p0(api)["status"], p0(api)["win"]) == (status, 0)
    api.post(statuses=[{"player_id": "p0", "status": "active"}])
    assert api.snapshot()["players"] == before


def test_tied_leaders_share_the_win_until_the_event_says_otherwise(api):
    tie_for_first(api)
    assert p0(api)["win"] == pytest.approx(0.5, abs=0.05)
    api.post(event={"winner_id": "p1"})
    api.post(event={"status": "final"})
    assert (api.snapshot()["status"], p0(api)["win"], p0(api)["position"]) == ("final", 0, 2)
    api.post(event={"status": "live", "revision": 1})
    assert api.snapshot()["status"] == "playoff"
    assert 0 < p0(api)["win"] < 1


def test_playoff_holes_add_up_before_they_decide(api):
    tie_for_first(api)
    api.put(playoff_aggregate_holes=2)
    for hole in (1, 2):
        assert 0 < p0(api)["win"] < 1
        api.post(playoff=[{"player_id": f"p{n}", "hole": hole, "strokes": 3 + n} for n in (0, 1)])
    assert (p0(api)["win"], p0(api)["to_par"]) == (1, 0)


def test_the_official_cut_overrides_ours_and_can_be_withdrawn(api):
    api.put(cut={"after_round": 1, "size": 2})
    api.post(scores=[s for n in range(4) for s in card(f"p{n}", 1, n)])
    assert by_id(api.snapshot())["p2"]["status"] == "cut"
    api.post(event={"official_cut": ["p2", "p0", "p1"]})
    api.post(event={"status": "suspended"})
    assert (api.snapshot()["status"], by_id(api.snapshot())["p2"]["make_cut"]) == ("suspended", 1)
    api.post(event={"official_cut": None})
    assert by_id(api.snapshot())["p2"]["make_cut"] == 0


def test_a_round_total_stands_for_its_holes(api):
    api.post(round_totals=[{"player_id": "p0", "round": 1, "strokes": 68}])
    assert (p0(api)["to_par"], p0(api)["thru"]) == (-4, 18)
    with pytest.raises(httpx.HTTPStatusError, match="409"):
        api.put(scoring="stableford")


def test_stableford_counts_points_and_a_hole_picked_up(api):
    api.put(scoring="stableford", cut={"size": 2})
    api.post(scores=[score(strokes=2), score(hole=2, strokes=None, picked_up=True)])
    assert (p0(api)["points"], p0(api)["thru"]) == (5 - 3, 2)
    assert set(api.snapshot()["cut_line"][0]) == {"points", "probability"}
    total = {"player_id": "p1", "round": 1, "strokes": 70}
    assert refusal(api, round_totals=[total]) == (422, "round_totals[0].strokes")
    with pytest.raises(httpx.HTTPStatusError, match="409"):
        api.put(scoring="stroke")


def test_odds_move_prices_until_they_are_retracted(api):
    before = p0(api)["win"]
    prices = [{"player_id": f"p{n}", "decimal_odds": 1.2 if n == 0 else 15} for n in range(4)]
    api.post(odds=prices)
    assert p0(api)["win"] > before + 0.03
    api.post(odds=[price | {"decimal_odds": None} for price in prices])
    assert p0(api)["win"] == before


def test_wind_hurts_those_who_play_in_it(api):
    tees = [f"2024-04-01T{18 if n == 0 else 6:02}:00:00Z" for n in range(4)]
    sheet = [{"player_id": f"p{n}", "round": 1, "time": time} for n, time in enumerate(tees)]
    api.put(rounds=1, sims=5000, tee_times=sheet)
    before = p0(api)["win"]
    gale = [{"time": f"2024-04-01T{hour}:00:00Z", "mph": 45} for hour in (18, 20, 22)]
    assert api.post("wind", wind=gale)["seq"] == api.post("wind", wind=gale)["seq"] == 3
    assert p0(api)["win"] < before - 0.02
    assert refusal(api, "wind", wind=[gale[0] | {"course": "x"}]) == (422, "wind[0].course")


SOON = (datetime.now(UTC) + timedelta(hours=1)).isoformat()


@pytest.mark.parametrize(
    ("bad", "field"),
    [
        (score("nobody"), "scores[1].player_id"),
        (score(hole=0), "scores[1].hole"),
        (score(hole=19), "scores[1].hole"),
        (score(round=5), "scores[1].round"),
        (score(strokes=0), "scores[1].strokes"),
        (score(strokes=31), "scores[1].strokes"),
        (score(strokes=4.5), "scores[1].strokes"),
        (score(strokes=True), "scores[1].strokes"),
        (score(revision=-1), "scores[1].revision"),
        (score(revision=10**30), "scores[1].revision"),
        (score(at=SOON), "scores[1].at"),
        (score(at="2024-04-01 12:00"), "scores[1].at"),
        (score(stroke=4), "scores[1].stroke"),
        (score(strokes=None, picked_up=True), "scores[1].picked_up"),
        ({"player_id": "p0", "round": 1, "hole": 1}, "scores[1]"),
    ],
)
def test_one_bad_score_refuses_the_whole_batch(api, bad, field):
    assert refusal(api, scores=[score("p1"), bad]) == (422, field)
    assert api.post()["seq"] == 1
    assert api.post(scores=[score("p1")])["seq"] == 2


@pytest.mark.parametrize(
    ("parts", "field"),
    [
        ({"statuses": [{"player_id": "p0", "status": "cut"}]}, "statuses[0].status"),
        ({"statuses": [{"player_id": "p0", "status": "wd", "round": 5}]}, "statuses[0].round"),
        ({"event": {"winner_id": "nobody"}}, "event.winner_id"),
        ({"event": {"official_cut": ["p0"]}}, "event.official_cut"),
        ({"odds": [{"player_id": "p0", "decimal_odds": 1}]}, "odds[0].decimal_odds"),
    ],
)
def test_other_bad_reports_name_their_field(api, parts, field):
    assert refusal(api, **parts) == (422, field)


def test_scores_need_a_tournament(client):
    api = Api(client)
    assert refusal(api, scores=[score()]) == (404, None)
    assert api.put(**definition())["seq"] == 1


def test_an_untimed_correction_leaves_no_trace(client):
    thursday = [score(hole=hole, at=f"2024-04-04T12:{hole}0:00Z") for hole in (1, 2, 3)]
    right, corrected = Api(client), Api(client)
    for each in right, corrected:
        each.put(**definition(seed=1))
    right.post(scores=thursday)
    corrected.post(scores=[thursday[0] | {"strokes": 9}, *thursday[1:]])
    corrected.post(scores=[score(hole=1)])
    assert corrected.snapshot()["last_score_at"] == "2024-04-04T12:30:00Z"
    assert corrected.snapshot()["players"] == right.snapshot()["players"]


def test_a_hole_that_comes_after_the_end_is_not_the_last_play(client):
    api, sunday = Api(client), "2024-04-07T18:00:00Z"
    api.put(**definition(2, rounds=1))
    scores = card("p0", 1) + card("p1", 1, 9)
    lost = scores.pop(-5)
    api.post(scores=[each | {"at": sunday} for each in scores], event={"status": "final"})
    api.post(scores=[lost])
    assert (api.snapshot()["gaps"], api.snapshot()["last_score_at"]) == ([], sunday)
