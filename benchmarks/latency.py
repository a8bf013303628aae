"""From a score's POST to its snapshot's arrival at a subscriber."""

import json
import time
from contextlib import ExitStack
from itertools import islice

from benchmarks.bench import cpu_seconds, megabytes, report, shared_server, spread
from benchmarks.events import FRIDAY, STAGES, Play

FIELDS = (30, 156, 1500)
LIVE_EVENTS = 50


def arrival(subscription, seq):
    while True:
        message, arrived = subscription.recv(timeout=60), time.perf_counter()
        if json.loads(message).get("seq") == seq:
            return arrived


def latency(play, subscription, score):
    began = time.perf_counter()
    return arrival(subscription, play.post(scores=[score])["seq"]) - began


def latencies(play, every=1, most=None):
    times = []
    with play.subscribe(max_size=None) as subscription:
        heard = 0
        for score in islice(play.scores(every), most):
            if play.seq > heard:  # so that reading what came before is not timed
                arrival(subscription, play.seq)
            times.append(latency(play, subscription, score))
            heard = play.seq
    return times


def whole_events(bench):
    """One score to a subscriber, over whole events, with the default simulations and threads."""
    beside = f"the yardstick does {bench.yardstick:,.0f} a second"
    with bench.server() as server:
        times = latencies(Play(server.client, bench.event()), bench.every)
        report("A generated event, embedded", spread(times), beside)
    if bench.real_history:
        event = bench.past_event
        with bench.server(with_history=True) as server:
            times = latencies(Play(server.client, event), bench.every)
            report(f"{event.definition['name']}, embedded", spread(times))
    for workers, name in enumerate(("no worker", "through a worker")):
        with shared_server(workers) as (server, others):
            play, before = Play(server.client, bench.event()), sum(map(cpu_seconds, others))
            times = latencies(play, 3 * bench.every)
            cpu = (sum(map(cpu_seconds, others)) - before) / (2 * len(times))
            beside = f"{1000 * cpu:.0f} ms of the worker's CPU a forecast" if workers else ""
            report(f"A generated event, Redis and PostgreSQL, {name}", spread(times), beside)


def sizes(bench):
    """The same, by the size of the field, the stage, and the number of live events."""
    with bench.server() as server:
        for players in FIELDS:
            play = Play(server.client, bench.event(players))
            for stage, hours in STAGES.items():
                play.skip(hours=hours)
                report(f"{players:,} players, {stage}", spread(latencies(play, most=11)))
    with bench.server() as server, ExitStack() as stack:
        live = []
        for _ in range(LIVE_EVENTS):
            play = Play(server.client, bench.event())
            play.skip(hours=FRIDAY)
            live.append((play, stack.enter_context(play.subscribe()), play.scores()))
        times = [latency(play, heard, next(scores)) for play, heard, scores in 3 * live]
        report(f"{LIVE_EVENTS} live events on Friday, in turn", spread(times))
        began = time.perf_counter()
        for play, _, scores in live:
            play.post(scores=[next(scores)])
        last = max(arrival(heard, play.seq) for play, heard, _ in live)
        report(
            f"{LIVE_EVENTS} live events on Friday, a score in each at once",
            f"{1000 * (last - began):,.0f} ms to the last",
            megabytes(server.process),
        )
