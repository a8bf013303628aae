import json
from contextlib import suppress
from datetime import date

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.ingest.feeds.formats import format_of
from cutline.errors import ConflictError, InvalidError
from tests.feed_bodies import THURSDAY, Event, Golfer, competitors
from tests.feeding import Log
from tests.serving import course, score

TEE, QUARTER = THURSDAY.timestamp(), 900


def test_only_what_changed_is_logged():
    event, log = Event().play(1, 5), Log()
    log.feed(event.leaderboard())
    log.feed(event.scoreboard())
    event.play(1, 6, event.golfers[:1]).golfers[1].cards[1][10] = 7
    assert log.feed(event.scoreboard()).seq == 3
    entry = json.loads(log.stored[-1])
    assert entry.keys() == {"received_at", "claims", "feed"}
    assert [claim[1:3] for claim in entry["claims"]] == [[["100", 1, 6], 3], [["101", 1, 10], 7]]
    assert log.feed(event.leaderboard()).outcome == "unchanged"


def test_an_absent_hole_never_retracts_and_holds_nobody_up():
    event, log = Event().play(1, 5), Log()
    log.feed(event.scoreboard())
    event.play(1, 6, event.golfers[:1]).golfers[1].cards[1] = {}
    log.feed(event.scoreboard())
    assert log.standings.thru[:3] == [6, 5, 5]


@pytest.mark.parametrize("kind", ["scoreboard", "leaderboard", "masters"])
def test_an_older_or_seen_body_changes_nothing_even_after_a_restart(kind):
    event, log = Event().play(1, 4), Log()
    event.golfers[0].cards[1][1] = 9
    older = getattr(event, kind)()
    first = getattr(event.play(1, 5), kind)()
    log.feed(first)
    event.golfers[0].cards[1][1] = 4
    log.feed(getattr(event, kind)())
    log.restart()
    replies = [log.feed(body) for body in (older, first, dict(reversed(first.items())))]
    assert [(r.outcome, r.seq) for r in replies] == [("older", 2), ("seen", 2), ("seen", 2)]
    assert log.column("to_par")["107" if kind == "masters" else "100"] == 0


def test_a_hole_corrected_back_by_a_newer_body_counts():
    event, log = Event(), Log()
    log.feed(event.scoreboard())
    for holes, strokes in enumerate([4, 5, 4, 5, 4], 1):
        event.play(1, holes).golfers[0].cards[1][1] = strokes
        log.feed(event.scoreboard())
        log.restart()
        assert (log.facts.strokes[0, 0, 0], log.facts.at[0, 0, 0]) == (strokes, TEE + QUARTER)


def test_a_body_of_one_kind_can_be_older_than_one_of_the_other():
    event, log = Event().play(1, 3), Log()
    early = event.leaderboard()
    nearly = event.play(1, 8).leaderboard()
    log.feed(event.play(1, 9).scoreboard())
    assert [log.feed(body).outcome for body in (early, nearly)] == ["older", "applied"]
    unofficial = event.finish().now("STATUS_PLAY_COMPLETE").leaderboard()
    log.feed(event.now("STATUS_FINAL").scoreboard())
    assert (log.feed(unofficial).outcome, log.standings.status) == ("older", "final")


@pytest.mark.parametrize("operator_first", [True, False])
def test_an_operators_facts_outrank_a_feeds(operator_first):
    event, log = Event(), Log()
    log.feed(event.leaderboard())
    said = {"scores": [score("100", strokes=8)], "statuses": [{"player_id": "101", "status": "dq"}]}
    if not operator_first:
        log.feed(event.play(1, 2).scoreboard())
    assert log.post(**said).ignored == []
    log.restart()
    reply = log.feed(event.play(1, 3).scoreboard())
    log.feed(event.leaderboard())
    assert (log.facts.strokes[0, 0, 0], log.column("player_status")["101"]) == (8, "dq")
    assert [(each.field, each.standing) for each in reply.ignored] == [("score", 8)]
    assert log.standings.to_par[0] == 4


def test_an_operators_definition_outranks_a_feeds():
    event, log = Event(cut=4), Log()
    log.feed(event.leaderboard(), cut_size=6)
    players = [player.model_dump() for player in log.definition.players[:-1]]
    players[0] |= {"name": "Captain", "skill": {"mean": 2}}
    tee = {"player_id": "101", "round": 1, "time": "2024-05-02T09:00:00Z"}
    log.put(name="Ours", players=players, tee_times=[tee])
    assert [log.put(cut={"size": 6}).seq for _ in range(2)] == [3, 3]
    log.restart()
    event.golfers[1].name = "Benedict Heatha"
    event.golfers.append(Golfer("200", "Late Comer"))
    reply = log.feed(event.play(1).leaderboard(), cut_size=2)
    found = log.definition
    assert (found.name, found.cut.size, reply.cut_basis) == ("Ours", 6, "operator")
    assert [player.name for player in found.players[:2]] == ["Captain", "Benedict Heatha"]
    assert [player.id for player in found.players[-2:]] == ["106", "200"]
    assert (found.players[0].skill.mean, reply.unmatched[0].id) == (2, "107")
    assert next(t for t in found.tee_times if t.card == ("101", 1)).time.hour == 9


def test_a_tournament_with_ids_of_its_own_is_matched_by_name():
    event, log = Event().play(1, 3), Log()
    players = [{"id": f"p{n}", "name": g.name.upper()} for n, g in enumerate(event.golfers)]
    log.put(name="Ours", courses=[course("north")], players=players)
    log.feed(event.scoreboard(), cut_size=5)
    assert log.column("thru") == {player["id"]: 3 for player in players}
    assert (log.definition.cut.size, log.definition.courses[0].id) == (5, "north")
    other = Log()
    other.put(name="Ours", courses=[course("north")], players=[{"id": "x", "name": "X"}])
    with pytest.raises(ConflictError, match="No player of"):
        other.feed(event.scoreboard())


def test_an_operators_ids_are_not_taken_for_the_providers_that_they_resemble():
    event, log = Event().play(1, 3), Log()
    players = [{"id": str(107 - n), "name": g.name} for n, g in enumerate(event.golfers)]
    log.put(name="Ours", courses=[course("north")], players=players)
    log.feed(event.scoreboard())
    assert log.facts.strokes[:, 0].max(-1).tolist() == [
        max(g.cards[1].values()) for g in event.golfers
    ]


def test_a_new_alias_never_moves_scores_between_players():
    event, log = Event().play(1, 3), Log()
    log.feed(event.masters(), aliases={"107": "h1"})
    for holes in 4, 5:
        log.feed(event.play(1, holes).masters(), aliases={"106": "h1"})
        assert log.standings.to_par == [event.score(golfer) for golfer in event.golfers]
    assert [player.history_id for player in log.definition.players[:2]] == ["masters:107", "h1"]


def test_an_alternate_replaces_a_player_who_leaves_the_body():
    event, log = Event(), Log()
    log.feed(event.leaderboard())
    replaced, event.golfers[7] = event.golfers[7], Golfer("200", "Late Comer")
    log.feed(event.leaderboard())
    assert log.standings.player_status[7:] == ["dns", "active"]
    event.golfers.append(replaced)
    log.feed(event.leaderboard())
    assert log.standings.player_status[7:] == ["active", "active"]


def test_the_cut_comes_from_the_query_else_the_body_else_the_table():
    event, log = Event(120, cut=30), Log()
    reply = log.feed(event.play(1).leaderboard())
    assert (reply.cut.size, reply.cut_basis) == (65, "table")
    assert reply.assumed[0].startswith("Cut: top 65 and ties after round 2 (assumed")
    reply = log.feed(event.play(2).make_cut().leaderboard())
    through = sum(not golfer.out for golfer in event.golfers)
    assert (reply.cut.size, reply.cut_basis, len(log.facts.official_cut)) == (
        through,
        "body",
        through,
    )
    assert log.feed(event.leaderboard(), cut_size=30).seq == 3  # although the body has been seen
    log.restart()
    reply = log.feed(event.play(3, 2).leaderboard())
    assert (reply.cut.size, reply.cut_basis) == (30, "query")
    assert log.feed(event.leaderboard(), cut_size=0).cut is None
    assert set(log.standings.player_status) == {"active"}


def test_a_round_for_the_cut_may_be_given_alone_but_not_the_last():
    body = Event(120).leaderboard()
    cut = Log().feed(body, cut_after=3).cut
    assert (cut.after_round, cut.size) == (3, 65)
    with pytest.raises(InvalidError, match="before the last round"):
        Log().feed(body, cut_after=4, cut_size=10)


def test_an_assumed_cut_goes_once_the_last_player_plays_on():
    event, log = Event(100).play(1).play(2), Log()
    assert log.feed(event.scoreboard()).cut.size == 65
    for golfer in event.golfers:
        golfer.cards[3] = {}
    reply = log.feed(event.play(3, 1, event.ranked()[-3:]).scoreboard())
    assert (reply.cut, set(log.standings.player_status)) == (None, {"active"})


@pytest.mark.parametrize(
    ("name", "year", "rule"),
    [
        ("Masters Tournament", 2024, (2, 50, None)),
        ("2019 Masters Tournament", 2019, (2, 50, 10)),
        ("Heath Masters", 2024, (2, 65, None)),
        ("U.S. Open", 2024, (2, 60, None)),
        ("The Genesis Invitational", 2023, (2, 65, None)),
        ("The Genesis Invitational", 2024, (2, 50, 10)),
        ("The American Express", 2024, (3, 65, None)),
        ("Heath Open", 2018, (2, 70, None)),
    ],
)
def test_the_table_of_known_events(name, year, rule):
    cut = format_of(name, "pga", date(year, 5, 1), 144).cut
    assert (cut and (cut.after_round, cut.size, cut.within)) == rule


def test_a_catch_up_is_timed_from_the_tee_and_never_in_the_future():
    event, log = Event().play(1, 12), Log()
    now = TEE + 10 * QUARTER
    log.feed(event.scoreboard(), now=now, watching=True)
    at = log.facts.at[:, 0] - TEE
    assert at[0, :12].tolist() == [QUARTER * min(n, 10) for n in range(1, 13)]
    assert at[1, 9:11].tolist() == [600 + QUARTER, 600 + 2 * QUARTER]
    assert np.nanmax(log.facts.at) == now


def test_a_hole_that_comes_in_live_is_timed_as_it_comes():
    event, log = Event().play(1, 3), Log()
    log.feed(event.scoreboard(), now=TEE + 3 * QUARTER)
    after_the_rain = TEE + 30 * QUARTER
    log.feed(event.play(1, 4).scoreboard(), now=after_the_rain, watching=True)
    log.feed(event.play(1, 5).scoreboard(), now=after_the_rain + 9 * QUARTER)
    assert log.facts.at[0, 0, 3:5].tolist() == [after_the_rain] * 2  # and never out of order


def places(part):
    for key, value in part.items() if isinstance(part, dict) else enumerate(part):
        yield part, key
        if isinstance(value, dict | list):
            yield from places(value)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(["scoreboard", "leaderboard", "masters"]),
    st.randoms(use_true_random=False),
    st.sampled_from([None, "", "x", "-", -3, 0, 19, 2.5, 10**15, [], {}, [{}], True, "\x00"]),
)
def test_a_damaged_body_is_read_or_refused_and_never_breaks(kind, random, junk):
    body, log = getattr(Event(2).play(1).play(2, 1), kind)(), Log()
    by_key = {}
    for part, key in places(body):
        by_key.setdefault(key, []).append(part)
    for key in random.sample(list(by_key), 2):
        random.choice(by_key[key])[key] = junk
    with suppress(InvalidError, ConflictError):
        log.feed(body)
        assert log.standings.status in ("scheduled", "live", "suspended")


def test_a_player_listed_twice_is_refused():
    body = Event().scoreboard()
    competitors(body).append(competitors(body)[0])
    with pytest.raises(InvalidError, match="listed twice"):
        Log().feed(body)


def test_a_scoreboard_that_lists_no_holes_gives_its_round_totals():
    event = Event().play(1).play(2, 9)
    body, log = event.scoreboard(), Log()
    for competitor in body["events"][0]["competitions"][0]["competitors"]:
        for round_ in competitor["linescores"]:
            round_.pop("linescores", None)
    log.feed(body)
    assert log.standings.to_par == [event.score(golfer) for golfer in event.golfers]
    assert set(zip(log.standings.round, log.standings.thru, strict=True)) == {(2, 9)}


def test_a_final_body_is_taken_though_a_missing_hole_could_decide_a_place():
    event, log = Event().finish(), Log()
    log.feed(Event().play(1, 9).scoreboard())
    log.post(scores=[score("101", 1, 7, None)])
    (warning,) = log.feed(event.scoreboard()).warnings
    assert warning.endswith(f"par: {event.golfers[1].name} round 1 hole 7")
    assert (log.standings.status, log.standings.position.count(1)) == ("final", 1)


@pytest.mark.parametrize("statuses", [["suspended"], ["suspended", "live"]])
def test_a_feed_ends_an_event_whose_stoppage_the_operator_reported(statuses):
    event, log = Event().play(1, 9), Log()
    log.feed(event.leaderboard())
    for status in statuses:
        log.post(event={"status": status})
    body = event.finish().leaderboard()
    body["events"][0]["winner"] = {"id": "101"}  # whom the cards do not show
    log.feed(body)
    assert (log.standings.status, log.facts.winner_id) == ("final", "101")
    log.post(event={"status": "live"})  # but to reopen it is his word on the end
    log.feed(event.scoreboard())
    assert log.standings.status == "live"


@pytest.mark.parametrize("first", ["101", None])
def test_a_feed_corrects_the_end_of_an_event_whose_stoppage_the_operator_reported(first):
    event, log = Event().play(1, 9), Log()
    log.feed(event.leaderboard())
    for status in "suspended", "live":
        log.post(event={"status": status})
    for winner in first, "102":
        body = event.finish().leaderboard()
        if winner:
            body["events"][0]["winner"] = {"id": winner}
        log.feed(body)
    assert log.facts.winner_id == "102"


@pytest.mark.parametrize("reopened", [False, True])
def test_play_that_goes_on_after_a_cancellation_is_followed_to_its_end(reopened):
    event, log = Event().play(1).play(2, 7), Log()
    log.feed(event.scoreboard())
    log.feed(notice := event.now("STATUS_CANCELED").scoreboard())
    if reopened:
        log.post(event={"status": "live"})
        log.feed(notice)
    assert log.standings.status == ("live" if reopened else "cancelled")
    log.feed(event.play(2, 12).scoreboard())
    assert (log.standings.status, max(log.standings.thru)) == ("live", 12)
    log.feed(event.finish().scoreboard())
    assert log.standings.status == "final"


def test_a_result_replaces_a_cancellation_though_the_operator_had_stopped_play():
    event, log = Event().play(1).play(2).play(3), Log()
    log.feed(event.scoreboard())
    log.post(event={"status": "suspended"})
    for word, status in ("STATUS_CANCELED", "cancelled"), ("STATUS_FINAL", "final"):
        log.feed(event.now(word).scoreboard())
        assert log.standings.status == status


@pytest.mark.parametrize(
    ("word", "status"), [("STATUS_FINAL", "final"), ("STATUS_IN_PROGRESS", "suspended")]
)
def test_an_abandoned_round_does_not_cancel_its_event(word, status):
    event, log = Event().play(1).play(2).play(3), Log()
    log.feed(event.scoreboard())
    body = event.now(word).leaderboard()
    body["events"][0]["competitions"][0]["status"]["type"]["name"] = "STATUS_ABANDONED"
    log.feed(body)
    assert log.standings.status == status
