import json
from dataclasses import asdict

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from app.tournaments.amend import amend
from app.tournaments.entry import Entry
from app.tournaments.receive import receive
from app.tournaments.state import State
from cutline.inputs.batch import Batch, WindBatch
from cutline.inputs.definition import Definition
from cutline.inputs.prior_source import PriorSource
from sim_core.facts import Exit, Wind
from sim_core.model import Model
from tests.serving import definition, score

NOW = 1.8e9


def created():
    """A state, and the log that made it."""
    state = State("t")
    entry, _ = amend(state, Definition(**definition(cut={"size": 2})), PriorSource(Model()), NOW)
    state.apply(entry)
    return state, [entry]


def play(batches):
    state, entries = created()
    for batch in batches:
        entry, _ = receive(state, batch, NOW)
        if entry:
            state.apply(entry)
            entries.append(entry)
    return state, entries


def assert_same_facts(one, other):
    np.testing.assert_equal(asdict(one.inputs().facts), asdict(other.inputs().facts))


@st.composite
def revised_reports(draw):
    """Batches of one report each, in which every correction raises the revision."""
    player, batches = st.sampled_from(["p0", "p1"]), []
    for revision in range(draw(st.integers(1, 25))):
        stamp = {"revision": revision, "at": NOW - revision}
        strokes = st.none() | st.integers(1, 6)
        status = st.sampled_from(["active", "wd", "dq"])
        event = st.sampled_from(
            [
                {"status": "live"},
                {"status": "suspended", "winner_id": "p0"},
                {"official_cut": ["p1"]},
            ]
        )
        hole = st.integers(1, 2)
        options = [
            {"scores": [score(draw(player), 1, draw(hole), draw(strokes), **stamp)]},
            {"playoff": [{"player_id": draw(player), "hole": 1, "strokes": draw(strokes)} | stamp]},
            {"statuses": [{"player_id": draw(player), "status": draw(status)} | stamp]},
            {"event": draw(event) | stamp},
        ]
        batches.append(Batch(**draw(st.sampled_from(options))))
    return batches


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(revised_reports(), st.data())
def test_neither_order_nor_repeats_nor_a_restart_change_the_facts(batches, data):
    in_order, _ = play(batches)
    shuffled, entries = play(data.draw(st.permutations(batches * 2)))
    restarted = State("t")
    for entry in entries:
        restarted.apply(Entry.from_json(entry.to_json()))
    assert_same_facts(shuffled, in_order)
    assert_same_facts(restarted, in_order)
    assert restarted.register == shuffled.register
    assert (restarted.priors, restarted.definition) == (shuffled.priors, shuffled.definition)


def test_a_copy_takes_a_batch_without_touching_the_original():
    state, _ = play([Batch(scores=[score()])])
    earlier, twin = state.inputs(), state.copy()
    twin.apply(receive(twin, Batch(scores=[score(hole=2)]), NOW)[0])
    assert (twin.inputs().facts.strokes.sum(), state.inputs().facts.strokes.sum()) == (8, 4)
    state.apply(receive(state, Batch(scores=[score(hole=2, strokes=5)]), NOW)[0])
    assert earlier.facts.strokes.sum() == 4


def test_an_observation_outranks_a_forecast_until_it_is_retracted():
    seen, expected = {"time": NOW, "mph": 20, "kind": "observed"}, {"time": NOW, "mph": 5}
    batches = [WindBatch(wind=[seen, expected]), WindBatch(wind=[seen | {"mph": None}])]
    assert play(batches[:1])[0].inputs().facts.wind == (Wind(NOW, 20),)
    assert play(batches)[0].inputs().facts.wind == (Wind(NOW, 5),)


def test_strokes_gained_reach_their_categories():
    gained = {"sg_putt": 4, "sg_arg": 3, "sg_app": 2, "sg_ott": 1}
    batch = Batch(strokes_gained=[{"player_id": "p1", "round": 2, "categories": gained}])
    assert play([batch])[0].inputs().facts.categories[1, 1].tolist() == [1, 2, 3, 4]


# As release 0.1 wrote them. Users have these stored: make the code read them, and never edit them.
STORED = [
    {
        "received_at": 100.0,
        "amendment": {
            "name": "Old Open",
            "rounds": 2,
            "cut": {"after_round": 1, "size": 1, "within": None, "second_cut_above": None},
            "courses": [{"id": "north", "holes": [{"par": 4, "yards": 400.0}] * 18}],
            "players": [{"id": "a", "name": "A", "starting_strokes": -1, "skill": None}],
            "tee_times": [{"player_id": "a", "round": 1, "time": "1970-01-01T00:01:00Z"}],
        },
        "priors": {
            "model": {"name": "old"},
            "players": {"a": {"skill": {"mean": 1, "sd": 3, "rounds": 9}, "source": "rating"}},
            "courses": {},
        },
    },
    {
        "received_at": 200.0,
        "webhook_id": "msg_1",
        "claims": [
            ["score", ["a", 1, 2], 5, 0, 150.0],
            ["round_total", ["a", 2], 70, 0, 200.0],
            ["strokes_gained", ["a", 2], [1.0, 2.0, 3.0, 4.0], 0, 200.0],
            ["playoff", ["a", 1], 3, 0, 200.0],
            ["status", ["a"], ["dq", 2], 1, 200.0],
            ["odds", ["a"], 2.5, 0, 200.0],
            ["event", ["status"], "final", 0, 200.0],
            ["event", ["winner_id"], "a", 0, 200.0],
            ["event", ["official_cut"], ["a"], 0, 200.0],
            ["wind", [120.0, None, "forecast"], 12.0, 0, 200.0],
        ],
    },
]


def test_a_log_of_the_first_release_still_folds():
    state = State("t")
    for entry in STORED:
        state.apply(Entry.from_json(json.dumps(entry)))
    inputs = state.inputs()
    tournament, facts = inputs.tournament, inputs.facts
    assert (inputs.priors.model.name, tournament.players[0].skill.rounds) == ("old", 9)
    assert (tournament.cut.size, tournament.tee_times[0].time) == (1, 60)
    assert (facts.strokes[0, 0, 1], facts.at[0, 0, 1], facts.round_strokes[0, 1]) == (5, 150, 70)
    assert (facts.categories[0, 1, 3], facts.playoff) == (4, {("a", 1): 3})
    assert (facts.exits, facts.decimal_odds) == ({"a": Exit("dq", 2)}, {"a": 2.5})
    assert (facts.status, facts.winner_id, facts.official_cut) == ("final", "a", {"a"})
    assert (facts.wind, state.webhook_ids) == ((Wind(120, 12),), {"msg_1"})
