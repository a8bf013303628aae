import math
from dataclasses import replace

import numpy as np
import pytest

from sim_core.markets import playoffs, pool_money, pool_strokes
from sim_core.markets.finish import prize_money
from sim_core.markets.pool_entries import ELIMINATED, SCORE_STEP, Scorer
from sim_core.markets.pool_rules import ABSENT, NO_PICK, OUT, Pool, Purse
from sim_core.markets.pools import pool_chances
from sim_core.markets.ranking import UNPLACED
from sim_core.simulate.kernel import CUT
from sim_core.tournament import CutRule
from tests.sim_core.markets.cases import CASES, sample_of, simulations, stated

PAYOUTS = [60.0, 30, 10]
RULES = [
    {"missed_round": 8},
    {"missed_round": "worst", "ties": "best_golfer"},
    {"missed_round": "eliminated", "ties": "winning_score"},
    {"missed_round": "worst", "each_round": True},
    {"missed_round": "eliminated", "each_round": True},
    {"missed_round": "average"},
    {"missed_round": "average", "each_round": True, "ties": "best_golfer"},
]
PURSE = Purse(np.array([900.0, 540, 300, 180, 120]), missed_cut=60)


def naive_order(pool, results, start, rounds):
    def score(golfer, number):
        if golfer != ABSENT and number < len(results[golfer].rounds):
            return results[golfer].rounds[number]
        if pool.missed_round == "average" and golfer != ABSENT and results[golfer].rounds:
            return math.floor(sum(results[golfer].rounds) / len(results[golfer].rounds) + 0.5)
        if pool.missed_round in ("worst", "average"):
            return max((r.rounds[number] for r in results if number < len(r.rounds)), default=0)
        return np.inf if pool.missed_round == "eliminated" else pool.missed_round

    cards = {g: [score(g, n) for n in range(rounds)] for g in [*range(len(results)), ABSENT]}
    winning = min((each.total for each in results if each.finished), default=np.inf)
    for picks, guess in zip(pool.picks.tolist(), pool.guesses, strict=True):
        picks = [golfer for golfer in picks if golfer != NO_PICK]
        totals = [sum(cards[g]) + (start[g] if g != ABSENT else 0) for g in picks]
        parts = zip(*(cards[g] for g in picks), strict=True) if pool.each_round else [totals]
        breaks = {"share": 0, "best_golfer": min(totals), "winning_score": abs(guess - winning)}
        yield sum(sum(sorted(part)[: pool.count]) for part in parts), breaks[pool.ties]


def naive_figures(order, payouts=PAYOUTS):
    """Each entry's share of first place, whether it is paid, and its payout."""
    figures = np.zeros((3, len(order)))
    for entry, own in enumerate(order):
        if own[0] < np.inf:
            ahead, tied = sum(other < own for other in order), order.count(own)
            payout = sum(payouts[ahead : ahead + tied]) / tied
            figures[:, entry] = (ahead == 0) / tied, ahead < len(payouts), payout
    return figures


def naive_prizes(results, winner, absent):
    ranks = [(row != winner, each.state, each.total) for row, each in enumerate(results)]
    table = [*PURSE.prizes, *[PURSE.missed_cut] * len(results)]
    for row, own in enumerate(ranks):
        ahead, tied = sum(other < own for other in ranks), ranks.count(own)
        prize = sum(table[ahead : ahead + tied]) / tied
        yield 0 if absent[row] else prize if results[row].state < CUT else PURSE.missed_cut


@pytest.mark.parametrize("case", CASES)
def test_pools_match_a_naive_twin(case):
    sample, rng = sample_of(case), np.random.default_rng(0)
    field, every = sample.situation.field, list(simulations(sample))
    picks = np.array([rng.permutation(len(field.start))[:4] for _ in range(7)])
    picks[0, 0], picks[1, 3] = ABSENT, NO_PICK
    for rules in RULES:
        pool = Pool(picks, 2, payouts=np.array(PAYOUTS), guesses=rng.integers(-12, 0, 7), **rules)
        expected = np.zeros((3, len(picks)))
        for results in every:
            order = list(naive_order(pool, results, field.start, field.rounds))
            expected += naive_figures(order)
        found = pool_chances(sample, pool)
        figures = np.array([found.win, found.paid, found.payout])
        assert figures == pytest.approx(expected / sample.runs, abs=1e-8), rules
        if sample.runs == 1:
            assert found.standing.score == [
                None if score == np.inf else score for score, _ in order
            ]
            assert set(found.paid) <= {0, 1}


def test_the_score_for_missed_rounds():
    sample = stated([-4, -1, 0, 2], [0, 5, None, None], rules={"cut": CutRule(1, 2)})
    pool = Pool(np.array([[0, 2], [1, 0], [2, 3]]), 2, 8, np.array([70.0, 30]))

    def standing(**rules):
        found = pool_chances(sample, replace(pool, **rules))
        return found.standing.score, found.standing.position, found.payout.tolist()

    assert standing() == ([4, 0, 18], [2, 1, 3], [30, 70, 0])
    assert standing(missed_round=4) == ([0, 0, 10], [1, 1, 3], [50, 50, 0])
    assert standing(missed_round="worst") == ([1, 0, 12], [2, 1, 3], [30, 70, 0])
    assert standing(missed_round="eliminated") == ([None, 0, None], [None, 1, None], [0, 70, 0])


def test_an_entry_is_settled_only_when_its_golfers_cannot_change_that():
    sample = stated([-18, 0, 18, 0], [-18, 0, None, None], rules={"cut": CutRule(1, 3)})
    found = pool_chances(sample, Pool(np.arange(4)[:, None], 1, "eliminated", np.ones(2)))
    assert found.win[1] == found.win[2] == found.paid[2] == 0
    assert 0 < found.win[3] < 0.001 < 0.999 < found.win[0] < 1
    assert found.paid[0] == 1


@pytest.mark.parametrize("case", CASES)
def test_pools_by_money_match_a_naive_twin(case):
    sample, rng = sample_of(case), np.random.default_rng(0)
    situation, played_off = sample.situation, playoffs.with_playoffs(sample)
    picks = np.array([rng.permutation(len(situation.field.start))[:3] for _ in range(7)])
    picks[0, 0], picks[1, 2] = ABSENT, NO_PICK
    pool = Pool(picks, 2, "worst", np.array(PAYOUTS), ties="best_golfer", purse=PURSE)
    found, expected = pool_chances(sample, pool), np.zeros((3, len(picks)))
    money = -found.runs.golfers[0, :-2].T * pool_money.unit(PURSE)
    absent = [status == "dns" for status in situation.field.status]
    for results, drawn in zip(simulations(played_off), money, strict=True):
        winner = drawn.argmax()  # who wins a playoff is checked by the next test
        assert results[winner][1:][::-1] == min((each.state, each.total) for each in results)
        prizes = [*naive_prizes(results, winner, absent), 0, -np.inf]
        assert drawn == pytest.approx(prizes[:-2], abs=1e-3)
        best = [sorted(-round(prizes[golfer], 4) for golfer in own) for own in picks]
        expected += naive_figures([(round(sum(own[:2]), 4), own[0]) for own in best])
    figures = np.array([found.win, found.paid, found.payout])
    assert figures == pytest.approx(expected / played_off.runs, abs=1e-8)
    assert found.decided == (case in ("final", "playoff_won", "shortened"))


@pytest.mark.parametrize("case", ["playoff", "playoff_under_way"])
def test_a_playoff_is_won_as_often_as_the_prize_money_market_says(case):
    sample, purse = sample_of(case), Purse(np.ones(1))
    found = pool_chances(sample, Pool(np.arange(6)[:, None], 1, 0, np.ones(1), purse=purse))
    assert found.win == pytest.approx(prize_money(sample, purse.prizes)[0], abs=0.01)


def test_the_usual_shares_pay_out_the_purse_to_65_places():
    assert pool_money.USUAL_SHARES[:65].sum() == pytest.approx(1)
    assert (np.diff(pool_money.USUAL_SHARES) < 0).all()


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("rule", ["worst", "average"])
def test_no_simulated_score_lies_outside_a_golfers_extremes(case, rule):
    sample = sample_of(case)
    pool = Pool(sample.rows[:, None], 1, rule, np.ones(1), True)
    bounds, seen = pool_strokes.extremes(pool, sample), pool_chances(sample, pool).runs.golfers
    assert ((bounds[..., :1] <= seen) & (seen <= bounds[..., 1:])).all()


@pytest.mark.parametrize("count", [1, 2, 3, 5])
def test_a_shortlist_has_everyone_who_is_paid(count):
    rng = np.random.default_rng(count)
    golfers = rng.choice([-2, -1, 0, 1, 2, OUT, OUT], (1, 40, 50))
    picks = np.array([rng.permutation(40)[:5] for _ in range(100)])
    scorer = Scorer(Pool(picks, count, 8, np.ones(3), ties="best_golfer"), golfers, np.zeros(50))
    counted = np.sort(golfers[0, picks], 1)[:, :count].T
    keys, found = scorer.keys(), scorer.leading(3)
    alive = counted.max(1) < OUT
    assert ((keys < ELIMINATED) == alive).all()
    assert (keys // SCORE_STEP == counted.sum(1))[alive].all()
    assert (found.lowest == np.sort(keys)[:, :4]).all()
    for sim, (entries, order) in enumerate(zip(found.entries, found.order, strict=True)):
        paid = alive[sim] & (keys[sim] <= found.lowest[sim, 2])
        assert entries[order < UNPLACED].tolist() == np.flatnonzero(paid).tolist()


@pytest.mark.parametrize("places", [1, 7, 200])
def test_many_entries_with_many_ties_are_ranked_as_a_sort_ranks_them(places):
    sample, rng = sample_of("final"), np.random.default_rng(1)
    picks = np.array([rng.permutation(14)[:3] for _ in range(500)])
    found = pool_chances(sample, Pool(picks, 2, 8, np.arange(places, 0.0, -1)))
    expected = naive_figures([(score,) for score in found.standing.score], range(places, 0, -1))
    assert np.array([found.win, found.paid, found.payout]) == pytest.approx(expected)
