from dataclasses import replace

from app.reads.datagolf.pre_tournament import unplayed
from app.tournaments.entry import Entry
from app.tournaments.state import State
from cutline.inputs.definition import Definition
from cutline.inputs.prior_source import PriorSource
from sim_core.facts import Exit
from sim_core.model import Model
from tests.serving import definition


def test_a_tournament_created_with_scores_is_priced_without_them():
    stated, state = Definition(**definition(start_date="2021-04-01")), State("late")
    priors = PriorSource(Model()).resolve(Definition(), stated, None, stated.start_date)
    state.apply(Entry(0.0, stated.changes_to(Definition()), priors))
    inputs = state.inputs()
    inputs.facts.strokes[0, 0] = 4
    exits = {"p1": Exit("wd", 2), "p2": Exit("dns")}
    facts = unplayed(
        replace(inputs, facts=replace(inputs.facts, exits=exits, status="final"))
    ).facts
    assert (facts.strokes.any(), facts.status, list(facts.exits)) == (False, None, ["p2"])
