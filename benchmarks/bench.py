"""What every part of the benchmark shares: the yardstick, the events, servers and the report."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import httpx
import numpy as np
import psutil

from benchmarks import events
from cutline.history.folder import read_folder
from tests.cluster import running_cluster
from tests.history_files import write_folder
from tests.made_up_history import made_up_history
from tests.serving import CUTLINE, KEY, cutline_process, ready_client


class Server(NamedTuple):
    client: httpx.Client
    process: psutil.Process


@dataclass
class Bench:
    yardstick_script: Path
    real_history: Path | None
    scoreboard: Path | None
    seed: int
    every: int  # of a whole event's scores, each nth is timed
    folder: Path  # for files that last as long as the run
    routes: Sequence[str] = ()  # the ends of those that readers ask for; by default, all
    _events: dict[int, events.Event] = field(default_factory=dict)

    def run_yardstick(self) -> float:
        return float(subprocess.check_output([sys.executable, self.yardstick_script]))

    @cached_property
    def yardstick(self) -> float:
        """Simulations a second. Ask before starting a server."""
        return self.run_yardstick()

    def event(self, players=156) -> events.Event:
        if players not in self._events:
            self._events[players] = events.generated(1, self.seed, players)
        return self._events[players]

    @cached_property
    def history_folder(self) -> Path:
        if self.real_history:
            return self.real_history
        return write_folder(made_up_history(self.seed, 48, 195), self.folder / "history")

    @cached_property
    def history(self):
        return read_folder(self.history_folder)

    @cached_property
    def past_event(self) -> events.Event:
        """The history's latest with a full field or, failing that, its latest."""
        sizes = dict(self.history.entries.group_by("event_id").len().rows())
        scored = self.history.events.join(self.history.holes, on="event_id", how="semi")
        ids = scored.sort("start_date", descending=True)["event_id"]
        full = next((id_ for id_ in ids if sizes[id_] >= 150), None)
        return next(events.real(1, self.history_folder, full))

    @contextmanager
    def data_dir(self, with_history=False):
        with tempfile.TemporaryDirectory() as folder:
            if with_history:
                shutil.copytree(self._imported, folder, dirs_exist_ok=True)
            yield folder

    @contextmanager
    def server(self, with_history=False, **settings):
        """An embedded one, on a database of its own."""
        with self.data_dir(with_history) as folder, serving(folder, **settings) as server:
            yield server

    @cached_property
    def _imported(self) -> Path:
        cutline("import", self.history_folder, data_dir=self.folder / "imported")
        return self.folder / "imported"


@contextmanager
def serving(data_dir, **settings):
    given = {"CUTLINE_DATA_DIR": data_dir, "CUTLINE_API_KEY": KEY, **settings}
    with cutline_process("serve", **given) as (process, url), ready_client(url) as client:
        yield Server(client, psutil.Process(process.pid))


@contextmanager
def shared_server(workers=0):
    """One on Redis and PostgreSQL. Yield it, and its workers' processes."""
    with running_cluster(1, workers, CUTLINE_THREADS="") as cluster:
        server, *others = (psutil.Process(each.pid) for each in cluster.processes.values())
        yield Server(cluster.clients["server 0"], server), others


def cutline(*arguments, data_dir):
    environment = os.environ | {"CUTLINE_DATA_DIR": str(data_dir)}
    subprocess.run([CUTLINE, *arguments], env=environment, check=True, capture_output=True)


def python(code):
    subprocess.run([sys.executable, "-c", code], check=True)


def seconds(work, /, *arguments, **options) -> float:
    began = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - began


def cpu_seconds(process) -> float:
    return sum(process.cpu_times()[:2])


def megabytes(process) -> str:
    """Resident, on Linux."""
    peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]
    return f"{process.memory_info().rss / 2**20:.0f} MB, peak {int(peak) / 2**10:.0f}"


def spread(times) -> str:
    """Of too few times for a p99, it gives the most."""
    p50, p99, most = 1000 * np.percentile(times, [50, 99, 100])
    tail = f"p99 {p99:.1f}" if len(times) >= 100 else f"most {most:.1f}"
    return f"p50 {p50:.1f} ms, {tail} (of {len(times):,})"


def report(work: str, figure: str, beside: str = "") -> None:
    print(f"  {work:58} {figure:40} {beside}".rstrip(), flush=True)
