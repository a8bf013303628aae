import gzip
import os
import resource
import shutil
import sqlite3
import subprocess
import zipfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
import sqlalchemy as sa

from app.backup import restoring, tables
from app.platform.database import command_connection, metadata
from tests.app.backup.test_log_file import run
from tests.serving import (
    CUTLINE,
    KEY,
    Api,
    cutline_process,
    definition,
    ready_client,
    score,
    server_thread,
)

RELEASED = Path(__file__).parents[2] / "releases" / "version_1"
A_WRITE = "INSERT INTO log_entries VALUES ('later', 1, '{}')"


@pytest.fixture
def folder():
    return Path(os.environ["CUTLINE_DATA_DIR"])


@pytest.fixture
def old_copy(tmp_path):
    """A plain copy of a database of the first release. It has rows in nearly every table."""
    file = tmp_path / "copy.db"
    file.write_bytes(gzip.decompress((RELEASED / "sqlite.db.gz").read_bytes()))
    return file


@pytest.fixture
def backup(old_copy, tmp_path):
    """Of the database in the data folder."""
    assert "Restored" in run("restore", old_copy)
    assert "Saved" in run("backup", tmp_path / "backup")
    return tmp_path / "backup"


@pytest.fixture
def _either_database(database_url, monkeypatch):
    monkeypatch.setenv("CUTLINE_DATABASE_URL", database_url)


def contents():
    with command_connection() as connection:
        return {
            name: sorted(map(repr, connection.execute(table.select())))
            for name, table in metadata.tables.items()
            if name != "log_identity"
        }


def execute(statement):
    with command_connection() as connection:
        connection.exec_driver_sql(statement)
        connection.commit()


@contextmanager
def sqlite(file):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        yield connection


def test_every_row_goes_to_postgres_and_back(old_copy, postgres_url, tmp_path, monkeypatch):
    monkeypatch.setenv("CUTLINE_DATABASE_URL", f"sqlite:///{old_copy}")
    run("backup", tmp_path / "old")
    with sqlite(old_copy) as connection:
        assert connection.execute("SELECT * FROM alembic_version").fetchone() == ("0007",)
    expected = contents()
    assert all(expected[name] for name in ("pools", "access_keys", "history_parts", "logs"))
    monkeypatch.setenv("CUTLINE_DATABASE_URL", postgres_url)
    run("restore", tmp_path / "old")
    assert contents() == expected
    run("backup", tmp_path / "new")
    monkeypatch.delenv("CUTLINE_DATABASE_URL")
    run("restore", tmp_path / "new")
    assert contents() == expected


@pytest.mark.usefixtures("_either_database")
def test_a_backup_is_of_one_moment(backup, tmp_path, monkeypatch):
    def after_a_write(*arguments):
        execute(A_WRITE)
        copy(*arguments)

    copy = tables.replace_rows
    with monkeypatch.context() as patch:
        patch.setattr(tables, "replace_rows", after_a_write)
        run("backup", tmp_path / "during")
    assert "writes (1 in later)" in run("restore", tmp_path / "during")


def test_what_was_revoked_since_the_backup_stays_revoked(backup):
    execute("""UPDATE access_keys SET revoked_at = 2e9, tournaments = '["a"]', revision = 1""")
    execute("UPDATE pools SET organiser_digest = 'new', revision = revision + 1")
    assert "Restored" in run("restore", backup, "--replace")
    with command_connection() as connection:
        revoked = connection.exec_driver_sql("SELECT DISTINCT revoked_at FROM access_keys")
        links = connection.exec_driver_sql("SELECT DISTINCT organiser_digest FROM pools")
        assert (revoked.scalar_one(), links.scalar_one()) == (2e9, "new")
        scopes = connection.exec_driver_sql("SELECT DISTINCT tournaments FROM access_keys")
        assert scopes.scalar_one() == '["a"]'


@pytest.mark.usefixtures("_either_database")
def test_newer_data_goes_only_when_asked_and_a_copy_is_kept(backup, folder):
    saved = contents()
    assert "Restored" in run("restore", backup)
    execute("UPDATE access_keys SET id = 'newer' WHERE name = 'reader'")
    execute(A_WRITE)
    newer = contents()
    assert "lacks: keys (1); writes (1 in later)" in run("restore", backup)
    assert contents() == newer
    assert "What it replaced" in run("restore", backup, "--replace")
    assert contents() == saved
    (kept,) = folder.glob("replaced-*")
    run("restore", kept, "--replace")
    assert contents() == newer


@pytest.mark.usefixtures("_either_database")
def test_an_interrupted_restore_changes_nothing(backup, monkeypatch):
    def interrupted(*arguments):
        tables.replace_rows(*arguments)
        raise KeyboardInterrupt

    execute(A_WRITE)
    before = contents()
    monkeypatch.setattr(restoring, "replace_rows", interrupted)
    assert "Restored" not in run("restore", backup, "--replace")
    assert contents() == before


@pytest.mark.usefixtures("_either_database")
def test_servers_must_be_stopped_and_redis_needs_no_flush(redis_url, tmp_path):
    settings = {"CUTLINE_API_KEY": KEY, "CUTLINE_REDIS_URL": redis_url}
    with cutline_process("serve", **settings) as (_, url), ready_client(url) as client:
        api = Api(client)
        api.put(**definition())
        saved = api.snapshot()
        run("backup", tmp_path / "backup")
        api.post(scores=[score(strokes=1)])
        assert "in use" in run("restore", tmp_path / "backup", "--replace")
        assert api.snapshot()["seq"] == 2
    assert "Restored" in run("restore", tmp_path / "backup", "--replace")
    with server_thread(redis_url=redis_url) as client:
        api = Api(client, api.id)
        assert api.snapshot() == saved
        api.post(scores=[score(strokes=9)])
        assert api.snapshot()["players"][-1]["id"] == "p0"


def test_a_database_that_was_only_served_has_nothing_to_lose(old_copy):
    with server_thread():
        pass
    assert "Restored" in run("restore", old_copy)


def test_after_a_crash_the_wal_is_read_and_then_gone(backup, folder, tmp_path, monkeypatch):
    saved = contents()
    with sqlite(folder / "cutline.db") as connection:
        connection.execute(A_WRITE)
        crashed = shutil.copytree(folder, tmp_path / "crashed")
    run("restore", backup, "--replace")
    run("restore", crashed / "cutline.db")
    assert contents() != saved
    monkeypatch.setenv("CUTLINE_DATA_DIR", str(crashed))
    assert "writes (1 in later)" in run("restore", backup)
    run("restore", backup, "--replace")
    assert contents() == saved


@pytest.mark.parametrize("start", [0, 8192])
def test_a_damaged_database_is_set_aside(backup, folder, start):
    saved, database = contents(), folder / "cutline.db"
    damaged = database.read_bytes()[:start].ljust(database.stat().st_size, b"x")
    database.write_bytes(damaged)
    assert "is damaged" in run("restore", backup)
    assert "Restored" in run("restore", backup, "--replace")
    assert contents() == saved
    assert [file.read_bytes() for file in folder.glob("damaged-*/cutline.db")] == [damaged]


def test_a_bad_file_changes_nothing(backup, old_copy, folder, tmp_path):
    before, whole, plain = contents(), backup.read_bytes(), old_copy.read_bytes()
    with sqlite(old_copy) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with sqlite(tmp_path / "other.db") as connection:
        connection.execute("CREATE TABLE other (id)")
    with zipfile.ZipFile(tmp_path / "other.zip", "w") as archive:
        archive.writestr("events.csv", "")
    for content, cause in [
        (whole[:-100], "damaged"),
        (whole[:5000] + bytes([whole[5000] ^ 1]) + whole[5001:], "damaged"),
        (plain[: len(plain) // 2], "malformed"),
        (old_copy.read_bytes(), "newer Cutline"),
        ((tmp_path / "other.db").read_bytes(), "not a backup"),
        ((tmp_path / "other.zip").read_bytes(), "not a backup"),
    ]:
        (tmp_path / "bad").write_bytes(content)
        assert cause in run("restore", tmp_path / "bad", "--replace")
    assert contents() == before
    assert [file.name for file in folder.iterdir()] == ["cutline.db"]


def test_the_key_comes_back_but_never_over_another(backup, folder, tmp_path):
    key, file = folder / "api-key", tmp_path / "with-key"
    key.write_text("first")
    run("backup", file)
    shutil.rmtree(folder)
    assert "nothing to back up" in run("backup", tmp_path / "empty")
    run("restore", file)
    assert key.read_text() == "first"
    assert {each.stat().st_mode & 0o777 for each in (key, file)} == {0o600}
    key.write_text("second")
    assert "is unchanged" in run("restore", file)
    assert [each.read_text() for each in sorted(folder.glob("api-key*"))] == ["second", "first"]


@pytest.mark.parametrize("command", [["backup"], ["export", "live"]])
def test_a_full_disk_leaves_no_file_and_an_earlier_one_is_kept(
    backup, postgres_url, command, tmp_path, monkeypatch
):
    monkeypatch.setenv("CUTLINE_DATABASE_URL", postgres_url)  # which the limit does not reach
    run("restore", backup)
    (out := tmp_path / "out").mkdir()
    done = subprocess.run(
        [CUTLINE, *command, out / "file"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
    )
    assert done.stderr.startswith("Error: Cannot")
    assert list(out.iterdir()) == []
    before = backup.read_bytes()
    assert "exists" in run(*command, backup)
    assert backup.read_bytes() == before


def test_postgres_numbers_new_rows_after_those_restored(postgres_url, tmp_path, monkeypatch):
    monkeypatch.setenv("CUTLINE_DATABASE_URL", postgres_url)
    notes = sa.Table("notes", sa.MetaData(), sa.Column("id", sa.Integer, primary_key=True))
    with tables.sqlite_file(tmp_path / "source") as source, command_connection() as target:
        for connection in source, target:
            notes.create(connection)
        source.execute(notes.insert().values(id=7))
        tables.replace_rows(tables.tables_of(source), source, target)
        assert target.scalar(notes.insert().returning(notes.c.id)) == 8
