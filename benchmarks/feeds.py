"""How long a server takes to answer a provider's body, through HTTP.

Usage: python benchmarks/feeds.py [SCOREBOARD.json]. By default the body is a generated event's.
"""

import argparse
import copy
import json
import statistics
import sys
import tempfile
import time
from pathlib import Path

import orjson

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.feed_bodies import Event
from tests.serving import KEY, cutline_process, ready_client

RUNS = 15
PAUSE_SECONDS = 0.2  # a provider is polled far less often than this


def without_last_holes(body):
    """The same body, with a hole fewer for each of twenty players."""
    body = copy.deepcopy(body)
    for player in body["events"][0]["competitions"][0]["competitors"][:20]:
        last = [each for each in player["linescores"] if each.get("linescores")][-1]
        last["value"] -= last["linescores"].pop()["value"]
    return body


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("body", nargs="?", type=Path)
    path = parser.parse_args().body
    text = path.read_text() if path else json.dumps(Event(156, cut=65).finish().scoreboard())
    # A final event would join the history, and change the next run's work.
    body = json.loads(text.replace("STATUS_FINAL", "STATUS_PLAY_COMPLETE"))
    earlier, whole = (orjson.dumps(each) for each in (without_last_holes(body), body))
    cases = {"Into a new tournament": earlier, "With twenty new holes": whole, "Again": whole}
    times = {name: [] for name in cases}
    with (
        tempfile.TemporaryDirectory() as folder,
        cutline_process("serve", CUTLINE_DATA_DIR=folder, CUTLINE_API_KEY=KEY) as (_, url),
        ready_client(url) as client,
    ):
        for run in range(RUNS):
            tournament = f"/v1/tournaments/run-{run}"
            for name, body in cases.items():
                began = time.perf_counter()
                reply = client.post(f"{tournament}/feeds/espn", content=body).raise_for_status()
                times[name].append(1000 * (time.perf_counter() - began))
                client.get(f"{tournament}/predictions", params={"min_seq": reply.json()["seq"]})
                time.sleep(PAUSE_SECONDS)
    print(f"A body of {len(whole):,} bytes, {RUNS} runs")
    for name, each in times.items():
        print(f"{name:24} median {statistics.median(each):4.0f} ms, most {max(each):4.0f} ms")


if __name__ == "__main__":
    main()
