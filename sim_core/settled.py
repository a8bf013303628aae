"""The rule that only a settled market is exactly 0 or 1."""

import numpy as np

from sim_core.arrays import Floats

DECIMALS = 10
_NOISE = 1e-13  # what floating-point sums may leave between a settled market and 0 or 1


def rounded(chances: Floats, decimals: int = DECIMALS) -> list[float]:
    """Shortened, though never to the 0 or 1 that would call an open market settled."""
    least = 10.0**-decimals
    is_open = (chances > _NOISE) & (chances < 1 - _NOISE)
    kept: list[float] = (
        np.where(is_open, chances.clip(least, 1 - least), chances).round(decimals).tolist()
    )
    return kept
