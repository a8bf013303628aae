from dataclasses import replace
from datetime import datetime

import numpy as np
import pytest

from app.ingest.replay.sender import play
from cutline.client import Client
from cutline.replay import script
from sim_core.facts import Exit
from sim_core.forecast import forecast
from sim_core.generate import simulated_event
from sim_core.model import Model
from tests.serving import KEY, by_id

START = 1.7e9


@pytest.fixture
def event():
    tournament, facts = simulated_event(Model(), players=24, start=START)
    return tournament, facts, {player.id: player.id for player in tournament.players}


def reports(steps, part):
    return [(step.time, report) for step in steps for report in step.batch.get(part, [])]


def test_nothing_is_sent_before_it_would_be_known(event):
    tournament, facts, names = event
    facts.strokes[0, 1:], facts.exits["p1"] = 0, Exit("wd", 2)
    opening = script.opening(tournament, names, with_skills=False)
    assert {tee["round"] for tee in opening["tee_times"]} == {1, 2}
    assert not any("skill" in player for player in opening["players"])
    steps = script.steps(tournament, facts, START)
    scores = reports(steps, "scores")
    assert len(scores) == np.count_nonzero(facts.strokes)
    assert all(0 <= time - datetime.fromisoformat(s["at"]).timestamp() < 1 for time, s in scores)
    for number in (3, 4):
        (published,) = {step.time for step in steps for t in step.tee_times if t["round"] == number}
        assert all((time < published) == (score["round"] < number) for time, score in scores)
    (left,) = [time for time, status in reports(steps, "statuses") if status["player_id"] == "p1"]
    assert left == np.nanmin(tournament.tee_sheet.time[:, 1])
    assert [step for step in steps if "event" in step.batch] == steps[-1:]


def test_an_event_known_by_totals_and_without_times_plays_to_its_result(event, client):
    tournament, facts, names = event
    tournament = replace(tournament, tee_times=())
    facts.at[:] = np.nan
    whole = facts.strokes[:, 0].all(-1)
    facts.round_strokes[whole, 0], facts.strokes[whole, 0] = facts.strokes[whole, 0].sum(-1), 0
    facts.categories[whole, 0] = 0.5
    with Client(str(client.base_url), KEY) as sender:
        opening = script.opening(tournament, names, with_skills=True)
        sender.put_tournament("totals", {"name": "Totals", **opening})
        steps = script.steps(tournament, facts, START, every=3600)
        *_, seq = play(sender, "totals", steps, speed=1e9)
        players = by_id(sender.predictions("totals", min_seq=seq))
    expected = forecast(tournament, facts, Model()).standings
    assert [players[name]["position"] for name in names] == expected.position
    assert [players[name]["to_par"] for name in names] == expected.to_par
