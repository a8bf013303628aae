"""What one server holds: subscribers, polls and posts.

The clients share the machine, so each figure is also given in the server's own CPU time.
"""

import asyncio
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import islice

import httpx
import psutil
import uvloop

from benchmarks import wire
from benchmarks.bench import Server, cpu_seconds, megabytes, report, shared_server
from benchmarks.events import FRIDAY, Play
from tests.services import free_port, wait_until

UPDATES, CONNECTIONS = 9, 32
POLL_SECONDS, POLL_TURNS = 1, 3
SUBSCRIPTIONS = [
    (2000, ""),
    (2000, "compact=true"),
    (2000, "compact=true&decimals=4"),
    (10_000, ""),
]
BARE = """
import sys, fastapi, uvicorn
app, body = fastapi.FastAPI(), open(sys.argv[2], "rb").read()
@app.get("/whole")
async def whole():
    return fastapi.Response(body, media_type="application/json")
@app.get("/unchanged")
async def unchanged():
    return fastapi.Response(status_code=304)
uvicorn.run(app, port=int(sys.argv[1]), log_level="warning")
"""


def subscribers(bench):
    """One score to the last of many subscribers, on Friday afternoon."""
    yardstick_seconds = 10_000 / bench.yardstick
    with bench.server() as server:
        for count, query in SUBSCRIPTIONS:
            play = Play(server.client, bench.event())
            play.skip(hours=FRIDAY)
            took, cpu, size, memory = uvloop.run(_fan_out(server, play, count, query))
            report(
                f"{count:,} subscribers, {query or 'whole'}",
                f"p50 {1000 * took:.0f} ms; {took / yardstick_seconds:.3f} of the yardstick",
                f"{1e6 * cpu:.0f} µs of CPU a message of {size:,} bytes; {memory}",
            )


async def _fan_out(server, play, count, query):
    arrived, loop, transports, times = asyncio.Queue(), asyncio.get_running_loop(), [], []
    path, port = f"{play.path}/live?{query}", server.client.base_url.port
    for _ in range(count):
        made = await loop.create_connection(
            lambda: wire.Subscriber(path, arrived), "127.0.0.1", port
        )
        transports.append(made[0])
        await arrived.get()
    before = cpu_seconds(server.process)
    for score in islice(play.scores(), UPDATES):
        began = time.perf_counter()
        await asyncio.to_thread(play.post, scores=[score])
        sizes = [await arrived.get() for _ in range(count)]
        times.append(time.perf_counter() - began)
    cpu, memory = cpu_seconds(server.process) - before, megabytes(server.process)
    for transport in transports:
        transport.close()
    return statistics.median(times), cpu / UPDATES / count, sizes[0], memory


def _rate(server, requests, status=200):
    """Requests a second, and the server's CPU seconds for each."""
    before, began = cpu_seconds(server.process), time.perf_counter()
    statuses = uvloop.run(wire.send(server.client.base_url.port, requests, CONNECTIONS))
    took, cpu = time.perf_counter() - began, cpu_seconds(server.process) - before
    assert statuses.keys() == {status}, statuses
    return statuses[status] / took, cpu / statuses[status]


def _shown(rate, cpu):
    return f"{rate:,.0f} a second, {1e6 * cpu:.0f} µs of CPU each"


def polling(bench):
    """Polls on 32 connections, in turn with a bare FastAPI route that gives the same bytes."""
    with bench.server() as server:
        play = Play(server.client, bench.event())
        play.skip(hours=FRIDAY)
        reply, path = play.get(), f"{play.path}/predictions"
        cases = [
            ("Without an ETag", "", "/whole", 200),
            ("With the ETag", f"If-None-Match: {reply.headers['ETag']}\r\n", "/unchanged", 304),
        ]
        with _bare(reply.content, bench.folder) as bare:
            for name, headers, bare_path, status in cases:
                ours, theirs = [], []
                for rates, to, where in POLL_TURNS * [
                    (ours, server, path),
                    (theirs, bare, bare_path),
                ]:
                    polls = wire.repeated(wire.get(where, headers), POLL_SECONDS)
                    rates.append(_rate(to, polls, status))
                ours, theirs = (sorted(rates)[POLL_TURNS // 2] for rates in (ours, theirs))
                report(name, _shown(*ours), f"{ours[0] / theirs[0]:.0%} of {_shown(*theirs)}")


@contextmanager
def _bare(body, folder):
    (folder / "body").write_bytes(body)
    port = free_port()
    with (
        subprocess.Popen([sys.executable, "-c", BARE, str(port), folder / "body"]) as process,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client,
    ):
        try:
            wait_until(lambda: client.get("/whole"), ignoring=httpx.TransportError)
            yield Server(client, psutil.Process(process.pid))
        finally:
            process.kill()


def ingest(bench):
    """Durable single-score posts from 32 senders, while forecasting, as the log grows."""
    with bench.server() as server:
        _post_event("SQLite", server, bench.event())
    with shared_server() as (server, _):
        _post_event("PostgreSQL", server, bench.event())


def _post_event(database, server, event):
    play, scores = Play(server.client, event), event.scores
    half = len(scores) // 2
    for name, some in ("first", scores[:half]), ("second", scores[half:]):
        posts = (wire.post(f"{play.path}/scores", scores=[score]) for score in some)
        report(f"{database}, an event's {name} half", _shown(*_rate(server, posts)))
