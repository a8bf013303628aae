from dataclasses import replace

import numpy as np
import pytest

from sim_core.markets.pools import ABSENT, NO_PICK, Pool, pool_chances
from sim_core.tournament import CutRule
from tests.sim_core.markets.cases import CASES, sample_of, simulations, stated

PAYOUTS = [60.0, 30, 10]
RULES = [
    {"missed_round": 8},
    {"missed_round": "worst", "ties": "best_golfer"},
    {"missed_round": "eliminated", "ties": "winning_score"},
    {"missed_round": "worst", "each_round": True},
    {"missed_round": "eliminated", "each_round": True},
]


def naive_order(pool, results, start, rounds):
    def score(golfer, number):
        if golfer != ABSENT and number < len(results[golfer].rounds):
            return results[golfer].rounds[number]
        if pool.missed_round == "worst":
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
            for entry, own in enumerate(order):
                if own[0] < np.inf:
                    ahead, tied = sum(other < own for other in order), order.count(own)
                    payout = sum(PAYOUTS[ahead : ahead + tied]) / tied
                    expected[:, entry] += (ahead == 0) / tied, ahead < 3, payout
        found = pool_chances(sample, pool)
        figures = np.array([found.win, found.paid, found.payout])
        assert figures == pytest.approx(expected / sample.runs, abs=1e-8), rules
        if sample.runs == 1:
            assert found.score == [None if score == np.inf else score for score, _ in order]
            assert set(found.paid) <= {0, 1}


def test_the_score_for_missed_rounds():
    sample = stated([-4, -1, 0, 2], [0, 5, None, None], rules={"cut": CutRule(1, 2)})
    pool = Pool(np.array([[0, 2], [1, 0], [2, 3]]), 2, 8, np.array([70.0, 30]))

    def standing(**rules):
        found = pool_chances(sample, replace(pool, **rules))
        return found.score, found.position, found.payout.tolist()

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
