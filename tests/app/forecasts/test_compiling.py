import os
import time
from pathlib import Path

import pytest

from app.forecasts.compiling import call_plan_kernels, compile_apart
from sim_core.forecast import forecast
from sim_core.generate import simulated_event
from sim_core.simulate.draws import draws
from sim_core.simulate.kernel import play_blocks
from sim_core.simulate.tallies import call_simulator
from tests.sim_core.events import MODEL, after_hours


@pytest.fixture
def note(tmp_path, monkeypatch):
    monkeypatch.setenv("NOTE", str(tmp_path / "note"))
    return tmp_path / "note"


def _note_process():
    Path(os.environ["NOTE"]).write_text(str(os.getpid()))


def _fail_once_the_note_is_read():
    while Path(os.environ["NOTE"]).exists():
        time.sleep(0.01)
    os._exit(1)


def test_another_process_compiles_once_if_the_kernels_can_be_kept(tmp_path, note):
    compile_apart(None, _note_process)[0]()
    assert not note.exists()

    first, second = compile_apart(str(tmp_path), _note_process, _fail_once_the_note_is_read)
    first()  # it does not wait for the second
    assert int(note.read_text()) != os.getpid()
    note.unlink()
    second()
    assert [mark.name.split("-")[1] for mark in tmp_path.iterdir()] == ["_note_process"]

    compile_apart(str(tmp_path), _note_process)[0]()
    assert not note.exists()


def test_forecasts_and_draws_use_the_simulator_that_is_compiled_ahead():
    call_simulator()
    call_plan_kernels()
    tournament, facts = simulated_event(MODEL, players=12)
    for hours in -1, 30, 200:
        result = forecast(tournament, after_hours(facts, hours), MODEL, 100)
        list(draws(result.situation, 100, through=2, rows=[3, 1]))
    assert len(play_blocks.signatures) == 1
