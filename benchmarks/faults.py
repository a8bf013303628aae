"""Play an event through two servers and two workers on loopback, breaking each part in turn.

    python -m benchmarks.faults [FOLDER [EVENT_ID]]

It plays an event of the history folder, by default its latest, or else a generated one. It fails
unless nothing acknowledged is lost, no subscriber's seq goes backwards, service is current within
five seconds of each fault or recovery, and each stage's forecast equals an undisturbed run's.
"""

import argparse
import itertools
import json
import signal
import socket
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import redis
from threadpoolctl import threadpool_limits
from websockets.exceptions import WebSocketException

from app.tournaments.entry import Entry
from benchmarks import events as scripts
from cutline.inputs.claims import ScoreClaim, key_of
from tests.cluster import running_cluster
from tests.services import wait_until
from tests.serving import Api, apply, events, metric, server_thread

ID = "event"
PATH = f"/v1/tournaments/{ID}"
RECOVERY_SECONDS = 5
STALLED = 50


def requests_of(step):
    """Its scores are halved, so that both servers write at once."""
    if step.tee_times:
        yield [("PUT", PATH, {"tee_times": step.tee_times})]
    scores = step.batch.get("scores", [])
    halves = [{**step.batch, "scores": scores[::2]}, {"scores": scores[1::2]}]
    yield [("POST", f"{PATH}/scores", half) for half in halves]


class Scorer:
    """Sends each request until it is acknowledged, and never again."""

    def __init__(self, clients, pool):
        self.acknowledged, self.seq = [], 0
        self.hurry = threading.Event()
        self._clients, self._pool = clients, pool

    def play(self, steps, pause=0):
        for step in steps:
            for together in requests_of(step):
                self.seq = max(self._pool.map(self._send, together, itertools.count()))
            self.hurry.wait(pause)

    def _send(self, request, first):
        method, path, body = request
        deadline = time.monotonic() + 60
        attempts = itertools.count(first)
        while time.monotonic() < deadline:
            client = self._clients[next(attempts) % len(self._clients)]
            with suppress(httpx.TransportError):
                reply = client.request(method, path, json=body)
                if reply.status_code != 503:
                    seq = reply.raise_for_status().json()["seq"]
                    self.acknowledged += [(seq, score) for score in body.get("scores", [])]
                    return seq
                time.sleep(0.05)
        raise TimeoutError("no server takes writes")


class Subscriber(threading.Thread):
    """When he is cut off he resumes, from the other server."""

    def __init__(self, clients, route, query):
        super().__init__(daemon=True)
        self.held, self.seqs, self.done = None, [0], False
        self._clients, self._route, self._query = clients, route, query

    def run(self):
        for client in itertools.cycle(self._clients):
            with suppress(OSError, httpx.HTTPError, WebSocketException):
                for message in self._messages(client, f"?since={self.seqs[-1]}&{self._query}"):
                    self.held = apply(self.held, message)
                    self.seqs += [message["seq"]] if "seq" in message else []
                    if self.held["status"] == "final":
                        return
            if self.done:
                return
            time.sleep(0.1)

    def _messages(self, client, query):
        if self._route == "live":
            with Api(client, ID).subscribe(query) as subscription:
                yield from map(json.loads, subscription)
        else:
            with client.stream("GET", f"{PATH}/stream{query}") as response:
                yield from events(response)


def stall_subscribers(cluster, stack):
    """Of both kinds. They never read, for the rest of the run."""
    client = cluster.clients["server 1"]
    before = metric(client, "subscribers", tournament=ID)
    upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    upgrade += f"Sec-WebSocket-Key: {'A' * 22}==\r\n"
    for route, headers in [("live", upgrade), ("stream", "")] * (STALLED // 2):
        connection = stack.enter_context(socket.socket())
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        connection.connect(("127.0.0.1", client.base_url.port))
        connection.sendall(f"GET {PATH}/{route} HTTP/1.1\r\nHost: a\r\n{headers}\r\n".encode())
    wait_until(lambda: metric(client, "subscribers", tournament=ID) >= before + STALLED)


def crash_postgres(cluster):
    cluster.kill("postgres")
    for client in cluster.live_clients():
        refused = client.post(f"{PATH}/scores", json={})
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
        wait_until(lambda c=client: Api(c, ID).get().headers["Cutline-Stale"] == "true", 5)
        assert Api(client, ID).snapshot()["players"]
        assert client.get("/readyz").status_code == 503
    cluster.start("postgres")


def flush_redis(cluster):
    with redis.Redis.from_url(cluster.redis_url) as store:
        store.flushall()


def faults(cluster, stack):
    """Each returns at the moment from which service has five seconds to be current."""

    def signal_worker(number):
        return lambda: cluster.processes["worker 1"].send_signal(number)

    return {
        f"{STALLED} subscribers stall": lambda: stall_subscribers(cluster, stack),
        "A worker freezes": signal_worker(signal.SIGSTOP),
        "It thaws": signal_worker(signal.SIGCONT),
        "Redis is flushed": lambda: flush_redis(cluster),
        "Redis is killed": lambda: cluster.kill("redis"),
        "Redis is back": lambda: cluster.start("redis"),
        "PostgreSQL is back from a crash": lambda: crash_postgres(cluster),
        "A server is killed": lambda: cluster.kill("server 0"),
        "A worker is killed": lambda: cluster.kill("worker 0"),
        "The last worker is killed": lambda: cluster.kill("worker 1"),
        "All three are back": lambda: cluster.start("server 0", "worker 0", "worker 1"),
        "The other server is killed": lambda: cluster.kill("server 1"),
    }


def is_current(cluster, subscribers, seq):
    replies = [Api(client, ID).get(min_seq=seq) for client in cluster.live_clients()]
    fresh = all(reply.headers.get("Cutline-Stale") == "false" for reply in replies)
    return fresh and all(each.seqs[-1] >= seq for each in subscribers)


def prices(client, seq):
    return Api(client, ID).snapshot(min_seq=seq) | {"updated_at": None}


def undisturbed(event, shares, pool):
    """One embedded server's forecast after each share of the steps."""
    alone = {"database_url": None, "redis_url": None, "model": None}
    with (
        tempfile.TemporaryDirectory() as folder,
        threadpool_limits(1),
        server_thread(data_dir=folder, **alone) as client,
    ):
        Api(client, ID).put(**event.definition)
        scorer, forecasts = Scorer([client], pool), []
        for share in shares:
            scorer.play(share)
            forecasts.append(prices(client, scorer.seq))
        return forecasts


def check_log(client, scorer):
    """Each score is there, no later than the seq that acknowledged it."""
    _, *lines = client.get(f"{PATH}/log").raise_for_status().content.splitlines()
    logged = {
        (*key_of(claim), claim.value): seq
        for seq, line in enumerate(lines, 1)
        for claim in Entry.from_json(line).claims
        if isinstance(claim, ScoreClaim)
    }
    assert len(lines) == scorer.seq, "the log has a gap"
    assert len(logged) == len(scorer.acknowledged) > 0
    for seq, score in scorer.acknowledged:
        assert logged[score["player_id"], score["round"], score["hole"], score["strokes"]] <= seq


def run(event, seconds_each):
    """Each fault lands a third of the way into its share of the event."""
    with running_cluster(2, 2) as cluster, ThreadPoolExecutor(3) as pool, ExitStack() as stack:
        clients, planned = list(cluster.clients.values()), faults(cluster, stack)
        marks = [len(event.steps) * n // len(planned) for n in range(len(planned) + 1)]
        shares = [event.steps[first:last] for first, last in itertools.pairwise(marks)]
        Api(clients[0], ID).put(**event.definition)
        subscribers = [
            Subscriber(order, route, query)
            for order in (clients, clients[::-1])
            for route in ("live", "stream")
            for query in ("", "compact=true")
        ]
        for subscriber in subscribers:
            subscriber.start()
            stack.callback(setattr, subscriber, "done", True)
        wait_until(lambda: is_current(cluster, subscribers, 1))
        assert [metric(each, "forecast_seconds_count") for each in clients] == [0, 0], "no worker"

        scorer, forecasts, slowest = Scorer(clients, pool), [], 0
        for (name, fault), share in zip(planned.items(), shares, strict=True):
            scorer.hurry.clear()
            playing = pool.submit(scorer.play, share[:-1], seconds_each / len(share))
            time.sleep(seconds_each / 3)
            fault()
            began = time.monotonic()
            scorer.hurry.set()
            playing.result()
            scorer.play(share[-1:])
            wait_until(lambda: is_current(cluster, subscribers, scorer.seq))
            slowest = max(slowest, seconds := time.monotonic() - began)
            print(f"{name}: current in {seconds:.1f} s, at write {scorer.seq:,}", flush=True)
            forecasts.append(prices(cluster.live_clients()[0], scorer.seq))

        check_log(clients[0], scorer)
        for each in subscribers:
            assert each.seqs == sorted(set(each.seqs)), "a subscriber's seq did not rise"
            assert each.held | {"updated_at": None} == forecasts[-1]
        assert forecasts[-1]["status"] == "final"
        assert forecasts == undisturbed(event, shares, pool), "the faults changed a forecast"
        assert slowest < RECOVERY_SECONDS
        print(f"All {len(scorer.acknowledged):,} scores are logged, and every check passed")
        return cluster.log()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, nargs="?", help="a history folder")
    parser.add_argument("event_id", nargs="?")
    options, every = parser.parse_args(), 300
    if options.folder:
        event = next(scripts.real(every, options.folder, options.event_id), None)
    else:
        event = scripts.generated(every)
    if event is None:
        parser.error("the folder has no such event with hole scores")
    print(f"Playing {event.definition['name']} in {len(event.steps):,} steps", flush=True)
    run(event, seconds_each=3)


if __name__ == "__main__":
    main()
