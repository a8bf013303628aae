"""How soon commands answer, each beside Python loading no more than the libraries that it needs."""

import tempfile
import time
from statistics import median

import httpx
import psutil

from benchmarks.bench import cutline, python, report, seconds, serving
from benchmarks.events import FRIDAY, Play
from tests.history_files import write_folder
from tests.serving import cutline_process

RUNS = 3


def _beside(libraries):
    took = median(seconds(python, f"import {libraries}") for _ in range(RUNS))
    return f"importing {libraries}: {took:.2f} s"


def start(bench):
    """From starting a process to its answer."""
    with bench.data_dir() as folder:
        took = median(seconds(cutline, "--help", data_dir=folder) for _ in range(3 * RUNS))
        report("cutline --help", f"{took:.2f} s", _beside("typer.rich_utils"))
        with serving(folder) as server:
            play = Play(server.client, bench.event())
            play.skip(hours=FRIDAY)
        took = median(first_forecast(folder, play.path) for _ in range(RUNS))
        beside = _beside("fastapi, numba, scipy.linalg, sqlalchemy, uvicorn")
        report("cutline serve, to a stored event's first forecast", f"{took:.2f} s", beside)
        took = median(first_forecast(folder, play.path, compiled=False) for _ in range(RUNS))
        report("The same with nothing compiled, as after an install", f"{took:.2f} s")


def first_forecast(folder, path, compiled=True):
    cache = {} if compiled else {"NUMBA_CACHE_DIR": tempfile.mkdtemp(dir=folder)}
    began = time.perf_counter()
    with cutline_process("serve", CUTLINE_DATA_DIR=folder, **cache) as (process, url):
        httpx.get(f"{url}{path}/predictions", timeout=60, trust_env=False).raise_for_status()
        took = time.perf_counter() - began
        for compiler in psutil.Process(process.pid).children():  # or it would slow the next run
            compiler.kill()
        return took


def import_one_event(bench):
    """`cutline import` of one new event, and `cutline ratings` after it."""
    ids = bench.history.events.sort("start_date")["event_id"].tail(RUNS)
    folders = [write_folder(bench.history.event(id_), bench.folder / f"event {id_}") for id_ in ids]
    with bench.data_dir(with_history=True) as data_dir:
        for id_ in ids:
            cutline("forget", id_, data_dir=data_dir)
        took = median(seconds(cutline, "import", each, data_dir=data_dir) for each in folders)
        rated = median(seconds(cutline, "ratings", data_dir=data_dir) for _ in range(RUNS))
    report(
        f"Into a history of {bench.history.events.height:,} events",
        f"{took:.2f} s",
        _beside("numpy, polars, pydantic_settings, sqlalchemy, typer"),
    )
    report("Rating everyone afterwards", f"{rated:.2f} s")
