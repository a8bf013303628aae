import itertools
import json
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from app.forecasts import forecaster
from app.platform import server as process
from app.platform.api_key import api_key
from app.platform.settings import Settings
from app.wiring import create_server
from cutline.errors import CutlineError
from tests.services import wait_until
from tests.serving import (
    CUTLINE,
    Api,
    by_id,
    cutline_process,
    definition,
    events,
    metric,
    ready_client,
    score,
    server_thread,
)


def test_after_sigkill_nothing_acknowledged_is_missing_and_prices_are_the_same(database_url):
    acknowledged = {f"p{n}": 0 for n in range(4)}

    def play(api, player_id):
        with suppress(httpx.TransportError):
            for number, hole in itertools.product(range(1, 5), range(1, 19)):
                api.post(scores=[score(player_id, number, hole, strokes=5)])
                acknowledged[player_id] += 1

    with (
        cutline_process("serve", CUTLINE_DATABASE_URL=database_url) as (server, url),
        ready_client(url, api_key(Settings())) as client,
        ThreadPoolExecutor(4) as pool,
    ):
        quiet, busy = Api(client, "quiet"), Api(client, "busy")
        quiet.put(**definition(cut={"size": 2}))
        quiet.post(scores=[score()])
        before = quiet.get().content
        busy.put(**definition())
        senders = [pool.submit(play, busy, player_id) for player_id in acknowledged]
        wait_until(lambda: min(acknowledged.values()) > 5)
        server.kill()
        assert [sender.result() for sender in senders] == [None] * 4

    restart = {"CUTLINE_DATABASE_URL": database_url, "CUTLINE_THREADS": "3"}
    with cutline_process("serve", **restart) as (_, url), ready_client(url) as client:
        assert Api(client, "quiet").get().content == before
        players = by_id(Api(client, "busy").snapshot())
        for player_id, holes in acknowledged.items():
            assert players[player_id]["to_par"] in (holes, holes + 1)  # one may have been in flight


def test_it_is_not_ready_until_the_simulator_has_run(monkeypatch):
    compiled = threading.Event()
    monkeypatch.setattr(forecaster, "call_simulator", lambda: compiled.wait(30))
    server = create_server(Settings(), "127.0.0.1", 0)
    with server.in_background(), httpx.Client(base_url=server.url, trust_env=False) as client:
        assert [client.get(path).status_code for path in ("/healthz", "/readyz")] == [200, 503]
        compiled.set()
        wait_until(lambda: client.get("/readyz").is_success)


def test_a_port_in_use_is_explained():
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(CutlineError, match=r"Cannot listen on .*in use"),
    ):
        create_server(Settings(), *taken.getsockname())


def test_a_bad_setting_is_one_line_without_its_value(monkeypatch):
    monkeypatch.setenv("CUTLINE_REDIS_URL", "reids://:hunter2@127.0.0.1")
    run = subprocess.run([CUTLINE, "serve"], capture_output=True, text=True, timeout=60)
    assert (run.returncode, run.stderr.count("\n")) == (1, 1)
    assert "CUTLINE_REDIS_URL" in run.stderr
    assert "hunter2" not in run.stderr


def test_help_imports_nothing_heavy():
    code = "import sys, app.cli; print({'numpy', 'fastapi', 'polars'} & set(sys.modules))"
    code += "; import app.wiring; print('polars' in sys.modules)"  # or its settings come too late
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\nFalse\n"


def test_on_sigterm_it_drains_then_sends_readers_away_and_logs_no_key(capfd):
    settings = {"CUTLINE_DRAIN_SECONDS": "1", "CUTLINE_LOG_LEVEL": "DEBUG"}
    with (
        cutline_process("serve", **settings) as (server, url),
        ready_client(url, api_key(Settings())) as client,
        ThreadPoolExecutor() as pool,
    ):
        api = Api(client)
        api.put(**definition())
        with (
            api.subscribe("?key=in-a-query") as subscription,
            client.stream("GET", f"{api.path}/stream?key=in-a-query") as stream,
        ):
            waiting = pool.submit(api.get, min_seq=99)
            server.terminate()
            wait_until(lambda: client.get("/readyz").status_code == 503)
            assert api.post(scores=[score()])["seq"] == 2
            assert list(events(stream))[-1]["seq"] == 2
            with pytest.raises(ConnectionClosed, match=r"4503|1012"):
                list(subscription)
        assert waiting.result().status_code == 503
        server.wait(10)
    assert [json.loads(line)["message"] for line in capfd.readouterr().err.splitlines()] == [
        "Shutting down"
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="TCP_USER_TIMEOUT is Linux's")
def test_a_subscriber_who_takes_no_data_is_dropped(monkeypatch):
    monkeypatch.setitem(process._TCP_OPTIONS, "TCP_USER_TIMEOUT", 500)
    with server_thread() as client, socket.socket() as stalled:
        api = Api(client)
        api.put(**definition(400, rounds=1, sims=1))
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        stalled.connect(("127.0.0.1", client.base_url.port))
        stalled.sendall(f"GET {api.path}/stream HTTP/1.1\r\nHost: a\r\n\r\n".encode())
        for count in (1, 0):
            wait_until(lambda n=count: metric(client, "subscribers", tournament=api.id) == n)
