"""Serving the app with uvicorn."""

import gc
import logging
import os
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import uvicorn
from threadpoolctl import threadpool_limits

from app.errors import CutlineError
from app.settings import Settings
from app.wiring import create_app

_BACKLOG = 4096


class Server:
    """It listens from the moment that it is made. Port 0 takes any free port."""

    def __init__(self, settings: Settings, host: str, port: int) -> None:
        config = uvicorn.Config(
            create_app(settings),
            log_config=None,
            access_log=False,
            backlog=_BACKLOG,
            timeout_graceful_shutdown=3,
            ws_per_message_deflate=False,  # it would compress each snapshot for each subscriber
            ws_max_size=4096,
        )
        self._uvicorn = uvicorn.Server(config)
        family, shown = (socket.AF_INET6, f"[{host}]") if ":" in host else (socket.AF_INET, host)
        try:
            self._socket = socket.create_server((host, port), family=family, backlog=_BACKLOG)
        except OSError as error:
            raise CutlineError(f"Cannot listen on {shown}:{port}: {error.strerror}") from None
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.url = f"http://{shown}:{self._socket.getsockname()[1]}"

    def run(self) -> None:
        self._uvicorn.run([self._socket])

    @contextmanager
    def in_background(self) -> Iterator[None]:
        thread = threading.Thread(target=self.run, name="server", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._uvicorn.should_exit = True
            thread.join()


def tune_process() -> None:
    """Settings of the whole process, for one whose job is to serve."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    threadpool_limits(1)  # BLAS threads slow these small matrices, and could change last digits
    sys.setswitchinterval(0.001)  # the longest that a forecast's Python keeps the loop waiting
    # For polars, if a history needs it: leave the cores to forecasts, and hoard no memory.
    os.environ.setdefault("POLARS_MAX_THREADS", "1")
    os.environ.setdefault("_RJEM_MALLOC_CONF", "narenas:1,dirty_decay_ms:0,muzzy_decay_ms:0")
    gc.freeze()  # later collections skip all that was imported
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):  # macOS refuses its own "unlimited"
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))  # a socket for each subscriber
