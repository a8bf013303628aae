"""Time the markets of a real server, and the live forecast while they are flooded.

    python benchmarks/markets.py

Each market is timed as the first request after a score, when none of its work has been done.
"""

import asyncio
import multiprocessing
import random
import time
from collections import Counter
from collections.abc import Iterator
from itertools import count

import httpx
import numpy as np
from service import KEY, STEPS, TOURNAMENT, new_tournament, server

from app.replay.script import Json
from app.replay.sender import Sender

TIMINGS = 40  # of each market, spread over the event
FLOODERS = 100
IDS = [player.id for player in TOURNAMENT.players]


def play(sender: Sender, stops: int) -> Iterator[list[Json]]:
    """Play the event, and at each stop yield the next scores to be sent singly."""
    waiting: list[Json] = []
    scores = sum(len(step.batch.get("scores", [])) for step in STEPS)
    for step in STEPS[:-1]:
        if step.tee_times:
            sender.put({"tee_times": step.tee_times})
        if others := {part: each for part, each in step.batch.items() if part != "scores"}:
            sender.post(others)
        waiting += step.batch.get("scores", [])
        if len(waiting) >= scores // stops:
            for first in range(0, len(waiting) - 10, 20):
                sender.predictions(
                    sender.post({"scores": waiting[:-10][first : first + 20]})["seq"]
                )
            yield waiting[-10:]
            waiting = []


def market_ms(url: str) -> dict[str, list[float]]:
    entries = [{"id": str(n), "players": random.sample(IDS[:80], 6)} for n in range(1000)]
    last_hole = {"player_id": IDS[0], "round": 4, "hole": 18, "strokes": 3}
    timings: dict[str, list[float]] = {}
    with (
        new_tournament(url) as (sender, path),
        httpx.Client(base_url=url + path, timeout=60, trust_env=False) as client,
    ):
        pool = {"count": 4, "payouts": [50, 30, 20], "entries": entries}
        client.put("/pools/big", json=pool, headers={"Authorization": f"Bearer {KEY}"})
        requests = {
            "matchup": lambda: client.get("/markets/matchup", params={"player": IDS[:2]}),
            "pool of 1,000": lambda: client.get("/pools/big"),
            "what-if": lambda: client.post("/what-if", json={"scores": [last_hole]}),
            "history": lambda: client.get("/history"),
            "player": lambda: client.get(f"/players/{IDS[0]}"),
            "earlier snapshot": lambda: client.get("/predictions", params={"seq": seq // 2}),
            "five movers": lambda: client.get("/moves", params={"from_seq": max(1, seq - 10)}),
        }
        for scores in play(sender, TIMINGS):
            for (name, request), score in zip(requests.items(), scores, strict=False):
                seq = sender.predictions(sender.post({"scores": [score]})["seq"])["seq"]
                began = time.perf_counter()
                request().raise_for_status()
                timings.setdefault(name, []).append(1000 * (time.perf_counter() - began))
            sender.post({"scores": scores})
    return timings


def flood(url: str, path: str, answers: "multiprocessing.Queue[Counter[int]]", stop) -> None:
    """Each request is new work. One that is refused is sent again after Retry-After."""
    statuses, sims = Counter(), count(15_000)

    async def ask() -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", httpx.URL(url).port)
        while not stop.is_set():
            route = random.choice(["markets/winning-score", "markets/top/3", "players/p1"])
            writer.write(
                f"GET {path}/{route}?sims={next(sims)} HTTP/1.1\r\nHost: x\r\n\r\n".encode()
            )
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            await reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
            statuses[status := int(head.split()[1])] += 1
            await asyncio.sleep(status == 503)
        writer.close()

    async def all_ask() -> None:
        await asyncio.gather(*(ask() for _ in range(FLOODERS)))

    asyncio.run(all_ask())
    answers.put(statuses)


def live_ms(url: str, flooded: bool) -> list[float]:
    """From a score's POST to its snapshot, ten scores a second in round 1."""
    scores = [score for step in STEPS for score in step.batch.get("scores", [])]
    latencies, answers, stop = [], multiprocessing.Queue(), multiprocessing.Event()
    with new_tournament(url) as (sender, path):
        sender.predictions(sender.post({"scores": scores[:1000]})["seq"])
        if flooded:
            multiprocessing.Process(target=flood, args=(url, path, answers, stop)).start()
        for score in scores[1000:1100]:
            time.sleep(0.1)
            began = time.perf_counter()
            sender.predictions(sender.post({"scores": [score]})["seq"])
            latencies.append(1000 * (time.perf_counter() - began))
    stop.set()
    if flooded:
        print(f"The flood's answers, by status: {dict(answers.get())}")
    return latencies


def report(name: str, ms: list[float]) -> None:
    print(f"{name}: p50 {np.median(ms):.0f} ms, p99 {np.percentile(ms, 99):.0f} ms", flush=True)


def main() -> None:
    with server() as (url, _):
        report("Score to snapshot, alone", live_ms(url, flooded=False))
        report(f"Score to snapshot, beside {FLOODERS} clients", live_ms(url, flooded=True))
        for name, ms in market_ms(url).items():
            report(name, ms)


if __name__ == "__main__":
    main()
