from collections import Counter

import numpy as np
import pytest

from sim_core.markets.scores import player_scores, round_leaders, winning
from tests.sim_core.markets.cases import CASES, sample_of, simulations, stated


def shares(values, sample):
    return pytest.approx({v: n / sample.runs for v, n in Counter(values).items()}, abs=1e-8)


@pytest.mark.parametrize("case", CASES)
def test_scores_match_a_naive_twin(case):
    sample = sample_of(case)
    every, start = list(simulations(sample)), sample.situation.field.start
    for row in (0, 3):
        own = [results[row] for results in every]
        total = player_scores(sample, row)
        assert total.chances == shares([each.total for each in own if each.finished], sample)
        assert total.unfinished + sum(total.chances.values()) == pytest.approx(1)
        second = [each.rounds[1] for each in own if len(each.rounds) > 1]
        assert player_scores(sample, row, 2).chances == shares(second, sample)

    boards = [sorted(each.total for each in results if each.finished) for results in every]
    margins = [board[1] - board[0] for board in boards if len(board) > 1]
    found = winning(sample)
    assert found.score == shares([board[0] for board in boards if board], sample)
    assert found.margin == shares(margins, sample)
    assert found.playoff == pytest.approx(margins.count(0) / sample.runs, abs=1e-8)

    for number in (1, sample.situation.field.rounds):
        expected = np.zeros((2, len(start)))
        for results in every:
            through = {n: r.rounds[:number] for n, r in enumerate(results)}
            totals = {n: start[n] + sum(s) for n, s in through.items() if len(s) == number}
            leaders = [n for n in totals if totals[n] == min(totals.values())]
            for n in leaders:
                expected[:, n] += np.array([1, 1 / len(leaders)]) / sample.runs
        assert np.array(round_leaders(sample, number)) == pytest.approx(expected, abs=1e-8)


def test_a_finished_round_has_certain_leaders_and_an_open_one_has_none():
    in_full, dead_heat = round_leaders(stated([-3, -3, 0], [None] * 3), 1)
    assert (in_full.tolist(), dead_heat.tolist()) == ([1, 1, 0], [0.5, 0.5, 0])
    in_full, _ = round_leaders(stated([-18, 0, None], [None] * 3), 1)
    assert in_full[1] == 0 < in_full[2] < 0.001 < 0.999 < in_full[0] < 1


def test_a_playoff_is_certain_or_impossible_only_when_the_cards_say_so():
    assert winning(stated([-3, -3, 0], status="final", winner_id="p1")).playoff == 1
    assert winning(stated([-4, -3, 0])).margin == {1: 1}
    assert winning(stated([-4, -3, 0])).playoff == 0
    assert 0.999 < winning(stated([-18, -18, None])).playoff < 1
    far_ahead = winning(stated([-18, -10, None]))
    assert 0 < far_ahead.playoff < 0.001
    assert 0.999 < far_ahead.score[-18] < 1
