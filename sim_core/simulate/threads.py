"""Running the kernel on one thread or several."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from multiprocessing import current_process
from typing import TypeVar

import numpy as np

from sim_core.simulate.kernel_data import LANES, Run

Result = TypeVar("Result")

_MOST_THREADS = 256  # one is started only when none is idle


def new_run(first: int, end: int, extremes: bool = False) -> Run:
    return Run(np.zeros(1, np.int64), int(first), int(end), extremes)


def on_threads(play: Callable[[int], Result], run: Run, threads: int) -> list[Result]:
    """Call `play` with 0 on this thread, and with 1, 2... on others, to share the run's blocks.

    A thread that has not begun by the time that none are left is not waited for.
    """
    blocks = -(-(run.end - run.first) // LANES)
    pool = _pool(current_process().pid)
    others = [pool.submit(play, nth) for nth in range(1, min(threads, blocks))]
    return [play(0), *(other.result() for other in others if not other.cancel())]


@cache
def _pool(_process: int | None) -> ThreadPoolExecutor:
    """Waking a thread is quicker than starting one. A forked process has none of its parent's."""
    return ThreadPoolExecutor(_MOST_THREADS, thread_name_prefix="simulate")
