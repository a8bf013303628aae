import json
import re
from datetime import timedelta

import pytest

from app.ingest.feeds.event import UnsupportedError
from cutline.errors import InvalidError
from tests.feed_bodies import OTHER_PARS, PARS, Event, competitors
from tests.feeding import Log


def scores(event):
    return {golfer.id: event.score(golfer) for golfer in event.golfers}


def fed(*bodies, **options):
    log = Log()
    for body in bodies:
        log.feed(body, **options)
    return log


@pytest.mark.parametrize(
    "kinds",
    [["scoreboard"], ["leaderboard"], ["scoreboard", "leaderboard"], ["leaderboard", "scoreboard"]],
)
def test_either_body_or_both_follow_an_event_to_its_end(kinds):
    event, log = Event(cut=4), Log()

    def check():
        for kind in kinds:
            log.feed(getattr(event, kind)())
        assert log.column("to_par") == scores(event)

    check()
    assert log.standings.status == "scheduled"
    for number in range(1, 5):
        for holes in 7, 18:
            event.play(number, holes)
            check()
            assert log.column("thru")["101"] == holes
        if number == 2:
            event.make_cut()
            event.golfers[3].out = "WD"
    event.now("STATUS_FINAL")
    check()
    assert log.standings.status == "final"
    assert log.standings.position == [1, 2, 3, *[None] * 5]
    assert log.standings.player_status == ["active"] * 3 + ["wd"] + ["cut"] * 4
    assert tuple(hole.par for hole in log.definition.courses[0].holes) == PARS


def test_once_both_agree_neither_undoes_the_other():
    event = Event(cut=4).play(1).play(2).make_cut().play(3, 4)
    event.golfers[1].out = "DQ"
    log = fed(event.scoreboard(), event.leaderboard())
    for noise in range(2):
        for body in event.scoreboard(), event.leaderboard():
            assert log.feed(body | {"noise": noise}).outcome == "unchanged"
    assert log.column("player_status")["101"] == "dq"


def test_tee_times_are_right_whatever_their_label_or_clock():
    event = Event().play(1).play(2, 3)
    for body in event.scoreboard(), event.leaderboard(clock_error=timedelta(hours=3)):
        tees = {tee.card: tee for tee in fed(body).definition.tee_times}
        assert tees["101", 1].time == event.tee_time(event.golfers[1], 1)
        assert (tees["100", 2].start_hole, tees["101", 2].start_hole) == (1, 10)


@pytest.mark.parametrize("kind", ["scoreboard", "leaderboard"])
def test_a_playoff_decides_the_winner_and_is_no_part_of_the_score(kind):
    event = Event().finish().now("STATUS_IN_PROGRESS")
    first, second = event.golfers[:2]
    first.cards[4][1] += 4
    first.playoff, second.playoff = [4], [4]
    log = fed(getattr(event, kind)())
    assert (log.standings.status, log.standings.position[:2]) == ("playoff", [1, 1])
    first.playoff, second.playoff = [4, 5], [4, 3]
    log.feed(getattr(event.now("STATUS_FINAL"), kind)())
    assert (log.standings.position[:3], log.column("to_par")) == ([2, 1, 3], scores(event))


def test_courses_are_told_apart_by_their_pars_though_a_card_lies():
    event = Event(12)
    event.courses = [PARS, OTHER_PARS]
    body = event.play(1).scoreboard()
    competitors(body)[0]["linescores"][0]["linescores"][2]["scoreType"]["displayValue"] = "-2"
    competitors(body)[1]["linescores"][0]["linescores"][2]["scoreType"]["displayValue"] = "OTHER"
    log = fed(body)
    assert (len(log.definition.courses), log.column("to_par")) == (2, scores(event))
    log.feed(event.leaderboard())
    courses = {tee.card: tee.course for tee in log.definition.tee_times}
    assert [courses[card] for card in [("100", 1), ("101", 1), ("100", 2)]] == ["8", "7", "7"]
    assert [course.name for course in log.definition.courses] == ["Heath Links 1", "Heath Links 2"]
    log.feed(event.play(2, 5).leaderboard())
    assert log.column("to_par") == scores(event)


def test_unknown_pars_are_reported_until_they_are_played():
    event, log = Event().play(1, 4), Log()
    assert "The pars of 10 holes are not known" in log.feed(event.scoreboard()).assumed[1]
    assert not any("pars" in note for note in log.feed(event.play(1, 9).scoreboard()).assumed)


def test_stableford_keeps_its_points_when_the_pars_arrive():
    event, log = Event(), Log()
    event.stableford = True
    event.play(1, 9)
    with pytest.raises(InvalidError, match="send a body with the holes first"):
        log.feed(event.leaderboard())
    for body in event.scoreboard(), event.leaderboard():
        log.feed(body)
        assert log.column("points") == scores(event)
    assert log.facts.strokes[2, 0, :3].tolist() == list(PARS[:3])


@pytest.mark.parametrize(("name", "expected"), [("TOUR Championship", -10), ("Heath Open", 0)])
def test_only_an_event_known_for_them_has_starting_strokes(name, expected):
    event = Event(name=name).play(1)
    event.golfers[0].head_start = -10
    assert fed(event.scoreboard()).definition.players[0].starting_strokes == expected


def test_a_shortened_event_ends_at_its_last_full_round():
    event = Event().play(1).play(2).play(3).play(4, 5)
    log = fed(event.scoreboard())
    for golfer in event.golfers:
        golfer.cards[4] = {}
    log.feed(event.now("STATUS_FINAL").scoreboard())
    assert (log.definition.rounds, log.standings.status) == (3, "final")
    assert (log.column("to_par"), log.standings.position) == (scores(event), [*range(1, 9)])


def test_a_finished_round_that_lacks_a_hole_counts_by_its_total():
    event = Event().finish()
    body = event.scoreboard()
    del competitors(body)[0]["linescores"][3]["linescores"][5]
    log = fed(body)
    assert (log.column("to_par"), log.standings.gaps) == (scores(event), [])


def test_match_play_is_refused():
    body = Event().leaderboard()
    body["events"][0]["tournament"]["scoringSystem"]["name"] = "Match"
    with pytest.raises(UnsupportedError, match='scored as "Match"'):
        fed(body)


@pytest.mark.parametrize(
    ("kind", "old", "cause"),
    [
        ("scoreboard", '"linescores"', "no round has a score"),
        ("scoreboard", r'"value"(?=[^{]*"scoreType")', "no holes"),
        ("scoreboard", '"scoreType"', "no hole has a par"),
        ("leaderboard", '"linescores"', "no round has a score"),
        ("leaderboard", '"value"', "no round has a score"),
    ],
)
def test_scores_under_another_name_are_refused_and_not_read_as_no_play(kind, old, cause):
    text = json.dumps(getattr(Event().play(1).play(2, 5), kind)())
    with pytest.raises(InvalidError, match=cause):
        fed(json.loads(re.sub(old, '"renamed"', text)))


def test_starting_strokes_are_no_sign_of_play():
    event = Event(name="TOUR Championship").now("STATUS_IN_PROGRESS")
    for place, golfer in enumerate(event.golfers):
        golfer.head_start = place - 10
    assert fed(event.scoreboard()).column("to_par") == scores(event)


@pytest.mark.parametrize("kind", ["scoreboard", "leaderboard"])
def test_part_of_the_field_cannot_end_an_event(kind):
    event = Event(cut=4).play(1).play(2, 9)
    log = fed(getattr(event, kind)())
    body = getattr(event.finish(), kind)()
    del competitors(body)[3:]
    with pytest.raises(InvalidError, match="lacks 5 players"):
        log.feed(body)


def test_a_final_body_may_leave_out_those_who_missed_the_cut():
    event = Event(cut=4).play(1).play(2).make_cut()
    log = fed(event.leaderboard())
    del event.golfers[4:]
    event.cut = None
    log.feed(event.finish().leaderboard())
    assert (log.standings.status, log.standings.position[:4]) == ("final", [1, 2, 3, 4])


@pytest.mark.parametrize("kind", ["scoreboard", "leaderboard"])
def test_an_operators_correction_outranks_the_feeds_winner(kind):
    event = Event().finish()
    log = fed(event.scoreboard(), getattr(event, kind)())
    strokes = event.golfers[0].cards[4][1] + 5
    log.post(scores=[{"player_id": "100", "round": 4, "hole": 1, "strokes": strokes}])
    assert log.standings.position[:3] == [2, 1, 3]


def test_the_winner_over_more_rounds_than_the_operator_counts_is_not_the_winner():
    event = Event().finish()
    event.golfers[0].cards[4][1] += 4
    event.golfers[0].playoff, event.golfers[1].playoff = [5], [4]
    log = fed(Event().play(1).scoreboard())
    log.put(rounds=3)
    log.feed(event.scoreboard())
    assert log.standings.position[:2] == [1, 2]
