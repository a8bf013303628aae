"""One BLAS thread, as in a server: more slow these small matrices, and change last digits."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import scipy.linalg  # noqa: F401  (loaded now, so that its BLAS is found too)
from threadpoolctl import ThreadpoolController

_LIBRARIES = ThreadpoolController()  # finding them takes milliseconds
_lock, _limit, _callers = threading.Lock(), ExitStack(), 0


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """The limit is the whole process's, so the last caller to leave restores the user's own."""
    global _callers
    with _lock:
        if not _callers:
            _limit.enter_context(_LIBRARIES.limit(limits=1, user_api="blas"))
        _callers += 1
    try:
        yield
    finally:
        with _lock:
            _callers -= 1
            if not _callers:
                _limit.close()
