import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.serving import KEY, Api, by_id, card, definition, server_thread

EXAMPLES = Path(__file__).parents[2] / "examples"
SECRET = "whsec_" + "ZXhhbXBs" * 4
RESULT = {"scores": [each for n in range(4) for each in card(f"p{n}", 1, n)]} | {
    "event": {"status": "final"}
}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    where = {"data_dir": tmp_path_factory.mktemp("server"), "database_url": None, "redis_url": None}
    with server_thread(private_reads=True, webhook_secret=SECRET, **where) as client:
        yield client


@pytest.fixture(autouse=True)
def _environment(monkeypatch, _own_settings):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("CUTLINE_READ_KEY", KEY)


@pytest.fixture
def api(client):
    api = Api(client)
    api.put(**definition(rounds=1))
    return api


def url_of(api, scheme="http"):
    return str(api.client.base_url.copy_with(scheme=scheme).join(api.path))


@contextmanager
def running(name, *arguments):
    command = [sys.executable, EXAMPLES / f"{name}.py", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("name", "scheme", "rest"), [("poller", "http", ["0.02"]), ("subscriber", "ws", [])]
)
def test_a_reader_prints_each_forecast_once_and_stops_at_the_end_or_a_refusal(
    api, name, scheme, rest
):
    with running(name, url_of(api, scheme), *rest) as process:
        assert process.stdout.readline().startswith("1: Player ")
        api.post(**RESULT)
        assert (process.wait(20), process.stdout.read()) == (0, "2: Player 0 100.0%\n")
    with running(name, url_of(api, scheme) + "x", *rest) as process:
        assert process.wait(20) == 1
        assert "There is no tournament" in process.stderr.read()


def test_the_sender_needs_the_secret_and_no_key(api, monkeypatch):
    for secret, status in (SECRET, 0), ("whsec_b3RoZXI=", 1):
        monkeypatch.setenv("CUTLINE_WEBHOOK_SECRET", secret)
        with running("signed_sender", url_of(api), "p1", "1", "2", str(3 - status)) as process:
            assert process.wait(20) == status
    assert by_id(api.snapshot(min_seq=2))["p1"]["to_par"] == -1


def test_the_notebook_runs_and_is_saved_without_outputs():
    cells, made = json.loads((EXAMPLES / "forecast.ipynb").read_text())["cells"], {}
    for cell in cells:
        if cell["cell_type"] == "code":
            assert (cell["outputs"], cell["execution_count"]) == ([], None)
            exec("".join(cell["source"]), made)
    assert made["board"]["win"].sum() == pytest.approx(1)
    assert (made["now"].status, made["board"]["round"].max()) == ("live", 2)
    assert made["after"]["win"].item() > made["after"]["win_before"].item()
