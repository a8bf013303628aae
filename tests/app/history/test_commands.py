import pytest
from sqlalchemy import event
from sqlalchemy.exc import OperationalError
from typer.testing import CliRunner

from app.cli import cli
from app.history import store
from app.history.importing import import_folder
from app.history.store import load_history
from app.history.tables import history_version
from cutline.errors import CutlineError, InvalidError, NotFoundError
from sim_core.history import History
from tests.history_files import assert_same_history, write_folder


@pytest.fixture
def run(engine, database_url):
    def run(*args):
        settings = {"CUTLINE_DATABASE_URL": database_url}
        return CliRunner().invoke(cli, list(map(str, args)), env=settings, catch_exceptions=False)

    return run


def _stored(engine):
    with engine.connect() as connection:
        return load_history(connection)


def test_import_is_repeatable_and_says_what_it_did(run, engine, history, tmp_path):
    folder = write_folder(history, tmp_path / "folder")
    first = run("import", folder)
    assert "Reading cards.csv" in first.stderr
    assert "Events: 4 (4 new, 0 replaced, 0 unchanged)" in first.stdout
    assert "Events: 4 (0 new, 0 replaced, 4 unchanged)" in run("import", folder).stdout
    assert_same_history(_stored(engine), history)

    history.cards.slice(1).with_columns(weather=1).write_csv(folder / "cards.csv")
    third = run("import", folder)
    assert "Columns not used: 'weather'" in third.stderr
    assert "(0 new, 1 replaced, 3 unchanged)" in third.stdout
    assert "now removed: 1." in third.stdout


def test_forget_removes_one_event(run, engine, history, tmp_path):
    run("import", write_folder(history, tmp_path / "folder"))
    run("forget", "e1")
    assert set(_stored(engine).cards["event_id"]) == {"e0", "e2", "e3"}
    with pytest.raises(NotFoundError, match="no event 'e1'"):
        run("forget", "e1")


def test_a_bad_last_file_loads_nothing(run, engine, history, tmp_path):
    folder = write_folder(history, tmp_path / "folder")
    with (folder / "checkpoints.csv").open("a") as file:
        file.write("e0,late,4,never\n")
    with pytest.raises(InvalidError, match=r"checkpoints.csv, row 38"):
        run("import", folder)
    assert_same_history(_stored(engine), History.empty())


def test_a_failure_while_saving_loads_nothing(engine, history, tmp_path, monkeypatch):
    monkeypatch.setattr(store, "_KEYS_PER_STATEMENT", 1)
    inserts = []

    @event.listens_for(engine, "before_cursor_execute")
    def fill_the_disk(_connection, _cursor, statement, *_):
        inserts.append(statement.startswith("INSERT"))
        if sum(inserts) == 3 and inserts[-1]:
            raise OperationalError(statement, None, OSError("disk full"))

    with pytest.raises(CutlineError, match="Nothing was imported: disk full"):
        import_folder(engine, write_folder(history, tmp_path / "folder"), print)
    assert_same_history(_stored(engine), History.empty())
    with engine.connect() as connection:
        assert history_version(connection) == 0
