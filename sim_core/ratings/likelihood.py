"""The score that every choice in the fit is made on, and the search that climbs it."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.optimize import minimize

from sim_core.arrays import Bools, Floats
from sim_core.ratings.panel import Panel

_WARM_UP_EVENTS = 30
_LOG_PRIOR_SD = 0.5
_LOG_RANGE = 5.0


def scored(panel: Panel) -> Bools:
    """The starts that count: all but the first events', which have too little before them."""
    order = np.unique(panel.starts.event, return_inverse=True)[1]
    return np.asarray(order >= np.clip(order.max() // 3, 1, _WARM_UP_EVENTS))


def log_loss(
    panel: Panel, mean: Floats, mean_variance: Floats, round_variance: Floats | float
) -> Floats:
    """Minus the log density of each start's rounds, given the level of its event.

    The rounds are jointly normal, so a missed cut is no bias: it depends on scores that are seen.
    """
    n = panel.starts.rounds
    variance = mean_variance + round_variance / n
    residual = panel.against_event(panel.gained - mean, 1 / variance)
    between = np.log(n * variance) + residual**2 / variance
    within = (n - 1) * np.log(round_variance) + panel.scatter / round_variance
    return np.asarray((between + within + n * np.log(2 * np.pi)) / 2)


def search(
    loss: Callable[[list[float]], float],
    prior: Sequence[float],
    guess: Sequence[float] | None = None,
) -> list[float]:
    """The positive numbers that minimise `loss`, under a log-normal prior around `prior`.

    The prior is what keeps a small history close to the starting model.
    """
    centre = np.log(np.maximum(prior, 1e-6))

    def penalised(logs: Floats) -> float:
        return loss(np.exp(logs).tolist()) + float(((logs - centre) ** 2).sum()) / (
            2 * _LOG_PRIOR_SD**2
        )

    best = minimize(
        penalised,
        centre if guess is None else np.log(guess),
        method="L-BFGS-B",
        bounds=np.column_stack([centre - _LOG_RANGE, centre + _LOG_RANGE]),
        options={"eps": 1e-5, "ftol": 1e-7, "maxiter": 40},
    )
    return [float(value) for value in np.exp(best.x)]
