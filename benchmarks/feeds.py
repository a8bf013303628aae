"""How long a server takes to answer a provider's body."""

import copy
import json
import time

import orjson

from benchmarks.bench import report, seconds, spread
from tests.feed_bodies import Event
from tests.serving import Api

RUNS = 9
PAUSE_SECONDS = 0.1  # a provider is polled far less often than this


def bodies(bench):
    """From request to reply, for the scoreboard of a whole event."""
    _time(bench, "Generated", json.dumps(Event(156, cut=65).finish().scoreboard()))
    if bench.scoreboard:
        _time(bench, "Given", bench.scoreboard.read_text())


def _time(bench, source, text):
    # A final event would join the history, and change the next run's work.
    body = json.loads(text.replace("STATUS_FINAL", "STATUS_PLAY_COMPLETE"))
    earlier, whole = (orjson.dumps(each) for each in (_without_last_holes(body), body))
    cases = {"into a new tournament": earlier, "with twenty new holes": whole, "again": whole}
    times, parsing = {name: [] for name in cases}, []
    with bench.server() as server:
        for _ in range(RUNS):
            api = Api(server.client)
            for name, body in cases.items():
                began = time.perf_counter()
                reply = server.client.post(f"{api.path}/feeds/espn", content=body)
                times[name].append(time.perf_counter() - began)
                api.snapshot(min_seq=reply.raise_for_status().json()["seq"])
                time.sleep(PAUSE_SECONDS)
            parsing.append(seconds(json.loads, whole))
    for name, each in times.items():
        report(f"{source}: {name}", spread(each))
    report(f"{source}: json.loads of its {len(whole):,} bytes", spread(parsing))


def _without_last_holes(body):
    """The same body, with a hole fewer for each of twenty players."""
    body = copy.deepcopy(body)
    for player in body["events"][0]["competitions"][0]["competitors"][:20]:
        last = [each for each in player["linescores"] if each.get("linescores")][-1]
        last["value"] -= last["linescores"].pop()["value"]
    return body
