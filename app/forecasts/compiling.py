"""Compiling the kernels in a process of its own, since numba never gives back the 200 MB it takes.

The caller then loads them from numba's cache, or compiles whatever it does not find there.
This module imports none of the server, so that such a process is quick to start.
"""

import gc
import multiprocessing
import signal
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

import cutline  # noqa: F401  it says where a read-only install keeps its kernels
from sim_core.forecast import forecast
from sim_core.generate import simulated_event
from sim_core.kernel_cache import fingerprint
from sim_core.model import Model
from sim_core.simulate.kernel import play_blocks

_CALLERS = "sim_core.forecast", "sim_core.markets.pools"  # of every kernel that prices need
_OBJECTS_A_COLLECTION = 100_000  # at Python's 700, collections take a tenth of the time


def kernel_folder() -> str | None:
    return cast(str | None, cast(Any, play_blocks).stats.cache_path)


def compile_forecast_kernels(model: Model) -> None:
    compile_apart(kernel_folder(), call_forecast_kernels, model)


def compile_apart(folder: str | None, call_kernels: Callable[[Model], None], model: Model) -> None:
    """Once for each version of the kernels, as a file in their cache's `folder` records."""
    if folder is None:  # they have nowhere to be kept
        return
    done = Path(folder, "-".join(["compiled", call_kernels.__name__, *map(fingerprint, _CALLERS)]))
    if not done.exists():
        spawning = multiprocessing.get_context("spawn")  # a fork would copy the server's threads
        process = spawning.Process(target=_call, args=(call_kernels, model, done), daemon=True)
        process.start()
        process.join()


def call_forecast_kernels(model: Model) -> None:
    """Forecast from the middle of round 2, which calls every kernel."""
    tournament, facts = simulated_event(model, players=12)
    facts.strokes[:, 2:] = facts.strokes[:, 1, 9:] = 0
    facts.status, facts.winner_id, facts.exits = None, None, {}
    facts.set_shot(tournament.players[0].id, 2, 10, 1, "fairway", 150)
    forecast(tournament, facts, model, sims=100)


def _call(call_kernels: Callable[[Model], None], model: Model, done: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it without a traceback
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    call_kernels(model)
    done.touch()
