"""Lost holes, no-shows, strays and late corrections, from the write to the prices."""

import pytest

import cutline
from app.tournaments.entry import Entry
from cutline.errors import InvalidError
from cutline.inputs.batch import Batch
from cutline.inputs.claims import EventStatusClaim
from cutline.prices.what_if import what_if
from sim_core.generate import play_out
from sim_core.tournament import CutRule
from tests.damage import NO_SHOW, NOW, Damaged, Log, open_markets
from tests.sim_core.events import MODEL, PARS, event

FINAL = {"status": "final"}
FIELD = [-6, -4, -2, 0, 1, 1, 5, 9]  # the first four make a cut of four
LEVEL = [0] * 8
WEEKEND = [0] * 4


def definition(players=8, **fields):
    return {
        "name": "Mishaps",
        "courses": [{"holes": [{"par": par} for par in PARS]}],
        "players": [{"id": f"p{n}", "name": f"Player {n}"} for n in range(players)],
    } | fields


def hole(row, number, hole, to_par=0, **fields):
    where = {"player_id": f"p{row}", "round": number, "hole": hole}
    return where | {"strokes": PARS[hole - 1] + to_par} | fields


def cards(number, to_pars, holes=18, lost=(), **fields):
    """Each player's round, with his strokes over or under par on its first holes."""
    return [
        hole(row, number, n, (n <= abs(to_par)) * (1 if to_par > 0 else -1), **fields)
        for row, to_par in enumerate(to_pars)
        for n in range(1, holes + 1)
        if to_par is not None and (row, n) not in lost
    ]


def halfway(second=LEVEL, lost=(), **fields):
    log = Log(**definition(cut={"size": 4}) | fields)
    log.post(scores=cards(1, FIELD, at=NOW - 2000) + cards(2, second, lost=lost, at=NOW - 1000))
    return log


def column(log, name):
    return [getattr(player, name) for _, player in sorted(log.players().items())]


def test_a_lost_last_hole_holds_up_the_cut_only_until_play_moves_on():
    log = halfway(lost=[(0, 18), (7, 18)])
    assert column(log, "status") == ["active"] * 8
    log.post(scores=cards(3, [None, 0, 0, 0], holes=1))
    assert column(log, "status") == ["active"] * 4 + ["cut"] * 4
    assert log.snapshot().gaps == [("p0", 2, 18), ("p7", 2, 18)]


def test_a_no_show_is_out_once_play_moves_on_and_a_late_card_brings_him_back():
    log = halfway([None] + [0] * 7)
    assert log.players()["p0"].win > 0
    log.post(scores=cards(3, [None, 0, 0, 0, 0, 0], holes=2))
    assert column(log, "status") == ["wd"] + ["active"] * 5 + ["cut"] * 2
    log.post(scores=cards(2, [0]))
    assert log.players()["p0"].status == "active"


@pytest.mark.parametrize("players", [2, 3, 8])
def test_a_no_show_has_no_chance_with_all_rounds_in(players):
    log = Log(**definition(players))
    for number in range(1, 5):
        log.post(scores=cards(number, [None, *FIELD[1:players]]))
    assert column(log, "win")[:2] == [0, 1]


@pytest.mark.parametrize("cut", [None, {"size": 4}])
def test_an_event_entered_a_player_at_a_time_waits_for_the_other_cards(cut):
    log = Log(**definition(cut=cut))
    for row in range(5):
        log.post(scores=[each for n in range(1, 5) for each in cards(n, [None] * row + [row])])
        assert column(log, "status") == ["active"] * 8
        assert max(column(log, "win")) < 1
    log.post(statuses=[{"player_id": "p7", "status": "dns"}])
    assert column(log, "status")[5:] == ["wd", "wd", "dns"]


def test_round_totals_move_play_on_too():
    log = Log(**definition(cut={"size": 4}))
    totals = [(1, row) for row in range(8)] + [(2, row) for row in range(7)] + [(3, 1)]
    totals = [{"player_id": f"p{r}", "round": n, "strokes": 68 + r} for n, r in totals]
    log.post(round_totals=totals)
    assert "wd" not in column(log, "status")
    log.post(round_totals=[totals[-1] | {"player_id": id_} for id_ in ("p2", "p3")])
    assert column(log, "status") == ["active"] * 4 + ["cut"] * 3 + ["wd"]


def test_those_stopped_on_the_course_stay_in_while_the_next_round_begins():
    log = Log(**definition())
    log.post(scores=cards(1, [0] * 5) + cards(1, [None] * 5 + [0, 0], holes=4))
    log.post(scores=cards(2, [0] * 5, holes=9))
    assert column(log, "status") == ["active"] * 8


def test_a_course_that_is_a_round_behind_loses_nobody():
    holes = [{"par": par} for par in PARS]
    courses = [{"id": id_, "holes": holes} for id_ in ("north", "south")]
    tees = [{"player_id": f"p{row}", "round": 1, "course": "south"} for row in (5, 6, 7)]
    log = Log(**definition(courses=courses, tee_times=tees, cut={"after_round": 3, "size": 4}))
    log.post(scores=cards(1, [0] * 5) + cards(2, [0] * 5))
    assert column(log, "status") == ["active"] * 8


@pytest.mark.parametrize(("strokes", "rounds"), [(2, [3]), (2, [3, 4]), (1, [3, 4])])
def test_whoever_played_on_made_the_cut(strokes, rounds):
    log = halfway()
    log.post(scores=[each for number in rounds for each in cards(number, WEEKEND)])
    log.post(scores=[hole(3, 2, 5, strokes)])
    assert column(log, "make_cut") == [1] * 4 + [0] * 4
    assert column(log, "status") == ["active"] * 4 + ["cut"] * 4


def test_a_lost_bogey_does_not_give_the_cut_to_one_who_went_home():
    log = halfway([0, 0, 0, 0, 0, 0, -4, 0], lost=[(6, 9)], cut={"size": 5})
    log.post(scores=cards(3, [0] * 6) + cards(4, [0] * 6))
    assert column(log, "make_cut") == [1] * 6 + [0] * 2


def test_those_on_the_line_are_not_cut_for_teeing_off_last():
    log = halfway(cut={"size": 5})
    log.post(scores=cards(3, [0] * 5))
    assert column(log, "status") == ["active"] * 6 + ["cut"] * 2


def test_one_who_makes_the_cut_and_goes_home_has_made_it():
    log = halfway()
    log.post(scores=cards(3, [0] * 3) + cards(4, [0] * 3, holes=1))
    assert column(log, "status") == ["active"] * 3 + ["wd"] + ["cut"] * 4
    assert column(log, "make_cut") == [1] * 4 + [0] * 4


@pytest.mark.parametrize("number", [None, 3])
@pytest.mark.parametrize(
    ("seconds", "made"), [(-1500, [0, 1, 1, 1, 1, 1, 0, 0]), (-500, [1, 1, 1, 1, 0, 0, 0, 0])]
)
def test_a_disqualification_frees_a_place_only_before_the_cut_is_made(number, seconds, made):
    log = halfway()
    log.post(statuses=[{"player_id": "p0", "status": "dq", "round": number, "at": NOW + seconds}])
    assert column(log, "make_cut") == made


@pytest.mark.parametrize("players", [2, 8])
@pytest.mark.parametrize(("number", "stray"), [(2, 1), (3, 1), (4, 7), (4, 18)])
def test_a_stray_score_is_kept_and_moves_nothing(players, number, stray):
    log = Log(**definition(players, cut={"size": players // 2}))
    log.post(scores=[*cards(1, FIELD[:players], holes=12), hole(1, number, stray, 2)])
    assert set(column(log, "round")) == {1}
    assert column(log, "to_par") == FIELD[:players]
    assert all(0 < chance < 1 for chance in column(log, "make_cut"))
    assert log.snapshot().gaps == []
    assert f"Player 1 round {number} hole {stray}" in log.snapshot().warnings[0]
    assert log.state.inputs().facts.strokes[1, number - 1, stray - 1]


def test_a_hole_far_ahead_does_not_take_a_begun_round_off_the_board():
    log = halfway(tee_times=[{"player_id": "p0", "round": 3, "start_hole": 1}])
    log.post(scores=cards(3, [-1] * 4, holes=1))
    log.post(scores=[hole(0, 3, 18, -2)])
    leader = log.players()["p0"]
    assert (leader.round, leader.to_par) == (3, FIELD[0] - 3)


def test_correcting_his_last_hole_does_not_take_his_next_round_off_the_board():
    log = halfway()
    log.post(scores=cards(3, [-1] * 4, holes=1, at=NOW - 500))
    log.post(scores=[hole(0, 2, 18, 1)])
    assert (log.players()["p0"].round, log.players()["p0"].to_par) == (3, FIELD[0])


def test_a_stray_neither_gives_a_weekend_nor_begins_a_round():
    log = halfway()
    log.post(scores=[hole(7, 3, 1), hole(0, 4, 1, at=NOW - 2000), *cards(3, WEEKEND)])
    assert column(log, "status") == ["active"] * 4 + ["cut"] * 4
    assert max(column(log, "round")) == 3


@pytest.mark.parametrize("lost", [7, 18])
def test_a_playoff_is_won_whatever_a_third_player_lacks(lost):
    log = Log(**definition(3, rounds=1))
    log.post(scores=cards(1, [-5, -5, 5], lost=[(2, lost)]))
    log.post(playoff=[{"player_id": f"p{n}", "hole": 1, "strokes": 4 - n} for n in (0, 1)])
    assert (log.snapshot().status, column(log, "win")) == ("playoff", [0, 1, 0])
    assert f"Player 2 round 1 hole {lost}" in log.post(event=FINAL).warnings[0]
    assert column(log, "position") == [2, 1, 3]
    assert open_markets(log.pricer()) == []


@pytest.mark.parametrize(
    ("scores", "missing"),
    [
        (cards(1, [-3, 0], holes=9), r"not finished a round.*'p0'\) round 1 holes 10, 11"),
        (cards(1, [-1, 0], lost=[(1, 7)]), r"could decide.*'p1'\) round 1 hole 7"),
        (cards(1, [-1, 0], lost=[(0, 18)]), r"could decide.*'p0'\) round 1 hole 18"),
        (cards(1, [-3], holes=9) + cards(1, [None, 0, 1]), r"could decide.*'p0'\) round 1 holes"),
        (cards(1, [0, 0]), "lead is shared.*winner_id"),
    ],
)
def test_every_way_to_final_names_what_is_missing(scores, missing):
    stated = definition(len({each["player_id"] for each in scores}), rounds=1)
    log = Log(**stated)
    log.post(scores=scores)
    for attempt in (
        lambda: log.post(event=FINAL),
        lambda: what_if(log.pricer(), Batch(event=FINAL), False),
        lambda: cutline.forecast(stated, {"scores": scores, "event": FINAL}),
    ):
        with pytest.raises(InvalidError, match=missing):
            attempt()


def test_a_final_event_keeps_its_result_until_it_is_reopened():
    log = Log(**definition(2, rounds=2))
    log.post(scores=cards(1, [0, 0]) + cards(2, [-1, 0]), event=FINAL)
    retraction = [hole(1, 2, 5, strokes=None)]
    for attempt in (
        lambda: log.post(scores=retraction),
        lambda: log.post(scores=[hole(0, 2, 5, 1)]),
        lambda: log.put(rounds=1),
    ):
        with pytest.raises(InvalidError, match="without a result"):
            attempt()
    log.post(scores=retraction, event={"status": "live"})
    assert log.snapshot().status == "live"


def test_a_final_that_a_log_already_holds_is_settled_and_can_be_completed():
    log = Log(**definition(2, rounds=1))
    log.post(scores=cards(1, [-3, 0], holes=9))
    log.state.apply(Entry(NOW, claims=(EventStatusClaim("final", 0, NOW),)))
    assert (column(log, "win"), open_markets(log.pricer())) == ([1, 0], [])
    log.post(scores=[hole(0, 1, 10)])
    assert log.post(scores=cards(1, [-3, 0])).warnings == []


def test_a_final_that_sets_a_round_aside_says_so():
    log = Log(**definition(4, rounds=2))
    log.post(scores=cards(1, [-1, 0, 0, 0]) + cards(2, [None, -5, 0]) + cards(2, [0], holes=3))
    (warning,) = log.post(scores=[hole(3, 2, 1)], event=FINAL).warnings
    assert warning.startswith("The result stands after round 1.")
    assert (column(log, "win"), log.snapshot().warnings) == ([1, 0, 0, 0], [warning])


def test_a_declared_winner_without_the_best_score_is_said_to_be_so():
    stated, scores = definition(2, rounds=1), cards(1, [0, 0])
    log, result = Log(**stated), FINAL | {"winner_id": "p0"}
    assert log.post(scores=scores, event=result).warnings == []
    correction = hole(0, 1, 5, 2)
    (warning,) = log.post(scores=[correction]).warnings
    assert warning.endswith("Player 0, does not have the best score: 2 behind Player 1")
    library = cutline.forecast(stated, {"scores": [*scores, correction], "event": result})
    assert log.snapshot().predictions(False)["warnings"] == library.warnings == [warning]
    assert log.put(name="Renamed").warnings == [warning]


CUTS = CutRule(2, 10), CutRule(3, 10), CutRule(2, 10, second_cut_above=10), CutRule(2, 6, 8), None


@pytest.mark.parametrize("seed", range(20))
def test_a_damaged_event_keeps_its_cut_and_its_winner(seed):
    frail = MODEL.with_values({"players": {"withdrawal": (-2.0, -2.0, 0.0)}})
    tournament, facts = play_out(event(24, cut=CUTS[seed % len(CUTS)]), frail, seed)
    ids, cut = list(tournament.player_index), tournament.cut
    whole = (facts.strokes > 0).all(-1)
    damaged = Damaged(tournament, facts, seed)
    log = damaged.log

    def assert_cut():
        """Scores cannot tell a withdrawal from a miss by one level with somebody who played on."""
        if cut:
            totals = log.state.inputs().facts.strokes[: len(ids), : cut.after_round].sum((1, 2))
            played_on = (facts.strokes[:, cut.after_round] > 0).sum(1) > 2
            for row, id_ in enumerate(ids):
                level = (damaged.late and totals[row] in totals[played_on]) or id_ in facts.exits
                assert players[id_].make_cut == played_on[row] or (level and not played_on[row])

    players = log.players()
    assert_cut()
    assert (players[NO_SHOW].status, players[NO_SHOW].win) == ("wd", 0)
    try:
        damaged.finish(facts.winner_id)
    except InvalidError as refusal:
        assert any(f"('{id_}') round {n}" in refusal.detail for id_, n, _ in damaged.lost)  # noqa: PT017
    else:
        assert (log.players()[facts.winner_id].win, open_markets(log.pricer())) == (1, [])

    log.post(**damaged.late)
    damaged.late.clear()
    assert damaged.finish(facts.winner_id).warnings == []
    players, totals = log.players(), facts.strokes.sum((1, 2))
    assert_cut()
    assert open_markets(log.pricer()) == []
    for row in whole.all(1).nonzero()[0]:
        ahead = (totals[whole.all(1)] < totals[row]).sum()
        assert players[ids[row]].position == (
            1 if ids[row] == facts.winner_id else max(ahead, 1) + 1
        )
