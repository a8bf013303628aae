"""Ways in which other golf products have gone wrong, each through a real server.

"A payload links to another host" is among the follower's tests, since only it calls out.
"""

import copy
import json
import time
from datetime import timedelta

import pytest

from app.ingest.feeds import health
from tests.feed_bodies import THURSDAY, Event, competitors, team_event, together
from tests.services import wait_until
from tests.serving import Api, by_id


class Fed(Api):
    def send(self, body, provider="espn", **query):
        content = body if isinstance(body, bytes) else json.dumps(body)
        return self.client.post(f"{self.path}/feeds/{provider}", content=content, params=query)

    def feed(self, body, provider="espn", **query):
        return self._written(self.send(body, provider, **query))

    def health(self):
        return self.client.get(f"{self.path}/feeds").raise_for_status().json()["feeds"][0]

    def column(self, name, **params):
        players = by_id(self.snapshot(**params))
        return [players[id_][name] for id_ in sorted(players)]


@pytest.fixture
def fed(client):
    return Fed(client)


@pytest.mark.parametrize("kind", ["scoreboard", "leaderboard"])
def test_play_is_suspended_and_the_feed_says_post(fed, kind):
    event = Event().play(1, 7).now("STATUS_SUSPENDED")
    fed.feed(getattr(event, kind)())
    assert (fed.snapshot()["status"], fed.column("thru")) == ("suspended", [7] * 8)
    assert all(0 < win < 1 for win in fed.column("win"))
    fed.feed(getattr(event.play(1).now("STATUS_PLAY_COMPLETE"), kind)())
    assert fed.snapshot()["status"] == "live"


def test_fridays_tee_times_arrive_while_thursdays_round_is_unfinished(fed):
    event = Event().play(1, 12)
    for golfer in event.golfers:
        golfer.cards[2] = {}
    fed.feed(event.scoreboard())
    fed.feed(event.play(1, 18, event.golfers[:4]).play(2, 2, event.golfers[:2]).scoreboard())
    fed.feed(event.play(1, 13, event.golfers[4:]).scoreboard())
    assert fed.column("round") == [2, 2, 1, 1, 1, 1, 1, 1]
    assert fed.column("thru") == [2, 2, 18, 18, 13, 13, 13, 13]
    assert fed.column("to_par") == [event.score(golfer) for golfer in event.golfers]


def test_a_rain_delay_leaves_players_without_a_round(fed):
    event = Event().play(1)
    event.play(2, 18, event.golfers[:5]).now("STATUS_SUSPENDED")
    fed.feed(event.scoreboard(), cut_size=4)
    assert fed.column("status") == ["active"] * 8
    event.golfers[6].out, event.golfers[7].out = "CUT", "WD"
    fed.feed(event.leaderboard())
    assert fed.column("status")[6:] == ["active", "wd"]
    event.golfers[6].out = event.golfers[7].out = None
    fed.feed(event.play(2, 1).leaderboard())
    assert fed.column("status") == ["active"] * 8
    assert all(0 < chance < 1 for chance in fed.column("make_cut")[5:])


def test_two_events_in_one_response_or_last_weeks_event_still_served(fed):
    last_week = Event(name="Moor Classic", id="899").finish()
    both = together(last_week.scoreboard(), Event().play(1, 2).scoreboard())
    assert "899 (Moor Classic), 900 (Heath Open)" in fed.send(both).json()["detail"]
    assert fed.feed(both, event="900")["event_id"] == "900"
    assert fed.feed(both)["name"] == "Heath Open"
    assert fed.send(last_week.scoreboard()).status_code == 422
    assert fed.send(both, event="899").status_code == 409
    snapshot = fed.snapshot()
    assert (snapshot["name"], snapshot["status"], snapshot["seq"]) == ("Heath Open", "live", 1)


def test_a_team_event_arrives(fed):
    both = together(team_event(), Event().play(1, 2).scoreboard())
    refusal = fed.send(both, event="901")
    assert (refusal.status_code, fed.get().status_code) == (422, 404)
    assert '"Heath Pairs" is a team event' in refusal.json()["detail"]
    assert fed.feed(both, event="900")["outcome"] == "applied"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"period"', '"number"', "linescores[0].period: Not a layout"),
        ('"athlete"', '"person"', "competitors[0].athlete"),
        ('"linescores": [{"period": 1, "value": ', '"linescores": [{"period": 1, "value": 9', "30"),
        ("}]}", "", "Not valid JSON"),
    ],
)
def test_the_provider_changes_its_layout(fed, old, new, cause):
    event = Event().play(1, 4)
    fed.feed(event.scoreboard())
    good = fed.get()
    refusal = fed.send(json.dumps(event.play(1, 5).scoreboard()).replace(old, new).encode())
    assert (refusal.status_code, cause in refusal.json()["detail"]) == (422, True)
    assert fed.get().json() == good.json() | {"market_status": "suspended", "suspension": "stale"}
    assert fed.get().headers["Cutline-Stale"] == "true"
    assert (fed.health()["stale"], cause in fed.health()["cause"]) == (True, True)
    fed.feed(event.scoreboard())
    assert (fed.get().headers["Cutline-Stale"], fed.health()["stale"]) == ("false", False)


def test_the_feeds_total_lags_its_holes(fed):
    event = Event().play(1, 9)
    body = event.scoreboard()
    for competitor in competitors(body):
        competitor["score"] = "-4"
        competitor["linescores"][0] |= {"value": 30.0, "displayValue": "-4"}
    fed.feed(body)
    assert fed.column("to_par") == [event.score(golfer) for golfer in event.golfers]


def test_a_winner_is_declared_with_players_still_out(fed):
    event = Event().play(1).play(2).play(3).play(4, 16)
    body = event.play(4, 18, event.golfers[:1]).leaderboard()
    body["events"][0]["winner"] = {"id": "100"}
    fed.feed(body)
    assert (fed.snapshot()["status"], fed.column("win")[0] < 1) == ("live", True)
    fed.feed(event.finish().leaderboard())
    assert (fed.snapshot()["status"], fed.column("win")[0]) == ("final", 1)


def test_dead_heat_rules_applied_to_make_cut(fed):
    event = Event().play(1).play(2)
    event.golfers[4].cards[2][1] -= 2  # into a tie for the last place
    fed.feed(event.scoreboard(), cut_size=4)
    assert fed.column("make_cut", dead_heat=True) == [1] * 5 + [0] * 3


def test_names_with_special_letters_or_a_suffix_fail_to_match(fed):
    event = Event()
    event.golfers[0].name, event.golfers[1].name = "Søren Åkerø", "Benno Heath Jr."
    fed.feed(event.leaderboard())
    event.golfers[0].name, event.golfers[1].name = "Soren Akero", "Benno Heath"
    fed.feed(event.play(1, 2).scoreboard())
    assert (fed.column("thru"), fed.column("name")[0]) == ([2] * 8, "Søren Åkerø")
    reply = fed.feed(event.play(1, 3).masters(), "masters")  # which has no ids in common
    left_out = [each["name"] for each in reply["unmatched"] if "field" in each["reason"]]
    assert (left_out, fed.column("thru")) == (["Benno Heath"], [3, 2, 3, 3, 3, 3, 3, 3])


def test_an_old_snapshot_is_served_as_current(fed, monkeypatch):
    monkeypatch.setattr(health, "FROZEN_SECONDS", 0.6)
    body = Event().play(1, 4).scoreboard()
    fed.feed(body)
    assert not fed.health()["stale"]
    wait_until(lambda: fed.feed(body) and fed.health()["stale"])
    headers = fed.get().headers
    assert (headers["Cutline-Stale"], int(headers["Cutline-Data-Age"]) >= 1) == ("true", True)
    assert ("nothing new" in fed.health()["cause"], fed.health()["data_age"] >= 1) == (True, True)
    fed.client.delete(f"{fed.path}/feeds/espn").raise_for_status()
    assert fed.get().headers["Cutline-Stale"] == "false"


def test_after_a_long_outage_a_guard_rejects_the_catch_up(fed):
    event = Event(cut=4).play(1, 1)
    fed.feed(event.scoreboard())
    fed.feed(event.finish().scoreboard())
    assert (fed.snapshot()["status"], fed.column("position")[:5]) == ("final", [1, 2, 3, 4, None])


def test_a_cut_line_priced_at_half_a_percent_comes_true_as_the_wind_rises(fed):
    event = Event(144).play(1)
    fed.feed(event.scoreboard())

    def line_at_least(to_par):
        lines = fed.snapshot()["cut_line"]
        return sum(each["probability"] for each in lines if each["to_par"] >= to_par)

    likeliest = max(fed.snapshot()["cut_line"], key=lambda each: each["probability"])["to_par"]
    # Were the players independent, 144 of them would all but pin the line.
    calm = line_at_least(likeliest + 2)
    assert calm > 0.02
    friday = [(THURSDAY + timedelta(hours=hours)).isoformat() for hours in range(24, 38, 2)]
    fed.post("wind", wind=[{"time": moment, "mph": 35} for moment in friday])
    assert line_at_least(likeliest + 2) > calm + 0.2


def test_a_body_that_changed_nothing_cannot_undo_a_later_correction(fed):
    event = Event().play(1, 4)
    fed.feed(event.scoreboard())
    echo = copy.deepcopy(event.scoreboard()) | {"served_at": time.time()}
    assert fed.feed(echo)["outcome"] == "unchanged"
    event.golfers[0].cards[1][1] = 9
    fed.feed(event.scoreboard())
    assert (fed.feed(echo)["outcome"], fed.column("to_par")[0]) == ("seen", 5)


def test_a_body_that_names_no_tour_takes_the_querys(fed):
    body = Event().scoreboard()
    del body["events"][0]["endDate"]
    fed.feed(body, tour="LIV Golf")
    definition = fed.client.get(fed.path).json()
    assert (definition["tour"], definition["rounds"]) == ("liv", 3)


def test_stableford_shows_no_strokes_until_the_pars_are_known(fed):
    event = Event()
    event.stableford, strokes = True, event.play(1).golfers[0].cards[1]
    fed.feed(event.scoreboard())
    card = fed.client.get(f"{fed.path}/players/100").json()["rounds"][0]
    assert (card["assumed_pars"], card["strokes"], card["score"]) == (True, None, 7)
    assert {hole["strokes"] for hole in card["holes"]} == {None}
    assert sum(hole["to_par"] for hole in card["holes"]) == -3
    fed.feed(event.leaderboard())
    card = fed.client.get(f"{fed.path}/players/100").json()["rounds"][0]
    assert not card["assumed_pars"]
    assert {hole["hole"]: hole["strokes"] for hole in card["holes"]} == strokes


def test_an_event_is_cancelled_in_play(fed, monkeypatch):
    event = Event().play(1).play(2, 7)
    assert fed.send(Event().now("STATUS_CANCELED").scoreboard()).status_code == 422
    fed.feed(event.scoreboard())
    lagging, thru = event.leaderboard(), fed.column("thru")
    monkeypatch.setattr(health, "SILENT_SECONDS", 0)
    notice = event.now("STATUS_CANCELED").scoreboard()
    outcomes = [fed.feed(body)["outcome"] for body in (notice, lagging, notice)]
    assert outcomes == ["applied", "older", "unchanged"]

    reply = fed.get()
    assert (reply.json()["status"], reply.json()["suspension"]) == ("cancelled", "cancelled")
    assert (reply.headers["Cutline-Stale"], fed.health()["stale"]) == ("false", False)
    assert fed.column("thru") == thru
    listed = {each["id"]: each for each in fed.client.get("/v1/tournaments").json()["tournaments"]}
    assert [listed[fed.id][name] for name in ("cancelled", "under_way", "final")] == [1, 0, 0]
