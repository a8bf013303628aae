"""The executor behind a fit or a backtest: this machine's cores, or a Dask cluster."""

from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec
from multiprocessing import get_context

import scipy.linalg  # noqa: F401 - loads every BLAS, so that each can be limited
from threadpoolctl import threadpool_limits

from app.platform.settings import load_settings
from cutline.errors import CutlineError, InvalidError
from sim_core.workers import HERE, Workers

MOST_BY_DEFAULT = 3  # each holds a copy of the history, and more would take over 2 GB
CONNECT_SECONDS = 10.0


@contextmanager
def open_workers(processes: int | None, scheduler: str | None) -> Iterator[Workers]:
    if processes and scheduler:
        raise InvalidError("Give --workers or --dask, not both")
    count = processes or min(load_settings().threads, MOST_BY_DEFAULT)
    # A threaded BLAS adds in another order, and the results must not depend on who computes them.
    with threadpool_limits(1):
        if scheduler:
            yield from _cluster(scheduler)
        elif count > 1:
            yield from _processes(count)
        else:
            yield HERE


def _processes(count: int) -> Iterator[Workers]:
    # polars has threads running, so forking is unsafe.
    pool = ProcessPoolExecutor(count, get_context("spawn"), initializer=_use_one_thread)
    try:
        yield Workers(pool, count)
    except BrokenExecutor:
        raise CutlineError("A worker died, perhaps short of memory; try fewer --workers") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _use_one_thread() -> None:
    threadpool_limits(1)


def _cluster(address: str) -> Iterator[Workers]:
    if not find_spec("distributed"):
        raise CutlineError("--dask needs the extra: pip install '.[dask]' in a clone")
    import dask.config

    distributed = import_module("distributed")  # optional, and without types

    try:
        # A client made with a malformed address hangs as it closes.
        distributed.comm.get_address_host_port(address)
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise CutlineError(f"No Dask scheduler answers at {address}: {error}") from None
    # Each worker is sent the history, which is over the size at which Dask warns.
    with client, dask.config.set({"distributed.admin.large-graph-warning-threshold": "10GB"}):
        count = len(client.nthreads())
        if not count:
            raise CutlineError(f"The Dask scheduler at {address} has no workers")
        if not all(client.run(find_spec, "sim_core").values()):
            raise CutlineError(f"Install Cutline on every worker of {address}")
        try:
            yield Workers(client.get_executor(pure=False), count)
        except distributed.KilledWorker:
            raise CutlineError("Dask workers died, perhaps short of memory") from None
