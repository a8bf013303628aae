from dataclasses import asdict
from itertools import combinations

import numpy as np
import pytest

from sim_core.facts import Exit
from sim_core.live.situation import assess
from sim_core.markets.finish import finishes
from sim_core.markets.matchups import Bet, matchup, matchups
from sim_core.markets.sample import Sample
from sim_core.simulate import kernel
from sim_core.simulate.plan import hole_chances
from sim_core.tournament import CutRule
from tests.sim_core.events import CERTAIN, event, played
from tests.sim_core.markets.cases import CASES, sample_of, simulations, stated


def naive_result(situation, row, result, number):
    """None if he does not start; else lower wins."""
    cards, done = situation.cards, len(result.rounds)
    first, last = (0, situation.field.rounds) if number is None else (number - 1, number)
    holes, score = 18 * len(result.rounds[first:last]), sum(result.rounds[first:last])
    if result.state == kernel.WITHDRAWN and first <= done < last:
        part = cards.played[row, done].sum()
        if holes or part or done < situation.field.last_round[row]:
            holes, score = holes + part, score + cards.score[row, done]
            return -holes, score + situation.field.start[row] * (number is None)
    return (-holes, score + situation.field.start[row] * (number is None)) if holes else None


@pytest.mark.parametrize("case", CASES)
def test_matchups_match_a_naive_twin(case):
    sample = sample_of(case)
    every, rounds = list(simulations(sample)), sample.situation.field.rounds
    for rows in [*combinations(range(4), 2), (3, 0, 2)]:
        for number in (None, 2, rounds):
            wins, shares, stood = np.zeros(len(rows)), np.zeros(len(rows)), 0
            for results in every:
                found = [naive_result(sample.situation, r, results[r], number) for r in rows]
                if None not in found:
                    best = np.array([each == min(found) for each in found])
                    wins += best * (best.sum() == 1)
                    shares += best / best.sum()
                    stood += 1
            priced = matchup(sample, np.array(rows), number)
            assert priced.void == pytest.approx(1 - stood / sample.runs, abs=1e-8)
            assert (priced.outcomes is None) == (stood == 0)
            if stood:
                assert priced.outcomes.win == pytest.approx(wins / stood, abs=1e-8)
                assert priced.outcomes.dead_heat == pytest.approx(shares / stood, abs=1e-8)
                assert priced.outcomes.tie == pytest.approx(1 - wins.sum() / stood, abs=1e-8)
                if sample.runs == 1:
                    assert set(priced.outcomes.win) | {priced.outcomes.tie, priced.void} <= {0, 1}


def test_the_last_hole_is_solved_exactly():
    tournament = event([1.0, -1.0], rounds=1)
    facts = played(tournament, [0, 0])
    facts.strokes[:, 0, -1] = 0
    situation = assess(tournament, facts, CERTAIN)
    first, second = hole_chances(situation, np.arange(2), np.zeros(2, int))[:, -1]
    found = matchup(Sample.draw(situation, 100_000), np.arange(2)).outcomes
    assert found.tie == pytest.approx(first @ second, abs=0.007)
    assert found.win[0] == pytest.approx(first @ (1 - second.cumsum()), abs=0.007)
    assert found.ties_void[0] == pytest.approx(found.win[0] / (1 - found.tie))


def test_settlement():
    sample = stated(
        [-5, None, -9, -3, 1, 5, 6, None],
        [0, None, None, 0, 0, 0, 0, None],
        [0, None, None, None, 0, None, None, None],
        rules={"cut": CutRule(2, 3)},
        exits={"p0": Exit("dq"), "p1": Exit("dns"), "p2": Exit("wd")}
        | {"p3": Exit("dq", 3), "p7": Exit("wd")},
    )

    def wins(*rows, number=None):
        found = matchup(sample, np.array(rows), number)
        return found.outcomes.win.tolist() if found.void == 0 else found.void

    assert wins(4, 1) == wins(4, 7) == 1  # void: one did not start
    assert wins(2, 6) == [0, 1]  # a withdrawal loses, even to a missed cut
    assert wins(2, 6, number=1) == [1, 0]
    assert wins(2, 6, number=2) == wins(4, 5, number=3) == 1
    assert wins(3, 5) == [1, 0]  # disqualified at the weekend, but made the cut
    assert wins(5, 6) == [1, 0]  # both missed it, so 36 holes decide
    assert wins(0, 4) == [0, 1]  # disqualified after his last hole


def test_a_playoff_does_not_count_and_a_wiped_round_is_void():
    sample = stated([-2, -2, 0], rules={"rounds": 2}, status="final", winner_id="p1")
    tied = matchup(sample, np.arange(3)).outcomes
    assert (tied.tie, tied.dead_heat.tolist(), tied.ties_void) == (1, [0.5, 0.5, 0], None)
    assert matchup(sample, np.arange(2), 2).void == 1


def test_it_is_open_until_the_cards_settle_it():
    rounds = [-18, 18, 17, 0], [0, 0, 0, None], [None] * 4
    sample = stated(*rounds, rules={"cut": CutRule(2, 1)})
    # Neither of the last two can make the cut, although it is not yet made.
    assert matchup(sample, np.array([1, 2])).outcomes.win.tolist() == [0, 1]
    assert matchup(sample, np.array([1, 2]), 3).void == 1
    assert matchup(sample, np.array([0, 1]), 1).outcomes.win.tolist() == [1, 0]
    open_one = matchup(sample, np.array([0, 3])).outcomes
    assert 0 < open_one.win[1] < 0.01 < 0.99 < open_one.win[0] < 1
    assert open_one.tie > 0


@pytest.mark.parametrize("case", CASES)
def test_lists_and_handicaps_priced_together_match_a_naive_twin(case):
    sample = sample_of(case)
    every, field = list(simulations(sample)), tuple(range(len(sample.situation.field.status)))
    bets = [
        Bet(rows, number, None, handicaps, all_must_start=rows != field)
        for number in (None, 1, sample.situation.field.rounds)
        for rows, handicaps in [(field, ()), (field, (-2, 0.5)), ((0, 3), (1,)), ((3, 0), (-1.5,))]
    ]
    del bets[0]  # a playoff counts in it
    for bet, priced in zip(bets, matchups(sample, bets), strict=True):
        shares, stood, given = np.zeros(len(bet.rows)), 0, dict(enumerate(bet.handicaps))
        for results in every:
            found = [naive_result(sample.situation, r, results[r], bet.number) for r in bet.rows]
            net = [each and (each[0], each[1] - given.get(n, 0)) for n, each in enumerate(found)]
            if (all if bet.all_must_start else any)(net):
                best = np.array([each == min(filter(None, net)) for each in net])
                shares, stood = shares + best / best.sum(), stood + 1
        assert priced.void == pytest.approx(1 - stood / sample.runs, abs=1e-8)
        if stood:
            assert priced.outcomes.dead_heat == pytest.approx(shares / stood, abs=1e-8)
            assert priced.outcomes.win.sum() + priced.outcomes.tie == pytest.approx(1, abs=1e-6)
            assert sample.runs > 1 or {*priced.outcomes.win, priced.outcomes.tie} <= {0, 1}


@pytest.mark.parametrize("case", CASES)
def test_the_top_of_the_whole_field_is_its_winner(case):
    sample = sample_of(case)
    field = tuple(range(len(sample.situation.field.status)))
    (top,) = matchups(sample, [Bet(field, all_must_start=False)])
    assert top.outcomes.win == pytest.approx(finishes(sample).positions[:, 0], abs=0.025)
    assert top.outcomes.tie < 1e-8


@pytest.mark.parametrize("case", CASES)
def test_simulations_that_stop_after_a_round_price_it_the_same(case):
    sample = sample_of(case)
    for number in range(1, sample.situation.field.rounds):
        bets = [Bet(rows, number) for rows in combinations(range(4), 2)]
        short = Sample.draw(sample.situation, sample.sims, sample.seed, through=number)
        for ours, whole in zip(matchups(short, bets), matchups(sample, bets), strict=True):
            np.testing.assert_equal(asdict(ours), asdict(whole))


@pytest.mark.parametrize("case", CASES)
def test_simulations_of_only_its_own_players_price_it_the_same(case):
    sample = sample_of(case)
    few = Sample.draw(sample.situation, sample.sims, sample.seed, rows=[3, 0, 2], threads=2)
    bets = [Bet((3, 0), *stretch) for stretch in [(), (1,), (2,), (2, 18)]] + [Bet((2, 3, 0))]
    for ours, whole in zip(matchups(few, bets), matchups(sample, bets), strict=True):
        np.testing.assert_equal(asdict(ours), asdict(whole))


def test_a_handicap_settles_a_finished_round_and_a_half_leaves_no_tie():
    done = stated([-2, 0], [None, None])

    def outcomes(handicaps, number=1):
        return matchups(done, [Bet((0, 1), number, None, handicaps)])[0].outcomes

    assert outcomes((0, 1.5)).win.tolist() == outcomes((-1.5,)).win.tolist() == [1, 0]
    assert outcomes((0, 2)).tie == 1
    assert outcomes((0, 2.5)).win.tolist() == [0, 1]
    assert outcomes((0.5,), 2).tie == 0 < outcomes((1,), 2).tie
