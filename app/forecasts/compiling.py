"""Compiling the kernels in other processes, since numba never gives back the 200 MB it takes.

The caller then loads them from numba's cache, or compiles whatever it does not find there.
This module imports little, so that such a process can start before the server does, and quickly.
"""

import gc
import multiprocessing
import signal
from collections.abc import Callable
from functools import cache
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any, NamedTuple, cast

import cutline  # noqa: F401  it says where a read-only install keeps its kernels
from sim_core.kernel_cache import fingerprint
from sim_core.simulate.kernel import play_blocks
from sim_core.simulate.tallies import call_simulator

_CALLERS = "sim_core.forecast", "sim_core.markets.pools", "sim_core.markets.matchups"
_OBJECTS_A_COLLECTION = 100_000  # at Python's 700, collections take a tenth of the time

Step = Callable[[], None]


class Compiling(NamedTuple):
    """Each returns once those kernels are in the cache, or their process has failed."""

    wait_for_plan: Step
    wait_for_simulator: Step
    wait_for_markets: Step


@cache
def begin_compiling() -> Compiling:
    """A first forecast needs the simulator and the plan's kernels, so they compile side by side."""
    folder = cast(str | None, cast(Any, play_blocks).stats.cache_path)
    simulator, markets = compile_apart(folder, call_simulator, _call_markets)
    (plan,) = compile_apart(folder, call_plan_kernels)
    return Compiling(plan, simulator, markets)


def compile_apart(folder: str | None, *steps: Step) -> list[Step]:
    """Begin these in turn in another process, and return a way to wait for each.

    It is done once for each version of the kernels, as files in their cache's `folder` record.
    """
    version = "-".join(map(fingerprint, _CALLERS))
    marks = [Path(folder or "", f"compiled-{step.__name__}-{version}") for step in steps]
    if folder is None or all(mark.exists() for mark in marks):  # None: nowhere to keep them
        return [lambda: None for _ in steps]
    spawning = multiprocessing.get_context("spawn")  # a fork would copy the server's threads
    ours, theirs = zip(*(spawning.Pipe(duplex=False) for _ in steps), strict=True)
    process = spawning.Process(target=_call, args=(steps, marks, theirs), daemon=True)
    process.start()
    for end in theirs:
        end.close()

    def until_closed(end: Connection) -> Step:
        def wait_for() -> None:
            wait([end])
            if end is ours[-1]:
                process.join()

        return wait_for

    return [until_closed(end) for end in ours]


def call_plan_kernels() -> None:
    """Plan a forecast from the middle of round 2, which calls every kernel but the simulator."""
    from cutline.model_file import load_model
    from sim_core.generate import simulated_event
    from sim_core.live.situation import assess
    from sim_core.simulate.plan import make_plan

    tournament, facts = simulated_event(model := load_model(), players=12)
    facts.strokes[:, 2:] = facts.strokes[:, 1, 9:] = 0
    facts.status, facts.winner_id, facts.exits = None, None, {}
    facts.set_shot(tournament.players[0].id, 2, 10, 1, "fairway", 150)
    make_plan(assess(tournament, facts, model), 0)


def _call_markets() -> None:
    from app.forecasts.cache import call_market_kernels
    from cutline.model_file import load_model

    call_market_kernels(load_model())


def _call(steps: list[Step], marks: list[Path], ends: list[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it without a traceback
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    for step, mark, end in zip(steps, marks, ends, strict=True):
        step()
        mark.touch()
        end.close()
