"""What one server holds: subscribers, polls and posts, on Redis and PostgreSQL over loopback.

    python -m benchmarks.capacity [--subscribers N ...]

The clients share the machine, and speak the protocols themselves because real ones would cost more
than the server does. So each figure is also given in the server's own CPU time.
"""

import argparse
import asyncio
import json
import resource
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx
import psutil
import uvloop

from benchmarks import events
from tests.cluster import running_cluster
from tests.services import free_port, wait_until
from tests.serving import KEY, Api, next_snapshot

EVENT = events.generated(every=1)
SCORES = [score for step in EVENT.steps for score in step.batch.get("scores", [])]
FRIDAY = 4000  # scores
UPDATES, CONNECTIONS, POLL_SECONDS = 9, 32, 3
FORMS = {"whole": "", "compact": "compact=true", "compact, 4 decimals": "compact=true&decimals=4"}
BARE = """
import sys, fastapi, uvicorn
app, body = fastapi.FastAPI(), open(sys.argv[2], "rb").read()
@app.get("/v1/tournaments/{tournament_id}/predictions")
async def bare():
    return fastapi.Response(body, media_type="application/json")
uvicorn.run(app, port=int(sys.argv[1]), log_level="warning")
"""


class Subscriber(asyncio.Protocol):
    """Counts the WebSocket's text frames, and answers its pings."""

    def __init__(self, path, arrived):
        self._path, self._arrived = path, arrived
        self._buffer, self._open = b"", False

    def connection_made(self, transport):
        self._transport = transport
        transport.write(
            f"GET {self._path} HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
            f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )

    def data_received(self, data):
        data = self._buffer + data
        if not self._open and b"\r\n\r\n" in data:
            self._open, data = True, data.partition(b"\r\n\r\n")[2]
        while self._open and len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (int.from_bytes(data[2:start]) if start > 2 else data[1])
            if len(data) < end:
                break
            if data[0] == 0x89:
                self._transport.write(bytes([0x8A, 0x80 | data[1], 0, 0, 0, 0]) + data[2:end])
            elif not data.startswith(b'{"type":"heartbeat"', start):
                self._arrived.put_nowait(end - start)
            data = data[end:]
        self._buffer = data


@contextmanager
def cpu_of(pid):
    """Yield a list, which afterwards holds the seconds that the process used."""
    process, used = psutil.Process(pid), []
    before = sum(process.cpu_times()[:2])
    yield used
    used.append(sum(process.cpu_times()[:2]) - before)


def on_friday(client):
    api = Api(client)
    api.put(**EVENT.definition)
    api.post(scores=SCORES[:FRIDAY])
    api.snapshot()
    return api


async def fan_out(api, pid, count, form):
    arrived, loop, transports, seconds = asyncio.Queue(), asyncio.get_running_loop(), [], []
    path, port = f"{api.path}/live?{FORMS[form]}", api.client.base_url.port
    for _ in range(count):
        made = await loop.create_connection(lambda: Subscriber(path, arrived), "127.0.0.1", port)
        transports.append(made[0])
        await arrived.get()
    with cpu_of(pid) as cpu:
        for score in SCORES[FRIDAY : FRIDAY + UPDATES]:
            began = time.perf_counter()
            await asyncio.to_thread(api.post, scores=[score])
            sizes = [await arrived.get() for _ in range(count)]
            seconds.append(time.perf_counter() - began)
    print(
        f"{count:,} subscribers, {form}: {1000 * statistics.median(seconds):.0f} ms to the last, "
        f"{1e6 * cpu[0] / UPDATES / count:.0f} µs of CPU a message of {sizes[0]:,} bytes, "
        f"{psutil.Process(pid).memory_info().rss / 2**20:.0f} MB in all"
    )
    for transport in transports:
        transport.close()


async def request_rate(name, port, pid, requests):
    """Each connection sends the next of `requests`, until there are none."""

    async def send():
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        count = 0
        for request in requests:
            writer.write(request.encode())
            head = await reader.readuntil(b"\r\n\r\n")
            assert head[9:12] in (b"200", b"304"), head
            length = head.partition(b"content-length: ")[2].partition(b"\r")[0]
            await reader.readexactly(int(length or 0))
            count += 1
        writer.close()
        return count

    with cpu_of(pid) as cpu:
        began = time.perf_counter()
        count = sum(await asyncio.gather(*(send() for _ in range(CONNECTIONS))))
        seconds = time.perf_counter() - began
    print(f"{name}: {count / seconds:,.0f} a second, {1e6 * cpu[0] / count:.0f} µs of CPU each")


def polls(path, headers=""):
    until = time.monotonic() + POLL_SECONDS
    while time.monotonic() < until:
        yield f"GET {path}/predictions HTTP/1.1\r\nHost: a\r\n{headers}\r\n"


def posts(path):
    head = f"POST {path}/scores HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {KEY}\r\n"
    for score in SCORES[FRIDAY:]:
        body = json.dumps({"scores": [score]})
        yield f"{head}Content-Length: {len(body)}\r\n\r\n{body}"


def poll_bare(api, folder):
    (folder / "body").write_bytes(api.get().content)
    port = free_port()
    with subprocess.Popen([sys.executable, "-c", BARE, str(port), folder / "body"]) as bare:
        try:
            url = f"http://127.0.0.1:{port}"
            wait_until(lambda: httpx.get(url, trust_env=False), ignoring=httpx.TransportError)
            uvloop.run(request_rate("Polls of a bare route", port, bare.pid, polls(api.path)))
        finally:
            bare.kill()


def latency(name, client):
    api, seconds = on_friday(client), []
    with api.subscribe() as subscription:
        next_snapshot(subscription)
        for score in SCORES[FRIDAY : FRIDAY + 50]:
            began = time.perf_counter()
            api.post(scores=[score])
            next_snapshot(subscription)
            seconds.append(time.perf_counter() - began)
    print(f"Score to one subscriber, {name}: median {1000 * statistics.median(seconds):.1f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--subscribers", type=int, nargs="*", default=[2000, 10_000])
    options = parser.parse_args()
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with running_cluster(1, 0) as cluster:
        client, pid = cluster.clients["server 0"], cluster.processes["server 0"].pid
        latency("no worker", client)
        cluster.start("worker 0")
        with cpu_of(cluster.processes["worker 0"].pid) as cpu:
            latency("through a worker", client)
        print(f"  {51 / cpu[0]:.0f} forecasts for each second of the worker's CPU")
        api = on_friday(client)
        poll_bare(api, cluster.folder)
        for name, requests in {
            "Polls": polls(api.path),
            "Polls with the ETag": polls(
                api.path, f"If-None-Match: {api.get().headers['ETag']}\r\n"
            ),
            "Single-score posts": posts(api.path),
        }.items():
            uvloop.run(request_rate(name, client.base_url.port, pid, requests))
        for count in options.subscribers:
            for form in FORMS:
                uvloop.run(fan_out(on_friday(client), pid, count, form))


if __name__ == "__main__":
    main()
