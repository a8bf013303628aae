"""Maximum likelihood for each form of the probit, and the choice among them by AIC."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from scipy.optimize import minimize
from scipy.special import erfcx, log_ndtr

from sim_core.arrays import Bools, Floats
from sim_core.in_running.probit import EXPONENTS, Moments, Parameters, normal_score

_SQUARE_ROOT = 0.5
_POWER_SIGNS = np.array([[-1.0], [1.0], [1.0]])  # the time left divides the lead


@dataclass(frozen=True)
class Form:
    parameters: Parameters
    free_exponents: bool  # or else square roots
    has_intercept: bool
    aic: float


def fit(moments: Moments, home_won: Bools) -> list[Form]:
    """Every form, the lowest AIC first. Each moment has time left, in a game that was not drawn."""
    if home_won.all() or not home_won.any():
        raise ValueError("a fit needs both home wins and away wins")
    lead_of_winner = np.where(home_won, moments.lead, -moments.lead)
    if lead_of_winner.sum() <= 0:
        raise ValueError("leaders do not tend to win; check that home and away are not swapped")
    if lead_of_winner.min() >= 0:
        raise ValueError("no winner ever trailed, so the worth of a lead has no limit; add games")
    forms = (_fit_form(moments, home_won, *form) for form in product((False, True), repeat=2))
    return sorted(forms, key=lambda form: form.aic)


def _fit_form(moments: Moments, home_won: Bools, free_exponents: bool, has_intercept: bool) -> Form:
    scale = np.abs(moments.lead).mean()  # so that the search is the same in goals as in points
    inputs = np.stack(
        [moments.lead / scale, np.ones(len(home_won)), normal_score(moments.pre_game)]
    )
    log_left = _POWER_SIGNS * np.log1p(-moments.elapsed)
    side = np.where(home_won, 1.0, -1.0)

    def loss(values: Floats) -> tuple[float, Floats]:
        """The mean log loss and its gradient. `values` are in the order of Parameters."""
        intercept, weights, exponents = values[0], values[1:4], values[4:]
        terms = inputs * np.exp(exponents[:, None] * log_left)
        z = side * (intercept + weights @ terms)
        # φ(z) / Φ(z), in a form that holds far into the tails
        hazard = np.sqrt(2 / np.pi) / erfcx(-z / np.sqrt(2))
        slope = -side * hazard / len(z)
        gradient = np.r_[slope.sum(), terms @ slope, weights * ((terms * log_left) @ slope)]
        return -log_ndtr(z).mean(), gradient

    exponent = EXPONENTS if free_exponents else (_SQUARE_ROOT, _SQUARE_ROOT)
    best = minimize(
        loss,
        [0, 0.5, 0, 1, *[_SQUARE_ROOT] * 3],
        jac=True,
        method="L-BFGS-B",
        bounds=[(None, None) if has_intercept else (0, 0), *[(None, None)] * 3, *[exponent] * 3],
        options={"ftol": 1e-12, "gtol": 1e-7},
    )
    best.x[1] /= scale
    estimated = 3 + 3 * free_exponents + has_intercept
    return Form(
        Parameters(*(float(f"{value:.5g}") for value in best.x)),
        free_exponents,
        has_intercept,
        aic=2 * estimated + 2 * len(home_won) * float(best.fun),
    )
