"""Names for the array types that the package passes around, and quick ways to make and sum them."""

from math import prod
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]

CACHE_LINE = 64  # bytes


def aligned(kind: DTypeLike, *shape: int) -> NDArray[Any]:
    """Empty, and starting on a cache line. In NumPy's own arrays, each vector straddles two."""
    space = np.empty(np.dtype(kind).itemsize * prod(shape) + CACHE_LINE, np.uint8)
    return np.ndarray(shape, kind, space, -space.ctypes.data % CACHE_LINE)


def count(values: Bools | Ints) -> int:
    """How many are true, which `sum` and `any` take three times as long to say of a few."""
    return int(np.count_nonzero(values))


def by_card(values: Ints | Bools) -> Ints:
    """The sum over the holes, which `sum` is several times slower at for so short an axis."""
    sums: Ints = np.einsum("...h->...", values, dtype=int)
    return sums
