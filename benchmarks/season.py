"""Replay a season through a server and a worker, and watch their memory and Redis's.

    python -m benchmarks.season [FOLDER] [--events N]

It plays the folder's latest events, or else generated ones, each with a subscriber, and reads each
one's history. It fails if either process grows by a twentieth over the season's second half.
"""

import argparse
import itertools
import json
from pathlib import Path

import psutil
import psycopg
import redis

from benchmarks import events
from tests.cluster import running_cluster
from tests.services import wait_until
from tests.serving import Api, apply

EVERY = 1800  # seconds of play in each write
SIMS = 1000
MOST_GROWTH = 1.05


def play(api, event):
    api.put(**event.definition, sims=SIMS)
    with api.subscribe("?compact=true") as subscription:
        held = {"seq": 0}
        for step in event.steps:
            if step.tee_times:
                api.put(tee_times=step.tee_times)
            api.post(**step.batch)
            while held["seq"] < api.seq:
                held = apply(held, json.loads(subscription.recv(timeout=60)))
    wait_until(lambda: api.client.get(f"{api.path}/history").json()["complete"], 120)


def megabytes(cluster):
    used = {name: psutil.Process(p.pid).memory_info().rss for name, p in cluster.processes.items()}
    with redis.Redis.from_url(cluster.redis_url) as store:
        used["Redis"] = store.info("memory")["used_memory"]
    with psycopg.connect(cluster.database_url) as sql:
        (used["PostgreSQL on disk"],) = sql.execute(
            "SELECT pg_database_size('postgres')"
        ).fetchone()
    return {name: size / 2**20 for name, size in used.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, nargs="?", help="a history folder")
    parser.add_argument("--events", type=int, default=48)
    options, readings = parser.parse_args(), []
    generated = (events.generated(EVERY, seed) for seed in itertools.count())
    season = events.real(EVERY, options.folder) if options.folder else generated
    with running_cluster(1, 1) as cluster:
        for count, event in enumerate(itertools.islice(season, options.events), 1):
            play(Api(cluster.clients["server 0"]), event)
            readings.append(megabytes(cluster))
            if count % 4 == 0:
                sizes = ", ".join(f"{name} {size:.0f}" for name, size in readings[-1].items())
                print(f"After {count} events, in MB: {sizes}", flush=True)
    middle = len(readings) // 2
    for name in cluster.processes:
        sizes = [reading[name] for reading in readings]
        growth = max(sizes[middle:]) / max(sizes[: middle + 1])
        print(f"{name}: its peak in the second half is {growth:.3f} times that in the first")
        assert growth < MOST_GROWTH


if __name__ == "__main__":
    main()
