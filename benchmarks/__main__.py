"""Time Cutline through each of its interfaces, beside baselines from the same run.

It starts its own servers on loopback, and needs Linux and an otherwise idle machine.
"""

import argparse
import os
import random
import resource
import tempfile
from pathlib import Path

from threadpoolctl import threadpool_limits

from benchmarks import (
    adjustments,
    archive,
    client,
    commands,
    data_golf,
    feeds,
    first_run,
    groups,
    latency,
    library,
    markets,
    memory,
    page,
    pool_pricing,
    pools,
    readers,
    settlement,
    shots,
    simulations,
    traffic,
    value,
    views,
    world,
)
from benchmarks.bench import Bench, seconds

PARTS = {
    "simulations": simulations.rate,
    "error": simulations.error,
    "latency": latency.whole_events,
    "sizes": latency.sizes,
    "shots": shots.whole_event,
    "subscribers": traffic.subscribers,
    "polling": traffic.polling,
    "ingest": traffic.ingest,
    "markets": markets.first_requests,
    "adjustments": adjustments.writes_and_previews,
    "value": value.first_requests,
    "groups": groups.first_requests,
    "flood": markets.flood,
    "settlement": settlement.whole_log,
    "pools": pools.open_pages,
    "pool-pricing": pool_pricing.by_rules,
    "data-golf": data_golf.every_route,
    "readers": readers.every_route,
    "library": library.forecasts,
    "library-calls": library.calls,
    "client": client.beside_plain_requests,
    "start": commands.start,
    "follow": first_run.follow,
    "import": commands.import_one_event,
    "memory": memory.peaks,
    "archive": archive.whole_history,
    "world": world.every_tour,
    "feeds": feeds.bodies,
    "page": page.paint_and_frames,
    "views": views.every_view,
}


def main():
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument(
        "yardstick",
        type=Path,
        nargs="?",
        default=Path(__file__).with_name("yardstick.py"),
        help="a script that prints simulations a second; default: benchmarks/yardstick.py",
    )
    parser.add_argument("--history", type=Path, metavar="FOLDER", help="of real events")
    parser.add_argument("--scoreboard", type=Path, metavar="FILE", help="ESPN's, of a whole event")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="these parts")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="default: new")
    parser.add_argument("--every", type=int, default=20, metavar="N", help="time each nth score")
    parser.add_argument(
        "--routes", nargs="+", default=[], metavar="END", help="for readers: such as what-if or mix"
    )
    options = parser.parse_args()
    paths = options.yardstick, options.history, options.scoreboard
    if missing := [path for path in paths if path and not path.exists()]:
        parser.error(f"{missing[0]} does not exist")
    if options.every < 1:
        parser.error("--every must be at least 1")
    if unknown := [end for end in options.routes if not readers.chosen([end])]:
        parser.error(f"no read route ends in {unknown[0]}")

    for name in [name for name in os.environ if name.startswith("CUTLINE_")]:
        del os.environ[name]  # or the servers would write to the user's own database
    os.environ["CUTLINE_LOG_LEVEL"] = "warning"
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    print(f"Events are generated from seed {options.seed}. There are {os.cpu_count()} cores.")
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):
        bench = Bench(*paths, options.seed, options.every, Path(folder), options.routes)
        for name in options.only:
            print(f"\n{name}: {PARTS[name].__doc__}", flush=True)
            print(f"  ({seconds(PARTS[name], bench):.0f} s)")


if __name__ == "__main__":
    main()
