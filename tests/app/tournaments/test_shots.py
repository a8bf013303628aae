"""Shots through the webhook, as untidy feeds send them."""

import json
import random

import httpx
import pytest

import cutline
from cutline.prices.pricer import Pricer
from tests.serving import (
    apply,
    birdie,
    by_id,
    card,
    definition,
    next_snapshot,
    score,
    shot,
    whole_round,
)

NOW = "2024-04-02T00:00:00Z"


def at(minute):
    return f"2024-04-01T{12 + minute // 60}:{minute % 60:02}:00Z"


def board(tournament=None, **batch):
    frame = cutline.forecast(tournament or definition(), batch, now=NOW).to_frame()
    return {row["id"]: row for row in frame.to_dicts()}


def lying(player):
    return (ball := player["ball"]) and (ball["hole"], ball["strokes"], ball["lie"])


def test_a_shot_starts_play_and_moves_the_price_before_the_hole_is_over(api):
    api.put(rounds=1)
    before = by_id(api.snapshot())["p0"]
    api.post(shots=[shot(strokes=1, lie="penalty"), shot("p1", yards=0.3)])
    snapshot = api.snapshot()
    wet, close, waiting = (by_id(snapshot)[each] for each in ("p0", "p1", "p2"))
    assert (snapshot["status"], before["ball"], waiting["ball"]) == ("live", None, None)
    assert wet["win"] < before["win"] < close["win"]
    assert (wet["thru"], wet["to_par"], wet["ball"]["chances"][0]["strokes"]) == (0, 0, 3)
    chances = close["ball"].pop("chances")
    assert close["ball"] == {"hole": 1, "strokes": 2, "lie": "green", "yards": 0.3}
    assert [each["strokes"] for each in chances] == [3, 4]
    assert 0.99 < chances[0]["probability"] < 1
    for each in chances, wet["ball"]["chances"]:
        assert sum(chance["probability"] for chance in each) == pytest.approx(1, abs=1e-8)
    assert by_id(api.snapshot(seq=api.seq - 1))["p0"] == before


def test_a_holed_shot_is_the_score_until_one_comes(api):
    def p0():
        player = by_id(api.snapshot())["p0"]
        return player["thru"], player["to_par"], lying(player)

    api.post(shots=birdie(at=at(1)))
    assert p0() == (1, -1, None)
    holed = api.snapshot()["players"]
    api.post(scores=[score(strokes=3, at=at(1))])
    assert api.snapshot()["players"] == holed
    api.post(scores=[score(strokes=5)])
    api.post(shots=[shot(strokes=4, lie="holed")])
    assert p0() == (1, 1, None)
    api.post(scores=[score(strokes=None)])
    assert p0() == (1, 0, None)
    api.post(shots=[shot(strokes=4, lie=None), shot(strokes=3, lie=None)])
    assert p0() == (0, 0, (1, 2, "green"))


@pytest.mark.parametrize(
    ("batch", "ball"),
    [
        ({"shots": [shot(strokes=3), shot(strokes=1, lie="rough")]}, (1, 3, "green")),
        ({"shots": [shot(strokes=3, lie="holed"), shot(strokes=4)]}, (1, 4, "green")),
        ({"shots": [shot(lie="sand", revision=1), shot()]}, (1, 2, "sand")),
        ({"shots": [shot(lie="rough"), shot(lie="fairway")]}, (1, 2, "fairway")),
        (
            {"shots": [shot(lie="fairway", at=at(2)), shot(lie="rough", at=at(1))]},
            (1, 2, "fairway"),
        ),
        ({"shots": [shot(hole=2), shot()]}, (2, 2, "green")),
        ({"shots": [shot()], "scores": [score()]}, None),
        ({"shots": [shot()], "scores": [score(hole=2)]}, None),
        (
            {"shots": [shot()], "round_totals": [{"player_id": "p0", "round": 1, "strokes": 70}]},
            None,
        ),
        ({"shots": [shot()], "statuses": [{"player_id": "p0", "status": "wd"}]}, None),
        (
            {"shots": [shot()], "scores": [score(hole=hole) for hole in range(10, 19)]},
            (1, 2, "green"),
        ),
    ],
)
def test_the_ball_is_the_latest_stroke_of_the_hole_in_play(batch, ball):
    assert lying(board(**batch)["p0"]) == ball


@pytest.mark.parametrize(
    ("scores", "stray"),
    [
        ([], shot(round=3)),
        (card("p0", 1), shot(round=2)),
        (whole_round(), shot(round=3)),
        (whole_round(), shot(round=2, hole=16)),
        ([each for each in whole_round() if each["hole"] < 18], shot(round=2, hole=18)),
        (whole_round() + whole_round(round=2), shot("p3", round=3)),
    ],
)
def test_a_stray_shot_changes_nothing(scores, stray):
    event = definition(cut={"after_round": 2, "size": 2})
    assert board(event, scores=scores, shots=[stray]) == board(event, scores=scores)


@pytest.mark.parametrize(("hole", "lie"), [(15, "penalty"), (15, "holed"), (18, "holed")])
@pytest.mark.parametrize(("thru", "has_ball"), [(0, True), (4, True), (4, False)])
def test_a_shot_for_a_hole_far_ahead_of_him_moves_nothing_and_is_named(thru, has_ball, hole, lie):
    scores = card("p0", 1)[:thru]
    real = [shot(hole=thru + 1)] * has_ball
    shots = [*real, shot(hole=hole, strokes=3, lie=lie)]
    assert board(scores=scores, shots=shots) == board(scores=scores, shots=real)
    (warning,) = cutline.forecast(definition(), {"scores": scores, "shots": shots}).warnings
    assert warning.startswith("These shots are ahead of play")
    assert warning.endswith(f"round 1 hole {hole}")


@pytest.mark.parametrize(
    ("thru", "holes", "on"),
    [(4, [7], 7), (4, [8], None), (4, [5, 8, 11], 11), (4, [5, 8, 12], 8), (0, [15], 15)],
)
def test_a_feed_may_lose_two_holes_in_a_row_or_join_late(thru, holes, on):
    p0 = board(scores=card("p0", 1)[:thru], shots=[shot(hole=hole) for hole in holes])["p0"]
    assert (p0["ball"] and p0["ball"]["hole"]) == on


def test_a_lone_holed_shot_is_a_score_once_news_of_a_neighbour_bears_it_out(api):
    def thru(**batch):
        api.post(**batch)
        return by_id(api.snapshot())["p0"]["thru"]

    assert thru(shots=[shot(hole=11, strokes=4, lie="holed")]) == 1  # as when a feed joins late
    assert thru(scores=card("p0", 1)[:4]) == 4
    assert thru(shots=[shot(hole=12)]) == 5
    assert thru(shots=[shot(hole=12, lie=None)]) == 4
    assert thru(scores=[score(hole=8)]) == 6
    assert thru(scores=[score(hole=8, strokes=None)]) == 4
    assert thru(shots=[shot(hole=11, strokes=3)]) == 5


def test_a_stray_does_not_take_away_a_first_hole_that_came_as_one_shot(api):
    api.post(shots=[shot(hole=1, strokes=3, lie="holed")])
    api.post(shots=[shot(hole=14)])
    p0 = by_id(api.snapshot())["p0"]
    assert (p0["thru"], p0["ball"]) == (1, None)


def test_a_what_if_may_suppose_a_shot_on_any_hole_to_come():
    real = cutline.forecast(definition(rounds=1), {"scores": card("p0", 1)[:4]})
    rows = real.what_if({"shots": [shot(hole=17, strokes=3, lie="penalty")]}).to_dicts()
    (p0,) = (row for row in rows if row["id"] == "p0")
    assert p0["ball"]["hole"] == 17
    assert p0["win"] < 0.7 * p0["win_before"]
    ace = real.what_if({"shots": [shot(hole=17, strokes=1, lie="holed")]})
    assert ace.filter(id="p0")["thru"].item() == 5


def test_a_ball_is_dropped_once_the_cut_has_ended_its_round():
    event, ball = definition(cut={"after_round": 1, "size": 4}), [shot(hole=18)]
    scores = [each for each in whole_round() if (each["player_id"], each["hole"]) != ("p0", 18)]
    assert lying(board(event, scores=scores, shots=ball)["p0"]) == (18, 2, "green")
    scores += [score(each, 2) for each in ("p1", "p2", "p3")]
    p0 = board(event, scores=scores, shots=ball)["p0"]
    assert (p0["status"], p0["ball"]) == ("active", None)


def test_a_stray_holed_shot_undoes_no_cut():
    event, scores = definition(cut={"size": 2}), whole_round() + whole_round(round=2)
    players = board(event, scores=scores, shots=birdie("p3", round=3))
    assert [(p["status"], p["round"]) for p in players.values()] == [
        *[("active", 2)] * 2,
        *[("cut", 2)] * 2,
    ]


@pytest.mark.parametrize("hole", [1, 10])
def test_a_first_tee_shot_begins_his_next_round(hole):
    p0 = board(scores=whole_round(), shots=[shot(round=2, hole=hole)])["p0"]
    assert (p0["round"], p0["thru"], p0["today"], p0["ball"]["hole"]) == (2, 0, 0, hole)


def test_a_ball_is_followed_through_a_round_that_has_no_score_yet():
    shots = [shot(round=2, hole=hole) for hole in range(1, 7)]
    assert board(scores=whole_round(), shots=shots)["p0"]["ball"]["hole"] == 6


def test_several_balls_begin_a_round_on_any_holes():
    shots = [shot(f"p{n}", round=2, hole=5 + n) for n in range(3)]
    assert board(scores=whole_round(), shots=shots)["p0"]["ball"]["hole"] == 5


def test_his_next_round_drops_a_ball_left_on_his_last_green():
    scores = [each for each in whole_round() if (each["player_id"], each["hole"]) != ("p0", 18)]
    p0 = board(scores=scores, shots=[shot(hole=18), shot(round=2, hole=1)])["p0"]
    assert (p0["round"], p0["ball"]["hole"]) == (2, 1)


def test_one_who_withdraws_after_a_shot_has_started():
    def void(**batch):
        left = [{"player_id": "p0", "status": "wd"}]
        forecast = cutline.forecast(definition(), {"statuses": left, **batch})
        return forecast.matchup(["p0", "p1"]).void["probability"]

    assert void(shots=[shot()]) < 0.01 < 0.99 < void()


def test_shots_alone_play_a_playoff_and_finish_the_event(api):
    api.put(rounds=1)
    scores = [s for n, to_par in enumerate([0, 0, 1, 2]) for s in card(f"p{n}", 1, to_par)]
    api.post(shots=[each | {"lie": "holed"} for each in scores])
    extra = {"round": None, "playoff": True}
    api.post(shots=[shot(yards=0.5, **extra), shot("p1", lie="penalty", **extra)])
    p0 = by_id(api.snapshot())["p0"]
    assert lying(p0) == (1, 2, "green")
    assert 0.95 < p0["win"] < 1
    last = [shot(strokes=3, lie="holed", **extra), shot("p1", strokes=6, lie="holed", **extra)]
    api.post(shots=last, event={"status": "final"})
    assert [(p["win"], p["ball"]) for p in api.snapshot()["players"][:2]] == [(1, None), (0, None)]
    with pytest.raises(httpx.HTTPStatusError, match="422"):  # it would leave no result
        api.post(shots=[each | {"lie": None} for each in last])


@pytest.mark.parametrize("seed", range(3))
def test_any_order_of_the_same_reports_gives_the_same_forecast(api, seed):
    rng, reports = random.Random(seed), []
    for player_id in "p0", "p1", "p2":
        for hole in range(1, rng.randint(2, 5)):
            shots = [
                each | {"at": at(15 * hole + 2 * each["strokes"])}
                for each in birdie(player_id, hole=hole)
            ]
            drop = shots[0] | {"lie": "rough", "at": at(15 * hole + 3)}
            changed = rng.choice(shots) | {"lie": rng.choice([None, "sand"]), "revision": 1}
            reports += [("shots", s) for s in (*shots, drop, changed) if rng.random() < 0.8]
            if rng.random() < 0.4:
                reports.append(("scores", score(player_id, 1, hole, at=at(15 * hole + 7))))
    parts = {name: [r for part, r in reports if part == name] for name in ("shots", "scores")}
    for part, report in rng.sample(reports + rng.sample(reports, 5), len(reports) + 5):
        api.post(**{part: [report]})
    assert by_id(api.snapshot()) == board(**parts)
    restored = Pricer(api.state().inputs(), 500).snapshot()
    assert by_id(restored.predictions(False)) == board(**parts)


def test_a_retry_cannot_undo_a_correction_and_the_reply_says_so(api):
    api.post(shots=[shot(at=at(1))])
    api.post(shots=[shot(lie="sand", yards=20, at=at(1))])
    (ignored,) = api.post(shots=[shot(at=at(1))])["ignored"]
    assert (ignored["field"], ignored["strokes"], ignored["standing"]) == (
        "shots[0]",
        2,
        ["sand", 20],
    )
    assert lying(by_id(api.snapshot())["p0"]) == (1, 2, "sand")


def test_an_impossible_shot_is_refused_by_its_field(api):
    without = [{k: v for k, v in shot().items() if k != name} for name in ("lie", "round")]
    for field, wrong in [
        ("player_id", shot("p9")),
        ("round", shot(round=5)),
        ("round", shot(playoff=True)),
        ("round", without[1]),
        ("hole", shot(hole=19)),
        ("strokes", shot(strokes=0)),
        ("strokes", shot(strokes=31)),
        ("lie", shot(lie="lake")),
        ("lie", without[0]),
        ("yards", shot(yards=-1)),
        ("yards", shot(yards=150)),
        ("yards", shot(lie="rough", yards=1500)),
        ("yards", shot(lie="holed", yards=3)),
        ("at", shot(at="2190-01-01T00:00:00Z")),
    ]:
        reply = api.client.post(f"{api.path}/scores", json={"shots": [shot("p1"), wrong]})
        assert (reply.status_code, reply.json()["field"]) == (422, f"shots[1].{field}")
    assert api.snapshot()["seq"] == 1


def test_a_player_with_a_shot_cannot_be_removed(api):
    api.post(shots=[shot("p3")])
    assert api.client.put(api.path, json=definition(3)).status_code == 409


def test_changes_carry_a_ball_and_its_end(api):
    with api.subscribe("?compact=true&decimals=3") as subscription:
        held = next_snapshot(subscription)
        seen = []
        for each in birdie()[1:]:
            api.post(shots=[each])
            while held["seq"] < api.seq:
                held = apply(held, json.loads(subscription.recv(timeout=30)))
            seen.append(by_id(held)["p0"]["ball"])
    assert (seen[0]["lie"], seen[1]) == ("green", None)
    assert all(each["probability"] == round(each["probability"], 3) for each in seen[0]["chances"])
