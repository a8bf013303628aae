"""Keyed draws: a fixed pool of normals, and the keys that pick a place in it."""

from functools import cache, lru_cache
from hashlib import blake2b

import numpy as np
from scipy.special import ndtri

from sim_core.arrays import Floats
from sim_core.simulate import kernel


@lru_cache(maxsize=1 << 16)
def key(*name: str | int) -> int:
    """Draws are keyed by name, so that adding a player leaves everyone else's alone."""
    return int.from_bytes(blake2b(ascii(name).encode(), digest_size=7).digest())


@cache
def normals() -> Floats:
    """Evenly spaced normal quantiles in a fixed shuffle, wrapped so any start fills a block."""
    quantiles = ndtri((np.arange(kernel.NORMALS) + 0.5) / kernel.NORMALS)
    pool = np.random.RandomState(0).permutation(quantiles)  # RandomState's stream never changes
    return np.concatenate([pool, pool[: kernel.LANES]]).astype(np.float32)
