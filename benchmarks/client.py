"""What the Python client adds to a request."""

import time
from contextlib import closing
from itertools import islice
from statistics import median

import cutline
from benchmarks.bench import report, seconds, spread
from benchmarks.events import FRIDAY, Play
from benchmarks.latency import FIELDS, latencies
from tests.serving import KEY

TIMES = 21


def beside_plain_requests(bench):
    """A forecast fetched, and a score's way to `subscribe`, each beside the bare protocol."""
    with bench.server() as server, cutline.Client(str(server.client.base_url), KEY) as client:
        for players in FIELDS:
            play = Play(server.client, bench.event(players))
            play.skip(hours=FRIDAY)
            ours = median(seconds(client.predictions, play.id) for _ in range(TIMES))
            plain = median(seconds(lambda play=play: play.get().json()) for _ in range(TIMES))
            beside = f"httpx and json: {1000 * plain:.1f} ms"
            report(f"A forecast, {players:,} players", f"{1000 * ours:.1f} ms", beside)
            beside = f"a bare WebSocket: {spread(latencies(play, most=TIMES))}"
            report(f"A score, {players:,} players", spread(_latencies(client, play)), beside)


def _latencies(client, play):
    times = []
    with closing(client.subscribe(play.id)) as forecasts:
        next(forecasts)
        for score in islice(play.scores(), TIMES):
            began = time.perf_counter()
            seq = client.send_scores(play.id, {"scores": [score]}).seq
            next(each for each in forecasts if each["seq"] == seq)
            times.append(time.perf_counter() - began)
    return times
