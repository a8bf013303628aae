"""How well the probit calls winners, quarter by quarter. A home win is the positive result."""

from dataclasses import dataclass

import numpy as np
from scipy.special import log_ndtr

from sim_core.arrays import Bools, Floats
from sim_core.in_running.probit import QUARTERS, SHIFT, Moments, Parameters, home_win, z_score


@dataclass(frozen=True)
class Quarter:
    """A rate is None where it would be a share of no moments."""

    number: int  # 0 is the start of the game
    moments: int
    accuracy: float | None
    sensitivity: float | None
    specificity: float | None
    positive_predictive_value: float | None
    negative_predictive_value: float | None
    log_loss: float
    price_gap: float  # between the forecasts from pre-game probabilities SHIFT above and below


def by_quarter(parameters: Parameters, moments: Moments, home_won: Bools) -> list[Quarter]:
    """A break belongs to the quarter that it ends. A forecast of one half calls a home win."""
    z = z_score(parameters, moments)
    called_home = z >= 0
    right = called_home == home_won
    loss: Floats = -log_ndtr(np.where(home_won, z, -z))
    gap = home_win(parameters, moments, SHIFT) - home_win(parameters, moments, -SHIFT)
    numbers = np.ceil(moments.elapsed * QUARTERS).astype(int)

    def share_right(among: Bools) -> float | None:
        return float(right[among].mean()) if among.any() else None

    def quarter(number: int) -> Quarter:
        within = numbers == number
        return Quarter(
            number,
            moments=int(within.sum()),
            accuracy=share_right(within),
            sensitivity=share_right(within & home_won),
            specificity=share_right(within & ~home_won),
            positive_predictive_value=share_right(within & called_home),
            negative_predictive_value=share_right(within & ~called_home),
            log_loss=float(loss[within].mean()),
            price_gap=float(gap[within].mean()),
        )

    return [quarter(number) for number in np.unique(numbers).tolist()]
