"""The model, after "Modelling Game Outcomes In-Running". See docs/model/in-running.md."""

from dataclasses import asdict, dataclass

import numpy as np
from scipy.special import ndtr, ndtri

from sim_core.arrays import Floats
from sim_core.settled import kept_open

QUARTERS = 4
EXPONENTS = (0.05, 4.0)  # above 0, so that the lead is all that counts at the end
LONGEST_SHOT = 0.001  # the least pre-game probability for either side
SHIFT = 0.1  # of the pre-game probability, in the article's experiment

_LARGEST = 1e6


@dataclass(frozen=True)
class Parameters:
    """With r of the game left, a home lead L and a pre-game probability p, P(home win) = Φ(z):

    z = intercept + lead L / r^lead_exponent + home r^home_exponent
        + price Φ⁻¹(p) r^price_exponent
    """

    intercept: float
    lead: float
    home: float
    price: float
    lead_exponent: float
    home_exponent: float
    price_exponent: float

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            low, high = EXPONENTS if name.endswith("exponent") else (-_LARGEST, _LARGEST)
            if not low <= value <= high:
                raise ValueError(f"{name} must be from {low:g} to {high:g}, not {value:g}")
        if self.lead <= 0:
            raise ValueError("lead must be above 0, since a lead helps the side that holds it")


@dataclass(frozen=True)
class Moments:
    """States of play, of one game or of many."""

    lead: Floats  # the home score less the away score
    elapsed: Floats  # the share of the game gone, 0 to 1
    pre_game: Floats  # the probability of a home win


def risk_equalising(home_price: Floats, away_price: Floats) -> Floats:
    """The probability of a home win, with half the overround taken from each decimal price."""
    return 1 / home_price - (1 / home_price + 1 / away_price - 1) / 2


def elapsed_in(quarter: Floats, share: Floats) -> Floats:
    """Each quarter is a quarter of the game, however long it ran: 80% of the third is 0.7."""
    return (quarter - 1 + share) / QUARTERS


def normal_score(pre_game: Floats) -> Floats:
    return np.asarray(ndtri(np.clip(pre_game, LONGEST_SHOT, 1 - LONGEST_SHOT)))


def z_score(parameters: Parameters, moments: Moments, shift: float = 0.0) -> Floats:
    """With no time left z is infinite for a leader, and 0 for a draw."""
    over = moments.elapsed >= 1
    left = np.where(over, 1.0, 1 - moments.elapsed)
    price = normal_score(moments.pre_game + shift)
    z = (
        parameters.intercept
        + parameters.lead * moments.lead / left**parameters.lead_exponent
        + parameters.home * left**parameters.home_exponent
        + parameters.price * price * left**parameters.price_exponent
    )
    return np.where(over, np.select([moments.lead > 0, moments.lead < 0], [np.inf, -np.inf]), z)


def home_win(parameters: Parameters, moments: Moments, shift: float = 0.0) -> Floats:
    """Given that the game is not drawn. `shift` is added to the pre-game probability.

    It is exactly 0 or 1 only when no time is left.
    """
    in_play = moments.elapsed < 1
    return kept_open(ndtr(z_score(parameters, moments, shift)), in_play, in_play)
