"""The rule that only a settled market is exactly 0 or 1, and every floor that upholds it."""

import numpy as np

from sim_core.arrays import Bools, Floats

UNSEEN = 1e-9  # the chance given to what can happen, but did in no simulation
# A forecast's markets must nest and add up, which a floor on each would break. It mixes in whole
# tournaments instead: each player's best and worst case, with this weight beside the simulations.
EXTREME_WEIGHT = 1e-7
DECIMALS = 10  # enough to show either

_NOISE = 1e-13  # what floating-point sums may leave between a settled market and 0 or 1
_SINGLE = np.finfo(np.float32)


def kept_open(
    chance: Floats | float, possible: Bools | bool, avoidable: Bools | bool, least: float = UNSEEN
) -> Floats:
    """A chance, held off 0 if the thing can happen and off 1 if it can fail to."""
    return np.asarray(np.clip(chance, least * possible, 1 - least * avoidable))


def with_extremes(simulated: Floats, in_extremes: Floats, extremes: int) -> Floats:
    """A simulated chance, mixed with that many extreme cases, in some of which the thing happens.

    (simulated + EXTREME_WEIGHT in_extremes) / (1 + EXTREME_WEIGHT extremes)
    """
    return (simulated + EXTREME_WEIGHT * in_extremes) / (1 + EXTREME_WEIGHT * extremes)


def open_shares(chances: Floats) -> Floats:
    """The chances of rivals who can all still win, adding up to 1. Each has his best case."""
    floored = np.maximum(chances, EXTREME_WEIGHT)
    shares: Floats = floored / floored.sum()
    return shares


def rounded(chances: Floats, decimals: int = DECIMALS) -> list[float]:
    """Shortened, though never to the 0 or 1 that would call an open market settled."""
    held = kept_open(chances, True, True, 10.0**-decimals)
    kept: list[float] = np.where(_is_open(chances), held, chances).round(decimals).tolist()
    return kept


def single_precision(chances: Floats) -> Floats:
    """As 32-bit floats, with no open market made 0 or 1. NaN and other numbers are only cast."""
    held = kept_open(chances, False, True, float(_SINGLE.epsneg))
    return np.where(_is_open(chances), held, chances).astype(np.float32)


def _is_open(chances: Floats) -> Bools:
    return (chances > _NOISE) & (chances < 1 - _NOISE)
