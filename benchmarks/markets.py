"""The markets of a real server, and the live forecast while they are flooded."""

import itertools
import random
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

import uvloop

from benchmarks import wire
from benchmarks.bench import report, seconds, spread
from benchmarks.events import Play
from benchmarks.latency import latency

FLOODERS, FLOOD_SCORES = 100, 40
MAIN = ("Matchup", "Pool of 1,000 entries", "What if", "History")
OTHERS = ("A player's card", "An earlier snapshot", "Five movers, with causes")


def first_requests(bench):
    """Each market as the first request after a score, with none of its work done, over an event."""
    with bench.server() as server:
        for players, names, count in [
            (156, MAIN[:-1], 100),
            (156, OTHERS, 15),
            (30, MAIN[:-1], 7),
            (1500, MAIN[:-1], 5),
            # Last, since the server goes on mending the gaps that so few forecasts leave.
            (156, MAIN[-1:], 100),
            (30, MAIN[-1:], 7),
            (1500, MAIN[-1:], 5),
        ]:
            for name, times in _timings(server.client, bench.event(players), names, count).items():
                report(f"{name}, {players:,} players", spread(times))


def _timings(client, event, names, count):
    play, times = Play(client, event), defaultdict(list)
    requests = _requests(play, [player["id"] for player in event.definition["players"]])
    every = len(event.scores) // (count * len(names))
    for name, score in zip(count * names, play.scores(every), strict=False):
        play.post(scores=[score])
        play.get().raise_for_status()
        times[name].append(seconds(lambda name=name: requests[name]().raise_for_status()))
    return times


def _requests(play, ids):
    client, path, rng = play.client, play.path, random.Random(0)
    entries = [{"id": str(n), "players": rng.sample(ids[:80], 6)} for n in range(1000)]
    pool = {"count": 4, "payouts": [50, 30, 20], "entries": entries}
    client.put(f"{path}/pools/big", json=pool).raise_for_status()
    last_hole = {"player_id": ids[0], "round": 4, "hole": 18, "strokes": 3}

    def get(route, **params):
        return client.get(f"{path}/{route}", params=params)

    requests = [
        lambda: get("markets/matchup", player=ids[:2]),
        lambda: get("pools/big"),
        lambda: client.post(f"{path}/what-if", json={"scores": [last_hole]}),
        lambda: get("history"),
        lambda: get(f"players/{ids[0]}"),
        lambda: get("predictions", seq=play.seq // 2),
        lambda: get("moves", from_seq=play.seq - 2),
    ]
    return dict(zip(MAIN + OTHERS, requests, strict=True))


def flood(bench):
    """One score to a subscriber in round 1, alone and while 100 clients ask for new work."""
    with bench.server() as server, ThreadPoolExecutor() as pool:
        play = Play(server.client, bench.event())
        play.skip(1000)
        report("Alone", spread(_paced(play)))
        pacing, routes = pool.submit(_paced, play), ["markets/winning-score", "markets/top/3"]
        questions = (
            wire.get(f"{play.path}/{random.choice([*routes, 'players/p1'])}?sims={sims}")
            for sims in itertools.takewhile(lambda _: not pacing.done(), itertools.count(15_000))
        )
        statuses = uvloop.run(wire.send(server.client.base_url.port, questions, FLOODERS))
        report("Flooded", spread(pacing.result()), f"the flood's statuses: {dict(statuses)}")


def _paced(play):
    times = []
    with play.subscribe() as subscription:
        for score in itertools.islice(play.scores(), FLOOD_SCORES):
            time.sleep(0.1)
            times.append(latency(play, subscription, score))
    return times
