"""Past events: they replay to their real results, and a checkpoint hides what came next."""

from dataclasses import replace

import numpy as np
import pytest

from cutline.history.folder import read_folder
from sim_core.facts import Exit
from sim_core.forecast import forecast
from sim_core.past.checkpoints import Checkpoint, known_at, usual_checkpoints
from sim_core.past.event import past_event, replayable
from sim_core.tournament import Course, CutRule, TeeTime
from tests.made_up_history import made_up_history
from tests.sim_core.events import COURSE, MODEL, PARS, event, played


def wrong_results(history):
    wrong = []
    for event_id in history.events["event_id"]:
        tournament, facts = past_event(history, event_id, MODEL.newcomer)
        result = forecast(tournament, facts, MODEL)
        entries = history.entries.filter(event_id=event_id)
        for player_id, status, position in entries.select("player_id", "status", "position").rows():
            row = tournament.player_index[player_id]
            ours = result.standings.player_status[row], result.standings.position[row]
            settled = result.win[row] == (position == 1)
            settled &= status == "wd" or result.make_cut[row] == (status != "cut")
            if ours != ({"finished": "active"}.get(status, status), position) or not settled:
                wrong.append((event_id, player_id, status, position, ours))
    return wrong


def test_made_up_events_replay_to_their_results():
    assert wrong_results(made_up_history()) == []


def test_every_real_event_replays_to_its_cut_and_positions(pga_folder):
    history = read_folder(pga_folder)
    assert len(replayable(history)) == 280
    assert wrong_results(history) == []


def test_an_event_without_pars_cannot_be_replayed():
    history = made_up_history(events=3)
    first, *others = replayable(history)
    history = replace(history, holes=history.holes.remove(event_id=first, hole=7))
    assert replayable(history) == others
    with pytest.raises(ValueError, match="18 pars"):
        past_event(history, first, MODEL.newcomer)


def timed_event():
    """p1 walks off in round 2, and p2 does not come back for it."""
    tees = tuple(
        TeeTime(
            f"p{row}",
            number,
            86400.0 * number + 600 * row,
            1,
            ("north", "south")[(row + number) % 2],
        )
        for row in range(4)
        for number in (1, 2, 3)
        if number < {1: 3, 2: 2}.get(row, 4)
    )
    tournament = event(
        4, rounds=3, cut=CutRule(2, 2), courses=(COURSE, Course("south", PARS)), tee_times=tees
    )
    facts = played(
        tournament, [0] * 4, [0, 0, None, 0], [0, None, None, 1], status="final", winner_id="p0"
    )
    facts.strokes[1, 1, 3:] = 0
    facts.at = np.where(
        facts.strokes, tournament.tee_sheet.time[..., None] + 900 * np.arange(1, 19), np.nan
    )
    facts.exits = {"p1": Exit("wd", 2), "p2": Exit("wd", 2)}
    facts.categories[:] = 0.5
    return tournament, facts


def test_a_withdrawal_is_known_only_when_the_data_could_tell():
    tournament, whole = timed_event()
    known = {
        moment.name: set(known_at(tournament, whole, moment)[1].exits)
        for moment in usual_checkpoints(tournament, whole)
    }
    assert known["pre"] == known["r1_end"] == set()
    assert known["r2_half"] == {"p2"}
    assert known["r2_end"] == known["r3_late"] == {"p1", "p2"}


def test_a_checkpoint_hides_later_holes_sheets_and_results():
    tournament, whole = timed_event()
    then, facts = known_at(tournament, whole, Checkpoint("r2", 2, 2 * 86400 + 1800))
    assert (facts.strokes > 0).sum(-1).tolist() == [[18, 2, 0], [18, 1, 0], [18, 0, 0], [18, 0, 0]]
    assert np.isfinite(facts.categories[0, :, 0]).tolist() == [True, False, False]
    assert (facts.status, facts.winner_id) == (None, None)
    assert np.isnan(then.tee_sheet.time[:, 2]).all()
    # The missing card gets the course that he has not played, as everyone else's has.
    assert then.tee_sheet.course[:, :2].sum(1).tolist() == [1, 1, 1, 1]
