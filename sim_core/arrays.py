"""Names for the array types that the package passes around, and arrays for kernels to work in."""

from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]

_CACHE_LINE = 64  # bytes


def aligned(kind: type, *shape: int) -> NDArray[Any]:
    """Empty, and starting on a cache line. In NumPy's own arrays, each vector straddles two."""
    space = np.empty(np.dtype(kind).itemsize * prod(shape) + _CACHE_LINE, np.uint8)
    return np.ndarray(shape, kind, space, -space.ctypes.data % _CACHE_LINE)
