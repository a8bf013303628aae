"""Totals and holes together, from feeds, the webhook and what-if."""

import copy
import random

import pytest

from app.tournaments.entry import Entry
from cutline.errors import InvalidError
from cutline.inputs.batch import Batch
from cutline.inputs.claims import RoundTotalClaim
from cutline.prices.pricer import Pricer
from cutline.prices.what_if import what_if
from sim_core.rules.cards import read_cards
from tests.feed_bodies import OTHER_PARS, PARS, Event, competitors, signed
from tests.feeding import LATER, Log, capture
from tests.serving import by_id, score


def fed(*bodies):
    log = Log()
    for body in bodies:
        log.feed(body)
    return log


def shown(log, id_="100"):
    return log.column("to_par")[id_], log.column("thru")[id_]


def supposed(log, id_="100", **parts):
    player = by_id(what_if(Pricer(log.state.inputs(), 10), Batch(**parts), False))[id_]
    return player["to_par"], player["thru"]


def total(strokes, id_="100", **fields):
    return {"player_id": id_, "round": 1, "strokes": strokes, **fields}


def without_holes(body):
    for competitor in competitors(body):
        for round_ in competitor["linescores"]:
            del round_["linescores"]
    return body


@pytest.mark.parametrize("seed", range(40))
def test_true_totals_and_true_holes_in_any_order_give_the_true_card(seed):
    rng, event = random.Random(seed), Event(players=14, seed=seed)
    event.courses = [PARS, OTHER_PARS][: rng.choice([1, 2])]
    golfer, log = rng.choice(event.golfers), fed(event.leaderboard())
    tees = [
        {"player_id": each.id, "round": 1, "course": str(7 + event.courses.index(pars))}
        | {"start_hole": event.start_hole(each)}
        for each in event.golfers
        if (pars := event.pars(each, 1))
    ]
    log.put(tee_times=tees)
    steps, last = [], rng.choice([18, rng.randint(3, 17)])
    for thru in sorted(rng.sample(range(1, last + 1), 3)):
        kind = rng.choice(["leaderboard", "leaderboard", "scoreboard"])
        steps.append((range(thru), getattr(event.play(1, thru), kind)()))
    card = list(event.play(1, last) and golfer.cards[1].items())
    for nth in rng.sample(range(last), rng.randint(1, last)):
        steps.append(([nth], {"scores": [score(golfer.id, 1, *card[nth])]}))
    if last == 18 and rng.random() < 0.5:
        steps.append((range(18), {"round_totals": [total(sum(dict(card).values()), golfer.id)]}))
    rng.shuffle(steps)
    known, truth = set(), event.hole_scores(golfer, 1)
    for places, body in steps:
        if "events" not in body:
            after = known | set(places)
            assert supposed(log, golfer.id, **body) == (sum(truth[n] for n in after), len(after))
            log.post(**body)
        elif log.feed(body).outcome == "older":
            continue
        known |= set(places)
        assert shown(log, golfer.id) == (sum(truth[nth] for nth in known), len(known))
    log.restart()
    assert shown(log, golfer.id) == (sum(truth[nth] for nth in known), len(known))


def test_an_eagle_after_a_real_running_total():
    log = fed(capture("espn-leaderboard/2022-sony_r4-mid"))
    (id_,) = (each.id for each in log.definition.players if "Power" in each.name)
    eagle = score(id_, 4, 2, log.definition.courses[0].holes[1].par - 2)
    assert (shown(log, id_), supposed(log, id_, scores=[eagle])) == ((-15, 1), (-17, 2))


@pytest.mark.parametrize(
    ("strokes", "cause"),
    [(38, "50 to 200"), (-3, "50 to 200"), (0, "50 to"), (201, "50 to"), (52, "leaves 7 for the")],
)
def test_what_is_no_round_is_refused(strokes, cause):
    log = fed(Event().scoreboard())
    holes = [score("100", 1, hole, 5) for hole in range(1, 10)]
    for send in log.post, lambda **parts: supposed(log, **parts):
        with pytest.raises(InvalidError, match=cause) as refusal:
            send(scores=holes, round_totals=[total(strokes)])
        assert refusal.value.field == "round_totals[0].strokes"
    log.post(scores=holes, round_totals=[total(80)])
    assert shown(log) == (8, 18)


@pytest.mark.parametrize(("strokes", "to_par"), [(38, -34), (999, 0), (250, 178)])
def test_a_feeds_bad_total_costs_nothing_else(strokes, to_par):
    body = Event().play(1).leaderboard()
    competitors(body)[0]["linescores"][0] |= {"value": strokes, "displayValue": signed(to_par)}
    log = Log()
    (ignored,) = log.feed(body).ignored
    assert (ignored.player_id, "50 to 200" in ignored.reason) == ("100", True)
    assert log.standings.thru == [0] + [18] * 7


def test_a_log_that_holds_a_round_of_38_opens_without_it():
    log = fed(Event().play(1, 3).scoreboard())
    log.stored.append(Entry(LATER, claims=(RoundTotalClaim("100", 1, 38, 0, LATER),)).to_json())
    log.restart()
    assert shown(log) == (-2, 3)


def test_correcting_a_feeds_hole_moves_its_running_total_for_good():
    event = Event()
    log = fed(event.play(1, 4).scoreboard(), event.play(1, 6).leaderboard())
    bogey = [score("100", 1, 2, 6)]
    assert (shown(log), supposed(log, scores=bogey)) == ((-3, 6), (-2, 6))
    log.post(scores=bogey)
    assert shown(log) == (-2, 6)
    assert [each.player_id for each in log.feed(event.play(1, 7).leaderboard()).ignored] == ["100"]
    assert shown(log) == (-2, 6)
    log.feed(event.play(1, 8).scoreboard())
    log.restart()
    assert shown(log) == (-2, 8)


def test_correcting_a_feeds_hole_moves_its_round_total_for_good():
    event = Event().play(1)

    def lacking_a_hole():
        body = event.scoreboard()
        del competitors(body)[0]["linescores"][0]["linescores"][4]
        return body

    log = fed(lacking_a_hole())
    log.post(scores=[score("100", 1, 2, 6)])
    assert shown(log) == (-2, 18)
    event.play(2, 1, event.golfers[1:])
    for body in lacking_a_hole(), event.leaderboard():
        log.feed(body)
        assert shown(log) == (-2, 18)


def test_retractions_leave_what_else_is_known():
    log = fed(Event().play(1, 2).leaderboard())
    log.post(scores=[score("100", 1, 1, 2), score("100", 1, 2, 6), score("100", 1, 3, 4)])
    assert shown(log) == (0, 3)
    log.post(round_totals=[total(75)])
    assert shown(log) == (3, 18)
    assert supposed(log, scores=[score("100", 1, 3, 2)]) == (1, 18)
    assert supposed(log, scores=[score("100", 1, 3, 2)], round_totals=[total(70)]) == (-2, 18)
    log.post(round_totals=[total(None, revision=1)], scores=[score("100", 1, 2, None, revision=1)])
    assert shown(log) == (-1, 3)


def test_a_supposed_hole_does_not_move_an_unknown_start():
    log = fed(without_holes(Event().play(1, 12).scoreboard()))
    assert supposed(log, scores=[score("100", 1, 18, 2)]) == (-5, 13)


@pytest.mark.parametrize("last_par", [3, 4, 5])
def test_a_scoreboard_of_totals_agrees_with_its_leaderboard(last_par):
    event = Event()
    event.courses = [(*PARS[:17], last_par)]
    event.play(1).play(2, 9)
    logs = fed(without_holes(event.scoreboard())), fed(event.leaderboard())
    strokes = []
    for log in logs:
        log.post(round_totals=[total(66, "107")])
        cards = read_cards(log.state.tournament, log.facts)
        strokes.append((cards.to_par + cards.par.sum(-1))[:, 0].tolist())
    assert (logs[0].standings, strokes[0]) == (logs[1].standings, strokes[1])


def with_blank_weekends(event):
    body = copy.deepcopy(event.scoreboard())
    for competitor in competitors(body):
        if len(competitor["linescores"]) == 2:
            competitor["linescores"].append({"period": 3, "value": 0, "displayValue": "-"})
    return body


def test_those_who_were_cut_may_have_a_blank_third_round():
    event, statuses = Event(cut=4).play(1).play(2).make_cut(), ["active"] * 4 + ["cut"] * 4
    saturday = fed(with_blank_weekends(event.play(3, 6)))
    final = with_blank_weekends(event.finish())
    for log in saturday, fed(final), fed(event.leaderboard(), final):
        assert log.standings.player_status == statuses


def test_the_scoreboard_never_withdraws_one_whom_the_leaderboard_cut():
    event = Event(cut=7).finish()
    log = fed(event.leaderboard(), with_blank_weekends(event))
    assert log.standings.player_status == ["active"] * 7 + ["cut"]


@pytest.mark.parametrize(("groups", "expected"), [("1|2||", (3, 9)), ("1|||", (-1, 18))])
def test_a_part_round_that_masters_com_blanked_still_counts(groups, expected):
    event = Event().play(1)
    event.golfers[2].out = "WD"
    body = event.masters()
    player = body["data"]["player"][2]
    player |= {"topar": "+3", "thruHistory": "18|9*||", "groupHistory": groups}
    assert shown(fed(body), player["id"]) == expected


def test_a_major_keeps_its_rules_on_the_other_tour_that_lists_it():
    body = Event(players=100, name="The Open").leaderboard()
    body["events"][0]["league"]["slug"] = "eur"
    definition = fed(body).definition
    assert (definition.cut.size, definition.playoff_aggregate_holes) == (70, 4)
