import numpy as np
import pytest

from sim_core.facts import Exit
from sim_core.forecast import forecast
from sim_core.published.finish import settle
from sim_core.rules.cards import read_cards
from sim_core.rules.field import read_field
from sim_core.tournament import CutRule
from tests.sim_core.events import MODEL, event, played


@pytest.mark.parametrize("known", range(5))
@pytest.mark.parametrize(
    "cut", [None, CutRule(2, 15), CutRule(2, 3, 9), CutRule(2, 12, None, 12), CutRule(3, 40)]
)
def test_given_the_real_scores_it_settles_as_the_rules_do(cut, known):
    tournament = event(30, cut=cut)
    scores = np.random.default_rng(3).integers(-2, 3, (4, 30))
    scores[:, 0] = -4  # no playoff
    exits = {"p1": Exit("wd", 2)}

    def after(rounds):
        """Whoever is out goes home."""
        facts = played(tournament, exits=exits)
        for number in range(rounds):
            field = read_field(tournament, facts, read_cards(tournament, facts))
            rows = field.last_round > number
            facts.strokes[rows, number] = played(tournament, scores[number].tolist()).strokes[
                rows, 0
            ]
        return facts

    end, so_far = forecast(tournament, after(4), MODEL, 1), after(known)
    field = read_field(tournament, so_far, read_cards(tournament, so_far))

    markets, lines = settle(field, np.repeat(scores[..., None], 2, -1).astype(np.int16))
    assert markets == pytest.approx(np.array([end.win, *end.top.values(), end.make_cut]))
    assert lines == (end.cut_line if cut and known < cut.after_round else {})


def test_tied_leaders_share_the_win():
    tournament = event(3, rounds=1)
    facts = played(tournament)
    field = read_field(tournament, facts, read_cards(tournament, facts))
    scores = np.array([[[0, 0], [0, 1], [1, 1]]], np.int16)
    assert settle(field, scores).markets[0] == pytest.approx([0.75, 0.25, 0])
