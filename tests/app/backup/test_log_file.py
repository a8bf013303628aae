import pytest
from typer.testing import CliRunner

from app.cli import cli
from app.forecasts import live
from tests.serving import Api, definition, score, server_thread


def run(*arguments):
    result = CliRunner().invoke(cli, list(map(str, arguments)))
    return str(result.exception or result.stdout)


@pytest.fixture
def saved(api, tmp_path):
    """Exports after two writes and after three."""
    files = []
    api.put(name="Åre\u2028Open")
    for name in ("early", "late"):
        files.append(tmp_path / name)
        files[-1].write_bytes(api.client.get(f"{api.path}/log").content)
        if name == "early":
            api.post(scores=[score()])
    return files


def test_a_restored_log_gives_the_same_bytes(api, saved, database_url, monkeypatch, tmp_path):
    monkeypatch.setenv("CUTLINE_DATABASE_URL", database_url)
    monkeypatch.setattr(live, "SWEEP_SECONDS", 0.05)
    early, late = saved
    on_windows = tmp_path / "resaved"
    on_windows.write_text(late.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    with server_thread() as client:
        assert "2 of them new" in run("restore", early)
        assert Api(client, api.id).snapshot()["seq"] == 2
        assert "1 of them new" in run("restore", on_windows)
        assert "0 of them new" in run("restore", early)
        assert Api(client, api.id).get(min_seq=3).content == api.get().content
    run("export", api.id, tmp_path / "again")
    assert (tmp_path / "again").read_bytes() == late.read_bytes()
    assert "exists" in run("export", api.id, early)


def test_a_damaged_file_or_a_different_log_changes_nothing(api, saved, tmp_path):
    _, late = saved
    text, damaged = late.read_text("utf-8"), tmp_path / "damaged"
    for content, cause in [
        (text.rstrip().rpartition("\n")[0], "should have 3"),
        (text.replace("Player 1", "Player 9"), "has changed"),
        ("{}", "not a file from"),
    ]:
        damaged.write_text(content, "utf-8")
        assert cause in run("restore", damaged)
    assert "no tournament" in run("export", api.id, tmp_path / "none")
    with server_thread() as client:
        Api(client, api.id).put(**definition(5))
        assert "different log" in run("restore", late)
        assert "--id" in run("restore", late, "--id", "a/b")
        assert "3 of them new" in run("restore", late, "--id", "copy")
        assert len(Api(client, api.id).snapshot()["players"]) == 5


def test_pools_and_books_come_back_and_a_different_one_is_left_alone(
    api, database_url, monkeypatch, tmp_path
):
    def pool(name):
        return {"name": name, "entries": [{"id": "e", "name": "E", "players": ["p0", "p1"]}]}

    for name in ("office", "club"):
        api.client.put(f"{api.path}/pools/{name}", json=pool(name)).raise_for_status()
    api.client.put(f"{api.path}/books/north", content="player,win\np0,9/2").raise_for_status()
    content = api.client.get(f"{api.path}/log").content
    bare = api.client.get(f"{api.path}/log?pools=false").content
    assert b"office" not in bare
    assert content.splitlines()[1:] == bare.splitlines()[1:]
    (file := tmp_path / "export").write_bytes(content.replace(b"office", b"offica"))
    monkeypatch.setenv("CUTLINE_DATABASE_URL", database_url)
    assert "has changed" in run("restore", file)
    file.write_bytes(content.replace(b",5.5,", b",6.5,"))
    assert "has changed" in run("restore", file)
    file.write_bytes(content)
    assert "Added the pool 'office'" in run("restore", file)
    run("export", api.id, tmp_path / "again")
    assert (tmp_path / "again").read_bytes() == content
    assert (tmp_path / "again").stat().st_mode & 0o777 == 0o600
    with server_thread() as client:
        there = Api(client, api.id)
        assert there.read("pools/office") == api.read("pools/office")
        assert there.read("value") == api.read("value")
        client.put(f"{api.path}/pools/office", json=pool("Edited")).raise_for_status()
        client.delete(f"{api.path}/pools/club").raise_for_status()
        assert "'office' is different" in run("restore", file)
        assert [each["name"] for each in client.get(f"{api.path}/pools").json()["pools"]] == [
            "club",
            "Edited",
        ]


def test_a_late_retry_undoes_no_correction_after_a_restore(
    api, database_url, monkeypatch, tmp_path
):
    def send(to, webhook_id, strokes):
        body, headers = {"scores": [score(strokes=strokes)]}, {"webhook-id": webhook_id}
        return to.client.post(f"{to.path}/scores", json=body, headers=headers).json()

    for webhook_id, strokes in ("first", 4), ("repeat", 4), ("correction", 5):
        seq = send(api, webhook_id, strokes)["seq"]
    content = api.client.get(f"{api.path}/log").content
    (file := tmp_path / "export").write_bytes(content.replace(b"repeat", b"repeal"))
    monkeypatch.setenv("CUTLINE_DATABASE_URL", database_url)
    assert "has changed" in run("restore", file)
    file.write_bytes(content)
    assert f"{seq} of them new" in run("restore", file)
    assert "0 of them new" in run("restore", file)
    with server_thread() as client:
        reply = send(Api(client, api.id), "repeat", 4)
    assert (reply["seq"], reply["ignored"][0]["standing"]) == (seq, 5)
