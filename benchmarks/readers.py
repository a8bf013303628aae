"""How much anonymous readers slow a live score, on a server that also holds finished events."""

import asyncio
import itertools
import math
import multiprocessing
import random
import time
from collections import Counter
from contextlib import contextmanager
from statistics import median

import httpx
import uvloop

from benchmarks import wire
from benchmarks.bench import report, serving, spread
from benchmarks.events import Play
from benchmarks.latency import arrival, latency
from benchmarks.read_routes import PLAYERS, ROUTES, Stored, request

FINISHED, READERS, GOAL = 12, 100, 2
PAUSES = {"one a second": 1.0, "flat out": 0.0}  # from one of a reader's requests to his next
MIX = "All routes in a mix"
LOADS = {route: [route] for route in ROUTES} | {MIX: list(ROUTES)}
LEAD_SECONDS = 0.3  # of reading, before the first score is timed
ROUTE_SECONDS, LONG_SECONDS = 1.2, 5  # of timing: for one route; and alone or under the mix
FEWEST_SCORES, SCORE_GAP_SECONDS = 3, 0.05
MOST_LOAD_SECONDS, MOST_SETTLING_SECONDS = 20, 10


def every_route(bench):
    """One score to a subscriber in round 1, alone and under 100 readers of each route in turn."""
    with bench.data_dir(with_history=True) as folder:
        with serving(folder) as server:
            seqs = dict(_finish(server.client, bench.event(PLAYERS)) for _ in range(FINISHED))
            rated = [player["id"] for player in server.client.get("/v1/ratings").json()["players"]]
        with (
            serving(folder) as server,  # afresh, so that nothing is cached
            _readers_process() as readers,
            _live_event(server.client, bench.event(PLAYERS)) as live,
        ):
            days = bench.history.events["start_date"]
            seqs[live.play.id] = live.play.seq
            stored = Stored(seqs, rated, days.min(), (days.max() - days.min()).days + 7)
            _settle(server.process)
            report("Alone", spread(before := live.timings(LONG_SECONDS)))
            live.rewind()
            ratios = {}
            for name, pace in itertools.product(chosen(bench.routes), PAUSES):
                readers.send((server.client.base_url.port, LOADS[name], stored, PAUSES[pace]))
                time.sleep(LEAD_SECONDS)
                times = live.timings(LONG_SECONDS if name == MIX else ROUTE_SECONDS)
                readers.send("stop")
                statuses = readers.recv()
                _settle(server.process)
                live.rewind()
                # A machine's pace drifts, so each load is set against its own neighbours.
                after = live.timings(ROUTE_SECONDS)
                alone, before = before[-len(after) :] + after, after
                work = f"{name.replace('/v1/tournaments/{tournament_id}', '{id}')}, {pace}"
                ratios[work] = median(times) / median(alone)
                taken = f"p50 {1000 * median(times):.1f} ms (of {len(times)})"
                report(work, f"{ratios[work]:.2f} times, {taken}", statuses)
                live.rewind()
    worst = max(ratios, key=ratios.get)
    report(f"The worst, against a goal of {GOAL}", f"{ratios[worst]:.2f} times", worst)


def chosen(endings):
    """The loads whose names end in one of these; or, given none, all."""
    return [name for name in LOADS if not endings or name.endswith(tuple(endings))]


def _finish(client, event):
    play = Play(client, event)
    for _ in range(0, len(event.scores), 1000):
        play.skip(1000)
    _add_pool(play)
    return play.id, play.seq


def _add_pool(play):
    rng, ids = random.Random(0), [f"p{n}" for n in range(1, 81)]
    entries = [{"id": str(n), "players": rng.sample(ids, 6)} for n in range(1000)]
    pool = {"count": 4, "payouts": [50, 30, 20], "entries": entries}
    play.client.put(f"{play.path}/pools/big", json=pool).raise_for_status()


@contextmanager
def _live_event(client, event):
    play = Play(client, event)
    play.skip(1000)
    _add_pool(play)
    with play.subscribe(max_queue=None, ping_interval=None) as subscription:
        yield _LiveEvent(play, subscription, event.scores[1000:1200])


class _LiveEvent:
    """Every timing sends the same scores, since a forecast gets cheaper as play goes on."""

    def __init__(self, play, subscription, scores):
        self.play, self._subscription, self._scores = play, subscription, scores
        self._revisions, self._sent = itertools.count(1), []

    def timings(self, seconds):
        times, began = [], time.monotonic()
        for score in self._scores:
            spent = time.monotonic() - began
            if spent > (seconds if len(times) >= FEWEST_SCORES else MOST_LOAD_SECONDS / 2):
                break
            time.sleep(SCORE_GAP_SECONDS)
            self._sent.append(score | {"revision": next(self._revisions)})
            try:
                times.append(latency(self.play, self._subscription, self._sent[-1]))
            except (httpx.HTTPError, TimeoutError):  # the readers have shut the scorer out
                times.append(math.inf)
        return times

    def rewind(self):
        retraction = {"strokes": None, "revision": next(self._revisions)}
        self.play.post(scores=[score | retraction for score in self._sent])
        arrival(self._subscription, self.play.seq)
        self._sent = []


def _settle(process):
    """Wait for the work that readers left behind, or the next route would be blamed for it."""
    until = time.monotonic() + MOST_SETTLING_SECONDS
    while process.cpu_percent(0.1) > 30 and time.monotonic() < until:
        pass


@contextmanager
def _readers_process():
    """Yield a pipe. Send it a load and then "stop", and it answers with the readers' statuses."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_take_loads, args=[theirs], daemon=True)
    process.start()
    theirs.close()
    try:
        ours.recv()  # it has started
        yield ours
    finally:
        process.kill()
        process.join()


def _take_loads(pipe):
    pipe.send("ready")
    while True:
        statuses = uvloop.run(_read(*pipe.recv(), stopped=pipe.poll))
        pipe.recv()
        pipe.send(", ".join(f"{status}: {statuses[status]:,}" for status in sorted(statuses)))


async def _read(port, routes, stored, pause, stopped):
    statuses, until = Counter(), time.monotonic() + MOST_LOAD_SECONDS
    requests = (request(random.choice(routes), stored) for _ in itertools.count())
    readers = [
        asyncio.create_task(wire.keep_asking(port, requests, pause, statuses))
        for _ in range(READERS)
    ]
    while not stopped() and time.monotonic() < until:
        await asyncio.sleep(0.02)
    for reader in readers:
        reader.cancel()
    await asyncio.wait(readers)
    for reader in readers:
        if not reader.cancelled():
            reader.result()  # a reader that broke must not pass for a light load
    return statuses
