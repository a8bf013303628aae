"""Time a real server from the outside, beside a yardstick, in one run.

    python benchmarks/service.py YARDSTICK.py

The yardstick is a script that prints how many tournaments it simulates a second on one core.
CUTLINE_DATABASE_URL and CUTLINE_REDIS_URL are passed on to the server; by default it is embedded.
"""

import argparse
import asyncio
import json
import os
import re
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx
import numpy as np
from websockets.sync.client import connect

from app.model_file import load_model
from app.replay import script
from app.replay.script import Json
from app.replay.sender import Sender, sending
from sim_core.generate import simulated_event

KEY = secrets.token_hex()
START = 1.7e9
MANY_SIMS = 400_000
SENDERS = 32

TOURNAMENT, FACTS = simulated_event(load_model(), start=START)
STEPS = script.steps(TOURNAMENT, FACTS, START)
SCORES = [score for step in STEPS for score in step.batch.get("scores", [])]


@contextmanager
def server(**settings: str) -> Iterator[tuple[str, int]]:
    """Yield its URL and its process id."""
    command = [Path(sys.executable).with_name("cutline"), "serve", "--port", "0"]
    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | {"CUTLINE_DATA_DIR": folder, "CUTLINE_API_KEY": KEY} | settings
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as process:
            try:
                yield re.search(r"http://\S+", process.stdout.readline())[0], process.pid
            finally:
                process.terminate()


@contextmanager
def new_tournament(url: str, **fields: int) -> Iterator[tuple[Sender, str]]:
    """Yield its sender and its path, once it has a forecast."""
    tournament_id, names = secrets.token_hex(4), {p.id: p.id for p in TOURNAMENT.players}
    opening = script.opening(TOURNAMENT, names, with_skills=True)
    with sending(url, KEY, tournament_id) as sender:
        sender.put({"name": "Benchmark", "simulated": True, **opening, **fields})
        sender.predictions()
        yield sender, f"/v1/tournaments/{tournament_id}"


def sims_per_second(url: str) -> float:
    """From webhook to finished forecast, early in round 1: the median of nine scores."""
    seconds = []
    with new_tournament(url, sims=MANY_SIMS) as (sender, _):
        sender.predictions(sender.post({"scores": SCORES[:100]})["seq"])
        for score in SCORES[100:109]:
            began = time.perf_counter()
            sender.predictions(sender.post({"scores": [score]})["seq"])
            seconds.append(time.perf_counter() - began)
    return MANY_SIMS / float(np.median(seconds))


def latencies_ms(url: str, every: int) -> list[float]:
    """Play the whole event, timing every nth score alone, from its POST to a subscriber."""
    latencies, untimed, count = [], [], 0
    with (
        new_tournament(url) as (sender, path),
        connect(f"{url.replace('http', 'ws', 1)}{path}/live", proxy=None) as subscription,
    ):

        def arrival(seq: int) -> float:
            while True:
                message, arrived = subscription.recv(), time.perf_counter()
                if json.loads(message).get("seq") == seq:
                    return arrived

        seen = 0
        for step in STEPS:
            if step.tee_times:
                sender.put({"tee_times": step.tee_times})
            if others := {part: each for part, each in step.batch.items() if part != "scores"}:
                sender.post(others)
            for score in step.batch.get("scores", []):
                if (count := count + 1) % every:
                    untimed.append(score)
                    continue
                if (seq := sender.post({"scores": untimed})["seq"]) > seen:
                    arrival(seq)
                began, untimed = time.perf_counter(), []
                seen = sender.post({"scores": [score]})["seq"]
                latencies.append(1000 * (arrival(seen) - began))
    return latencies


def posts_per_second(url: str) -> tuple[float, float]:
    """Single scores from concurrent senders, while forecasting: the event's first half and second.

    The senders write HTTP themselves, since a full client would cost more than the server does.
    """

    async def send(path: str, scores: Iterator[Json]) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", httpx.URL(url).port)
        head = f"POST {path}/scores HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {KEY}\r\n"
        for score in scores:
            body = json.dumps({"scores": [score]})
            writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
            if not (reply := await reader.readuntil(b"}")).startswith(b"HTTP/1.1 200"):
                raise RuntimeError(reply)
        writer.close()

    async def rate(path: str, scores: list[Json]) -> float:
        began, shared = time.perf_counter(), iter(scores)
        await asyncio.gather(*(send(path, shared) for _ in range(SENDERS)))
        return len(scores) / (time.perf_counter() - began)

    with new_tournament(url) as (_, path):
        half = len(SCORES) // 2
        return asyncio.run(rate(path, SCORES[:half])), asyncio.run(rate(path, SCORES[half:]))


def peak_megabytes(pid: int) -> float:
    """Resident memory, on Linux."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("yardstick", type=Path, help="prints its simulations a second")
    parser.add_argument("--every", type=int, default=10, help="time every nth score (default 10)")
    options = parser.parse_args()

    def yardstick() -> float:
        return float(subprocess.check_output([sys.executable, options.yardstick]))

    with server(CUTLINE_THREADS="1") as (url, pid):
        before, ours, after = yardstick(), sims_per_second(url), yardstick()
        print(f"Yardstick: {before:,.0f} simulations a second before, {after:,.0f} after")
        print(f"Webhook to forecast, {MANY_SIMS:,} simulations, one thread: {ours:,.0f} a second")
        print(f"  {ours / max(before, after):.1f} times the faster yardstick")
        print(f"  peak memory, with any compiling: {peak_megabytes(pid):.0f} MB", flush=True)
    with server() as (url, pid):
        latencies = latencies_ms(url, options.every)
        p50, p99 = np.percentile(latencies, [50, 99])
        print(f"Score to subscriber, default simulations, {len(latencies):,} scores of one event:")
        print(f"  p50 {p50:.1f} ms, p99 {p99:.1f} ms")
        first, second = posts_per_second(url)
        print(f"Durable single-score posts from {SENDERS} senders:")
        print(f"  {first:,.0f} a second in an event's first half, {second:,.0f} in its second")
        print(f"Peak memory over both: {peak_megabytes(pid):.0f} MB")


if __name__ == "__main__":
    main()
