from typer.testing import CliRunner

from app.auth.store import keys
from app.cli import cli
from app.platform.database import command_connection
from tests.services import wait_until
from tests.serving import definition, server_thread


def run(*arguments):
    return CliRunner().invoke(cli, ["keys", *arguments])


def test_a_running_server_follows_the_command_line(database_url, monkeypatch):
    monkeypatch.setenv("CUTLINE_DATABASE_URL", database_url)
    with server_thread() as client:
        key = run("create", "Scorer", "--role", "write", "--tournament", "ours").stdout.strip()
        client.headers["Authorization"] = f"Bearer {key}"

        def put(tournament_id):
            return client.put(f"/v1/tournaments/{tournament_id}", json=definition()).status_code

        assert (put("ours"), put("theirs")) == (200, 403)
        key_id, role, *_, scope, name = run("list").stdout.split()
        assert (role, scope, name) == ("write", "ours", "Scorer")
        assert run("revoke", key_id).exit_code == 0
        wait_until(lambda: put("ours") == 401, 5)
    assert "revoked" in run("list").stdout
    with command_connection() as connection:
        assert key[-32:] not in str(connection.execute(keys.select()).all())


def test_mistakes_are_explained():
    assert "No key has that id" in str(run("revoke", "nothing").exception)
    assert "'a,b'" in str(run("create", "Both", "--tournament", "a,b").exception)
