"""Keyed draws: a fixed pool of normals, and the keys that pick a place in it."""

from functools import cache, lru_cache
from hashlib import blake2b

import numpy as np
from numpy import uint64
from scipy.special import ndtri

from sim_core.arrays import Floats, Ints
from sim_core.jit import inner_kernel
from sim_core.simulate.kernel_data import LANES, NORMAL_UNIT

NORMALS = 1 << 16  # in the pool
SKILL, SCORE, WITHDRAWAL, SHARED = 0, 1, 2, 3  # the streams of each key


@lru_cache(maxsize=1 << 16)
def key(*name: str | int) -> int:
    """Draws are keyed by name, so that adding a player leaves everyone else's alone."""
    return int.from_bytes(blake2b(ascii(name).encode(), digest_size=7).digest())


@cache
def normals() -> Ints:
    """Evenly spaced normal quantiles in a fixed shuffle, wrapped so any start fills a block."""
    quantiles = ndtri((np.arange(NORMALS) + 0.5) / NORMALS)
    pool = np.random.RandomState(0).permutation(quantiles)  # RandomState's stream never changes
    wrapped: Floats = np.concatenate([pool, pool[:LANES]])
    return np.rint(NORMAL_UNIT * wrapped).astype(np.int16)


@inner_kernel
def place(key: int, stream: int, number: int, index: int) -> int:
    """Where in the pool the draws of block `index` start: SplitMix64 of the key and a counter."""
    counter = uint64((index * 16 + number) * 4 + stream)
    mixed = uint64(key) + counter * uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> uint64(27))) * uint64(0x94D049BB133111EB)
    return int(mixed >> uint64(32)) % NORMALS
