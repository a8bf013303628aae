"""A ball in place of its hole, in the forecast and in every market."""

from copy import deepcopy
from dataclasses import replace

import numpy as np
import pytest

from sim_core.facts import Exit
from sim_core.forecast import forecast, simulate
from sim_core.holes import OUTCOMES
from sim_core.live.situation import assess
from sim_core.markets.matchups import matchup
from sim_core.markets.moves import Moment, causes
from sim_core.markets.sample import Sample
from sim_core.markets.scores import player_scores, round_leaders, winning
from sim_core.rules.cards import hole_score
from sim_core.shot_record import PLAYOFF
from sim_core.simulate.plan import hole_chances
from tests.sim_core.events import CERTAIN, MODEL, event, played

ONE_ROUND = event(3, rounds=1)
PRESSED = MODEL.with_values({"players": {"last_round_pressure": 0.4, "withdrawal": None}})


def on_the_last(*shot, tournament=ONE_ROUND, others=(0, 3), holes_left=1):
    """p0 is level, with his ball on the first of his last holes. The 18th is a par 4."""
    facts = played(tournament, [0, *others])
    facts.strokes[0, 0, -holes_left:] = 0
    facts.set_shot("p0", 1, 19 - holes_left, *shot)
    return facts


def ball(facts, tournament=ONE_ROUND, model=MODEL):
    return assess(tournament, facts, model).ball_chances.of(0)


def mean(chances):
    return sum(score * chance for score, chance in chances.items())


@pytest.mark.parametrize("scoring", ["stroke", "stableford"])
@pytest.mark.parametrize(
    "shot",
    [
        (3, "green", 0.2),
        (2, "green", 2.7),
        (2, "green"),
        (1, "green", 4),
        (2, "penalty", 20),
        (2, "tee"),
        (9, "sand", 15),
        (1, "holed"),
    ],
)
def test_the_simulated_score_is_the_balls_whatever_else_is_uncertain(shot, scoring):
    tournament = replace(ONE_ROUND, scoring=scoring)
    situation = assess(tournament, on_the_last(*shot, tournament=tournament), PRESSED)
    expected = {}
    for strokes, chance in situation.ball_chances.of(0).items():
        score = int(hole_score(np.array(strokes - 4), scoring))
        expected[score] = expected.get(score, 0) + chance
    simulated = player_scores(Sample.draw(situation, 20_000), 0).chances
    assert simulated.keys() <= expected.keys()
    for score, chance in expected.items():
        within = 0.02 * np.sqrt(chance * abs(1 - chance)) + 0.02 * min(chance, abs(1 - chance))
        assert simulated.get(score, 0) == pytest.approx(chance, abs=within + 1e-3)


def test_the_ball_adds_to_the_holes_after_it():
    situation = assess(ONE_ROUND, on_the_last(6, "rough", 30, holes_left=3), CERTAIN)
    later = hole_chances(situation, np.array([0]), np.array([0]))[0, -2:]
    on_the_16th = situation.ball_chances.of(0)
    total = np.bincount([*on_the_16th], [*on_the_16th.values()])
    total = np.convolve(np.convolve(total, later[0]), later[1])
    simulated = player_scores(Sample.draw(situation, 20_000), 0).chances
    for score, chance in simulated.items():
        assert chance == pytest.approx(total[score + 5 - 2 * OUTCOMES[0]], abs=0.01)


def test_a_tap_in_to_win_is_nearly_certain_and_a_holed_ball_is():
    assert 0.999 < forecast(ONE_ROUND, on_the_last(2, "green", 0.2), MODEL).win[0] < 1
    assert forecast(ONE_ROUND, on_the_last(2, "green", 0.2, others=(9, 9)), MODEL).win[0] < 1
    assert forecast(ONE_ROUND, on_the_last(3, "holed"), MODEL).win.tolist() == [1, 0, 0]


@pytest.mark.parametrize(
    ("shot", "possible"),
    [
        ((3, "other", 400), True),
        ((4, "green", 0.2), False),
        ((2, "penalty", 200), True),
        ((3, "penalty", 5), False),
    ],
)
def test_every_market_knows_whether_he_can_still_tie(shot, possible):
    situation = assess(ONE_ROUND, on_the_last(*shot), MODEL)
    sample = Sample.draw(situation, 1000)
    pair = matchup(sample, np.array([0, 1])).outcomes
    chances = simulate(situation, 1000).win[0], pair.tie, winning(sample).playoff
    assert [chance > 0 for chance in (*chances, round_leaders(sample, 1)[0][0])] == [possible] * 4
    assert pair.win[0] == 0


def test_his_price_is_the_mix_of_holing_the_next_shot_and_not():
    situation = assess(ONE_ROUND, on_the_last(2, "green", 3), MODEL)
    holed, missed = (simulate(situation.given_next_shot(0, each)).win[0] for each in (True, False))
    chance = situation.ball_chances.of(0)[3]
    assert holed > 0.999
    assert simulate(situation).win[0] == pytest.approx(chance + (1 - chance) * missed, abs=0.003)
    from_the_tee = assess(ONE_ROUND, on_the_last(2, "tee"), MODEL).given_next_shot(0, True)
    assert from_the_tee.ball_chances.of(0) == {3: 1}


def test_skill_and_the_holes_difficulty_move_a_ball_but_hardly_a_tap_in():
    def means(*shot):
        found = []
        for skill, others in (3, 4), (0, 4), (0, 6):
            tournament = event([skill] + [0] * 30, rounds=1)
            facts = on_the_last(*shot, tournament=tournament, others=[0] * 30)
            facts.strokes[1:, 0, -1] = others
            found.append(mean(ball(facts, tournament)))
        return np.diff(found)

    assert (means(1, "fairway", 170) > 0.08).all()
    assert (means(3, "green", 0.2) < 0.001).all()


def test_the_latest_stroke_counts_until_a_score_a_later_hole_or_an_exit():
    facts = on_the_last(3, "green", 1, holes_left=3)
    facts.set_shot("p0", 1, 16, 2, "sand", 20)
    assert min(ball(facts)) == 4
    facts.set_shot("p0", 1, 16, 3, None)
    assert min(ball(facts)) == 3

    moved_on, scored, passed = (deepcopy(facts) for _ in range(3))
    moved_on.set_shot("p0", 1, 17, 1, "green", 5)
    assert assess(ONE_ROUND, moved_on, MODEL).balls[0].hole == 17
    scored.strokes[0, 0, 15] = passed.strokes[0, 0, 16] = 4
    for each in scored, passed, replace(facts, exits={"p0": Exit("wd")}):
        with_shots, without = (
            forecast(ONE_ROUND, f, MODEL) for f in (each, replace(each, shots={}))
        )
        assert not with_shots.situation.balls
        assert with_shots.win.tolist() == without.win.tolist()


def playoff(scores, shots, holes=1):
    tournament = replace(ONE_ROUND, playoff_aggregate_holes=holes)
    facts = played(tournament, [0, 0, 3], playoff=scores)
    for player_id, *shot in shots:
        facts.set_shot(player_id, PLAYOFF, *shot)
    return forecast(tournament, facts, MODEL)


def test_sudden_death_sees_both_balls():
    result = playoff({("p1", 1): 4}, [("p0", 1, 2, "green", 3)])
    chances = result.situation.ball_chances.of(0)
    assert result.win[0] == pytest.approx(chances[3] + chances[4] / 2, abs=0.002)
    assert 0.999 < playoff({("p1", 1): 4}, [("p0", 1, 2, "green", 0.2)]).win[0] < 1
    assert playoff({("p1", 1): 4}, [("p0", 1, 4, "green", 0.2)]).win.tolist() == [0, 1, 0]
    assert 0 < playoff({}, [("p0", 1, 9, "sand", 20), ("p1", 1, 2, "green", 9)]).win[0] < 1e-4
    halved = {("p0", 1): 4, ("p1", 1): 4}
    assert playoff(halved, [("p0", 1, 2, "penalty", 9)]).win[0] == pytest.approx(0.5)
    assert playoff(halved, [("p0", 2, 2, "penalty", 9)]).win[0] < 0.1
    gone_on = [("p0", 1, 2, "penalty", 9), ("p0", 2, 2, "green", 0.2), ("p1", 2, 2, "sand", 20)]
    assert playoff({("p1", 1): 4}, gone_on).win[0] > 0.99


def test_an_aggregate_playoff_adds_the_ball_to_the_other_holes():
    def chance(*shots, scores=None):
        return playoff(scores or {}, shots, holes=3).win[0]

    tap_in = chance(("p0", 1, 2, "green", 0.1))
    assert tap_in == pytest.approx(chance(scores={("p0", 1): 3}), abs=0.001)
    finished = {("p1", hole): 4 for hole in (1, 2, 3)}
    assert chance(("p0", 1, 9, "green", 1), scores=finished) > 0  # two aces would tie
    assert chance(("p0", 1, 10, "green", 1), scores=finished) == 0


def test_a_move_is_put_down_to_the_shot():
    before = on_the_last(1, "fairway", 150)
    after = deepcopy(before)
    after.set_shot("p0", 1, 18, 2, "penalty", 10)
    was, now = (Moment(assess(ONE_ROUND, facts, MODEL), facts) for facts in (before, after))
    his, rivals = causes(was, now, (0, 1), lambda s: simulate(s, 1000).win)
    assert his.own_score < -0.4
    assert rivals.others_scores == pytest.approx(-his.own_score, abs=1e-3)
    assert his.others_scores == his.skill == rivals.own_score == 0


@pytest.mark.parametrize(("strokes", "low", "high"), [(2, 0.999, 1), (4, 0.4, 0.6), (6, 0, 0.001)])
def test_a_last_card_with_one_possible_total_wins_ties_or_loses_on_it(strokes, low, high):
    assert low <= forecast(ONE_ROUND, on_the_last(strokes, "holed"), PRESSED, 2000).win[0] <= high
