"""How every kernel is compiled: once, cached on disk, and run with the GIL released."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """numba's cache watches one file, so a kernel may call only kernels of its own module."""
    # Reordering sums lets LLVM vectorise them; NaN and infinity keep their meaning.
    options = {"reassoc", "contract", "arcp", "nsz"}
    compiler = numba.njit(
        cache=True, nogil=True, fastmath=options, error_model="numpy", forceinline=True
    )
    return cast(Function, compiler(function))
