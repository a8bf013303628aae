import pytest

from cutline.errors import InvalidError
from tests.feed_bodies import Event
from tests.feeding import Log


def test_it_follows_an_event_to_its_end():
    event, log = Event(cut=4), Log()
    reply = log.feed(event.masters())
    assert (reply.event_id, reply.cut.size, reply.cut_basis) == ("2024", 50, "table")
    assert log.definition.start_date == event.start.date()
    log.feed(event.play(1).play(2, 4).masters())
    tees = {tee.card: tee for tee in log.definition.tee_times}
    assert (tees["106", 2].time, tees["106", 2].start_hole) == (
        event.tee_time(event.golfers[1], 2),
        10,
    )
    assert (log.standings.thru, log.standings.gaps) == ([4] * 8, [])
    log.feed(event.finish().masters())
    assert (log.standings.status, log.column("position")["107"]) == ("final", 1)
    assert log.standings.position == [1, 2, 3, 4, *[None] * 4]
    assert log.standings.to_par == [event.score(golfer) for golfer in event.golfers]


def test_a_withdrawal_whose_holes_are_blanked_is_no_step_back():
    event, log = Event().play(1).play(2, 9), Log()
    log.feed(event.masters())
    event.golfers[2].out, event.golfers[2].cards[2] = "WD", {}
    assert log.feed(event.masters()).outcome == "applied"
    assert (log.standings.player_status[2], log.standings.thru[2]) == ("wd", 9)


def test_a_tie_after_the_last_round_is_not_final():
    event, log = Event().finish(), Log()
    event.golfers[0].cards[4][1] += 4
    body = event.masters()
    for player in body["data"]["player"][:2]:
        player["pos"] = "T1"
    log.feed(body)
    assert log.standings.status == "playoff"


def test_another_year_is_refused():
    with pytest.raises(InvalidError, match='Event "2023" is not in the body; it has 2024'):
        Log().feed(Event().masters(), event="2023")


def test_it_can_feed_a_tournament_that_espn_made():
    event, log = Event(), Log()
    log.feed(event.leaderboard())
    body = event.play(1, 5).masters()
    body["data"]["player"][7]["first_name"] = "Holly"
    reply = log.feed(body)
    assert reply.unmatched[0].name == "Holly Heatha"
    assert reply.unmatched[0].reason.startswith("Not in the tournament's field")
    assert log.standings.to_par[:7] == [event.score(golfer) for golfer in event.golfers[:7]]
    assert (len(log.definition.players), log.definition.name) == (8, "Heath Open")
    log.feed(body | {"noise": 1}, aliases={"100": "107"})
    assert log.standings.thru == [5] * 8


def test_a_finished_round_without_scores_is_refused():
    body = Event().masters()
    body["data"]["statusRound"], body["data"]["player"][0]["status"] = "PNNN", "F"
    with pytest.raises(InvalidError, match="none has a score"):
        Log().feed(body)
