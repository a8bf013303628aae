"""Serving the app with uvicorn."""

import ctypes
import gc
import logging
import os
import socket
import sys
import threading
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

import uvicorn
from fastapi import FastAPI
from threadpoolctl import threadpool_limits

from app.platform import limits
from app.platform.memory import hoard_nothing
from app.platform.settings import Settings
from cutline.errors import CutlineError

logger = logging.getLogger(__name__)

_BACKLOG = 4096
_M_ARENA_MAX = -8  # of glibc's mallopt
_TCP_OPTIONS = {  # which each connection inherits, where the system has them
    "TCP_NODELAY": 1,
    "TCP_NOTSENT_LOWAT": 2**17,  # or the kernel would hold megabytes for each stalled subscriber
    "TCP_USER_TIMEOUT": 60_000,  # milliseconds, after which he is dropped
}


class _Draining(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, drain: Callable[[], Awaitable[None]]) -> None:
        super().__init__(config)
        self._drain = drain

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        logger.info("Shutting down")
        await self._drain()
        await super().shutdown(sockets)


class Server:
    """It listens from the moment that it is made. Port 0 takes any free port.

    It goes on serving while it awaits `drain`, and then stops.
    """

    def __init__(
        self, app: FastAPI, host: str, port: int, drain: Callable[[], Awaitable[None]]
    ) -> None:
        config = uvicorn.Config(
            app,
            log_config=None,
            access_log=False,
            backlog=_BACKLOG,
            limit_concurrency=limits.SUBSCRIBERS + limits.OTHER_CONNECTIONS,
            timeout_graceful_shutdown=5,
            ws_per_message_deflate=False,  # it would compress each snapshot for each subscriber
            ws_max_size=4096,
        )
        self._uvicorn = _Draining(config, drain)
        family, shown = (socket.AF_INET6, f"[{host}]") if ":" in host else (socket.AF_INET, host)
        try:
            self._socket = socket.create_server((host, port), family=family, backlog=_BACKLOG)
        except OSError as error:
            raise CutlineError(f"Cannot listen on {shown}:{port}: {error.strerror}") from None
        for name, value in _TCP_OPTIONS.items():
            if hasattr(socket, name):
                self._socket.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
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


CreateServer = Callable[[Settings, str, int], Server]  # from the settings, a host and a port


def tune_process() -> None:
    """Settings of the whole process, for one that serves or simulates."""
    threadpool_limits(1)  # BLAS threads slow these small matrices, and could change last digits
    sys.setswitchinterval(0.0002)  # the longest that one thread's Python keeps another waiting
    # For polars, if a history needs it: leave the cores to forecasts, and hoard no memory.
    os.environ.setdefault("POLARS_MAX_THREADS", "1")
    hoard_nothing()
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_ARENA_MAX, 1)  # so that what one thread frees, another can use
    gc.freeze()  # later collections skip all that was imported
    # Short collections, and few full ones: by default, one feed's body would set one off.
    gc.set_threshold(2_000, 1, 500)
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):  # macOS refuses its own "unlimited"
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))  # a socket for each subscriber
