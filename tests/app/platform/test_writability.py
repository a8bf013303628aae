"""A database that answers reads and takes no writes."""

import resource

import psutil
import psycopg

from tests.services import wait_until
from tests.serving import (
    KEY,
    Api,
    cutline_process,
    definition,
    metric,
    ready_client,
    score,
    server_thread,
)


def refused(api, cause):
    reply = api.client.post(f"{api.path}/scores", json={"scores": [score()]})
    for each in reply, api.client.get("/readyz"):
        assert (each.status_code, each.json()["detail"]) == (503, cause)
    assert metric(api.client, "database_down") == 1
    assert api.snapshot()["seq"] == api.read("markets/top/2")["seq"] == 1


def recovers_with_no_write(api):
    wait_until(lambda: api.client.get("/readyz").is_success)
    assert metric(api.client, "database_down") == 0
    assert api.post(scores=[score()])["seq"] == 2


def test_a_disk_with_no_room_shows_until_there_is_some(tmp_path):
    with (
        cutline_process("serve", CUTLINE_API_KEY=KEY) as (process, url),
        ready_client(url) as client,
    ):
        (api := Api(client)).put(**definition())
        server = psutil.Process(process.pid)
        limits = server.rlimit(resource.RLIMIT_FSIZE)
        written = (tmp_path / "cutline-data" / "cutline.db-wal").stat().st_size
        server.rlimit(resource.RLIMIT_FSIZE, (written, limits[1]))
        refused(api, "The database's disk is full or failing")
        server.rlimit(resource.RLIMIT_FSIZE, limits)
        recovers_with_no_write(api)


def test_a_read_only_postgres_shows_and_is_logged_once(postgres_url, postgres_server, caplog):
    name = postgres_url.rpartition("/")[2]
    with (
        server_thread(database_url=postgres_url) as client,
        psycopg.connect(f"{postgres_server}/postgres", autocommit=True) as admin,
    ):
        (api := Api(client)).put(**definition())
        admin.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        sessions = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s"
        admin.execute(sessions, [name])
        wait_until(lambda: not metric(client, "database_down"))
        for _ in range(2):
            refused(api, "The database is read-only")
        admin.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")
        recovers_with_no_write(api)
    assert caplog.text.count("takes no writes") == caplog.text.count("takes writes again") == 1
