"""How every kernel is compiled: once, cached on disk, and run with the GIL released."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {
    "cache": True,
    "nogil": True,
    "forceinline": True,
    "error_model": "numpy",
    # Reordering sums lets LLVM vectorise them; NaN and infinity keep their meaning.
    "fastmath": {"reassoc", "contract", "arcp", "nsz"},
}


def kernel(function: Function) -> Function:
    """numba's cache watches one file, so a kernel may call only kernels of its own module."""
    return cast(Function, numba.njit(**_OPTIONS)(function))


def lean_kernel(function: Function) -> Function:
    """A kernel that allocates nothing, and so is spared counting references to every slice."""
    options: dict[str, Any] = _OPTIONS | {"_nrt": False}
    return cast(Function, numba.njit(**options)(function))
