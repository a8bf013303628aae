import numpy as np
import pytest

from sim_core.live.situation import assess
from sim_core.markets.hole_stats import sessions
from sim_core.tournament import TeeTime
from tests.sim_core.events import MODEL, event, played
from tests.sim_core.markets.cases import CASES


def stats(hours, scores, skills=None):
    tees = (TeeTime(f"p{n}", 1, 1e9 + 3600 * h) for n, h in enumerate(hours) if h is not None)
    tournament = event(skills or len(hours), rounds=1, tee_times=tuple(tees))
    facts = played(tournament, scores)
    (session,) = sessions(assess(tournament, facts, MODEL), facts)
    return session


def test_waves_part_at_the_pause_in_the_tee_times():
    session = stats([0, 0.2, 0.4, 5, 5.2, 5.4, 5.6, None], [-1, -1, 0, 1, 1, 0, None, 2])
    assert session.late_from == 1e9 + 5 * 3600
    first_hole = {name: wave.counts[0].tolist() for name, wave in session.waves.items()}
    assert first_hole == {"all": [0, 2, 2, 3, 0], "early": [0, 2, 1, 0, 0], "late": [0, 0, 1, 2, 0]}
    assert session.waves["early"].to_par[0] == pytest.approx(-2 / 3)


def test_one_tee_parts_in_the_middle_and_a_shotgun_start_not_at_all():
    assert stats(np.arange(8) / 4, [None] * 8).late_from == 1e9 + 3600
    shotgun = stats([0] * 4, [0] * 4)
    assert shotgun.late_from is None
    assert np.isnan(shotgun.waves["late"].to_par).all()


def test_expectation_allows_for_who_has_played_and_the_estimate_follows_the_scores():
    session = stats([0, 0, 5, 5], [1, 1, 1, None], skills=[1.8, 1.8, 0, 0])
    early, late = session.waves["early"], session.waves["late"]
    assert late.expected - early.expected == pytest.approx(0.1)
    surprise = session.estimate - session.expected
    assert surprise[0] > surprise[2]  # both are par 4s, and only the first was bogeyed


def test_each_course_has_its_own_holes():
    tournament, facts = CASES["two_courses"]()
    found = [s for s in sessions(assess(tournament, facts, MODEL), facts) if s.round == 1]
    assert [each.waves["all"].counts[0].sum() for each in found] == [3, 3]
    assert [each.waves["all"].to_par[0] for each in found] == pytest.approx([0, 1])
