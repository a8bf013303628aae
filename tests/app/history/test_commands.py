import asyncio
import subprocess
import sys
from dataclasses import replace

import polars as pl
import pytest
from sqlalchemy import event
from sqlalchemy.exc import OperationalError
from typer.testing import CliRunner

from app.cli import cli
from app.history import store
from app.history.importing import import_folder
from app.history.ratings.service import RatingsService
from app.history.store import load_history
from app.history.tables import history_version
from app.platform.database import open_database
from app.platform.settings import load_settings
from cutline.errors import ConflictError, CutlineError, InvalidError, NotFoundError
from cutline.history import batching
from cutline.history.folder import read_folder
from sim_core.history import History
from sim_core.model import Model
from tests import sources
from tests.history_files import assert_same_history, write_folder
from tests.logs import Logs
from tests.served_history import opening, whole_event
from tests.serving import CUTLINE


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
    with pytest.raises(ConflictError, match="e0 would lose 1 card"):
        run("import", folder)
    assert_same_history(_stored(engine), history)
    third = run("import", folder, "--replace")
    assert "Columns not used: 'weather'" in third.stderr
    assert "(0 new, 1 replaced, 3 unchanged)" in third.stdout
    assert "now removed: 1." in third.stdout


def test_forget_removes_one_event(run, engine, history, tmp_path):
    run("import", write_folder(history, tmp_path / "folder"))
    run("forget", "e1")
    assert set(_stored(engine).cards["event_id"]) == {"e0", "e2", "e3"}
    with pytest.raises(NotFoundError, match="no event 'e1'"):
        run("forget", "e1")


def _play(engine, history, **event_ids):
    """Log each event to its end, under a tournament's id. No server saves it in the history."""

    async def play():
        logs = Logs(engine)
        for tournament_id, event_id in event_ids.items():
            await logs.put(tournament_id, 2e9, **opening(history, event_id))
            await logs.post(tournament_id, 2e9, **whole_event(history, event_id))

    asyncio.run(play())


def _counted_by_a_new_server(engine, written_to):
    async def serve():
        logs = Logs(engine)
        await logs.post(written_to, 2e9, odds=[{"player_id": "p1", "decimal_odds": 987}])
        service = RatingsService(engine, logs.store, Model(), logs.budget, logs.priority)
        await service.table()
        await service.close()

    asyncio.run(serve())
    return set(_stored(engine).events["event_id"])


@pytest.mark.parametrize("named", ["e1", "again"])
def test_a_forgotten_event_never_counts_again_under_any_id(run, engine, history, tmp_path, named):
    import_folder(engine, write_folder(history, tmp_path / "folder"), print)
    _play(engine, history, e1="e1", again="e1", other="e2")
    removed = {word for word in run("forget", named).stdout.split() if word == "e1" or "/" in word}
    assert removed == {"e1", "tournaments/e1", "tournaments/again"}
    assert _counted_by_a_new_server(engine, written_to="again") == {"e0", "e2", "e3"}


def test_forget_keeps_another_event_of_the_same_id(run, engine, history, tmp_path):
    import_folder(engine, write_folder(history.event("e1"), tmp_path / "folder"), print)
    _play(engine, history, e1="e3")
    assert "Kept tournaments/e1" in run("forget", "e1").stdout
    assert _stored(engine).events["event_id"].to_list() == ["tournaments/e1"]


def test_a_replaced_event_keeps_none_of_its_tables(engine, history, tmp_path):
    import_folder(engine, write_folder(history.event("e1"), tmp_path / "old"), print)
    new = history.event("e1")
    new = replace(new, cards=new.cards.select("event_id", "player_id", "round", total=pl.lit(75)))
    folder = write_folder(new, tmp_path / "new", ["events", "cards"])
    import_folder(engine, folder, print, replace=True)
    assert_same_history(_stored(engine), read_folder(folder))


def test_an_import_cannot_undo_one_that_overtakes_it(engine, history, tmp_path):
    whole = history.event("e1")
    first_round = replace(whole, cards=whole.cards.filter(round=1))
    others = [write_folder(whole, tmp_path / "whole")]

    def overtake(step):
        if step == "Saving" and others:
            import_folder(engine, others.pop(), print)

    with pytest.raises(ConflictError, match=r"e1 would lose \d+ cards \(round 2, 3, 4\)"):
        import_folder(engine, write_folder(first_round, tmp_path / "part"), overtake)
    assert_same_history(_stored(engine), whole)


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


def test_an_import_says_whom_it_linked_and_an_alias_file_settles_the_rest(run, engine, tmp_path):
    espn = sources.event("1", sources.numbered("", ["Matt Moorland", "Ivo Fen"]))
    club = sources.event("1", sources.numbered("", ["Ivo Fen Jr", "Matthew Moorland"]), week=1)
    run("import", write_folder(espn, tmp_path / "espn"))
    said = run("import", write_folder(club, tmp_path / "club"), "--source", "club").stdout
    assert "Players linked across sources: 1." in said
    assert "Ivo Fen Jr (club-1) and Ivo Fen (2)" in said
    assert "a row such as club-1,2" in said

    (file := tmp_path / "aliases.csv").write_text(run("links").stdout)
    with pytest.raises(InvalidError, match="row 2: basis is 'unsure'"):
        run("aliases", file)
    file.write_text("player_id,same_as\n1,2\n")
    with pytest.raises(InvalidError, match="played in one event"):
        run("aliases", file)
    file.write_text("player_id,same_as\nclub-1,2\nclub-2,nobody\n")
    assert run("aliases", file).stdout == "Aliases: 2 same_as\n"
    assert run("links").stdout.splitlines()[1:] == ["club-1,Ivo Fen Jr,2,Ivo Fen,alias"]
    assert set(_stored(engine).cards["player_id"]) == {"1", "2", "club-2"}


def test_only_an_import_of_the_whole_history_lists_ratings(run, history, tmp_path):
    assert run("ratings").stdout.startswith("Rated 0 players")
    first = run(
        "import",
        write_folder(history.before(history.events["start_date"].max()), tmp_path / "most"),
    ).stdout
    assert "Rated " in first
    added = run("import", write_folder(history.event("e3"), tmp_path / "one")).stdout
    assert "Rated " not in added
    assert "`cutline ratings` lists" in added
    whole = run("import", write_folder(history, tmp_path / "all")).stdout
    assert whole.splitlines()[1:] == run("ratings").stdout.splitlines() != first.splitlines()[1:]


def test_one_player_is_not_plural(run, tmp_path):
    alone = sources.event("1", sources.numbered("", ["Ivo Fen"]))
    assert "Rated 1 player as of" in run("import", write_folder(alone, tmp_path / "one")).stdout


def test_adding_an_event_loads_nothing_that_only_rating_needs(history, tmp_path, monkeypatch):
    monkeypatch.setenv("CUTLINE_DATA_DIR", str(tmp_path))
    engine = open_database(load_settings())
    import_folder(engine, write_folder(history, tmp_path / "all"), print)
    engine.dispose()
    one = write_folder(history.event("e3"), tmp_path / "one")
    command = [sys.executable, "-X", "importtime", CUTLINE, "import", one]
    loaded = set(subprocess.run(command, capture_output=True, text=True, check=True).stderr.split())
    assert loaded & {"polars", "numba", "scipy"} == {"polars"}


def test_a_folder_is_merged_and_checked_alike_in_batches(engine, history, tmp_path, monkeypatch):
    monkeypatch.setattr(batching, "ROWS_AT_ONCE", 1)
    import_folder(engine, write_folder(history, tmp_path / "all"), print)
    ranks = history.rankings.gather_every(2)
    some = ["events", "cards", "rankings"]
    import_folder(
        engine, write_folder(replace(history, rankings=ranks), tmp_path / "a", some), print
    )
    assert_same_history(_stored(engine), history)
    short = replace(history, cards=history.cards.filter(pl.col("round") < 4))
    with pytest.raises(ConflictError, match=r"(?s)e0 would lose.*e1 would.*e2 would.*e3 would"):
        import_folder(engine, write_folder(short, tmp_path / "b", some), print)


def test_an_id_that_only_another_days_ranking_has_is_taken(engine, history, tmp_path):
    ranked = history.rankings.head(1).with_columns(
        player_id=pl.lit("far"), player_name=pl.lit("Ivo Fen")
    )
    import_folder(engine, write_folder(replace(history, rankings=ranked), tmp_path / "a"), print)
    other = sources.event("9", {"far": "Matt Moorland"})
    with pytest.raises(ConflictError, match="far is Ivo Fen in the history"):
        import_folder(engine, write_folder(other, tmp_path / "b"), print)
