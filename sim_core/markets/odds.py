"""A chance as a price, with no margin, and how far simulation may have left it out."""

from fractions import Fraction
from functools import lru_cache
from math import sqrt
from typing import Literal

OddsFormat = Literal["percent", "decimal", "american", "fractional"]
Odds = float | int | str | None

_FRACTION_TOLERANCE = 0.01  # of the winnings


@lru_cache(maxsize=1 << 14)
def as_odds(chance: float, odds_format: OddsFormat) -> Odds:
    """None where the format has no way to say that a market is settled."""
    if odds_format == "percent":
        return round(100 * chance, 8)
    if chance in (0, 1):
        return 1.0 if chance and odds_format == "decimal" else None
    against = (1 - chance) / chance
    if odds_format == "decimal":
        return round(1 + float(f"{against:.4g}"), 14)
    if odds_format == "american":
        return round(100 * against if against >= 1 else -100 / against)
    longer, shorter = _simplest(max(against, 1 / against)).as_integer_ratio()
    return f"{longer}/{shorter}" if against >= 1 else f"{shorter}/{longer}"


def standard_error(chance: float, sims: float) -> float:
    """The binomial one, which a share of a place never exceeds. It is 0 only once settled."""
    if chance in (0, 1):
        return 0.0
    variance = chance * (1 - chance)
    least = 1 / sims if sims > 4 else 0.25  # a reply may have thousands, and `max` is slow
    return sqrt((variance if variance > least else least) / (sims if sims > 1 else 1))


def shown_error(chance: float, sims: float) -> float:
    """To seven decimals."""
    return round(standard_error(chance, sims) * 1e7) / 1e7


def _simplest(ratio: float) -> Fraction:
    """The fraction of least denominator that is close to a ratio of 1 or more."""
    below = 1
    while abs(round(ratio * below) / below - ratio) > _FRACTION_TOLERANCE * ratio:
        below += 1
    return Fraction(round(ratio * below), below)
