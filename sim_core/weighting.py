"""How fast to discount past results when talent drifts, and how far to regress what is left.

Talent t is a stationary first-order autoregression with variance V and correlation r from one
period to the next. A period's result is its talent plus independent noise, and has variance X.
With x_0 the latest of n results, the weighted sum S = sum_i w^i x_i has

    Cov(S, t_0) = V sum_i (w r)^i
    Var(S)      = X sum_i w^2i + 2 V sum_{i<j} w^(i+j) r^(j-i)

After Adam Dorhauer, "The Math of Weighting Past Results", The Hardball Times.
"""

import math

import numpy as np
from scipy.optimize import minimize_scalar

MAX_PERIODS = 1_000_000


def decay_factor(
    talent_variance: float, observed_variance: float, talent_correlation: float, periods: int
) -> float:
    """The weight of a period relative to the next that best correlates S with current talent.

    Both variances are of one period, and `observed_variance` includes `talent_variance`.
    One period has nothing to be weighed against, and gives 1.
    """
    _check(talent_variance, observed_variance, talent_correlation, periods)
    if periods == 1 or talent_correlation == 1:
        return 1.0
    if talent_correlation == 0 or talent_variance == observed_variance:
        return 0.0
    share = talent_variance / observed_variance

    def loss(log_gap: float) -> float:
        _, covariance, variance = _moments(-math.expm1(log_gap), share, talent_correlation, periods)
        return -(covariance**2) / variance

    # The best w is at most r. Searching over log(1 - w) keeps its precision close to 1.
    bounds = (math.log1p(-talent_correlation), 0.0)
    best = minimize_scalar(loss, bounds=bounds, method="bounded", options={"xatol": 1e-10})
    return -math.expm1(best.x)


def regression_constant(
    talent_variance: float,
    observed_variance: float,
    talent_correlation: float,
    periods: int,
    observations_per_period: float = 1.0,
    league_rate: float | None = None,
) -> float:
    """How many league-average observations to add to the weighted ones to estimate talent.

    With N = m sum_i w^i weighted observations, the least-squares slope of current talent on their
    mean is N / (N + k), which defines k. With fixed talent, k = m (X - V) / V.

    For a success rate, give `league_rate` p. The noise of one observation is then the binomial
    p (1 - p), in place of the m (X - V) that the variances imply.
    """
    decay = decay_factor(talent_variance, observed_variance, talent_correlation, periods)
    if not 0 < observations_per_period < math.inf:
        raise ValueError("the observations per period must be a positive number")
    if league_rate is not None:
        if not 0 < league_rate < 1:
            raise ValueError("the league rate must be between 0 and 1")
        noise = league_rate * (1 - league_rate) / observations_per_period
        observed_variance = talent_variance + noise
    share = talent_variance / observed_variance
    weight, covariance, variance = _moments(decay, share, talent_correlation, periods)
    return observations_per_period * (variance / covariance - weight)


def _moments(
    decay: float, share: float, correlation: float, periods: int
) -> tuple[float, float, float]:
    """The sum of the weights, Cov(S, t_0) and Var(S), where X is 1 and V is `share`."""
    ages = np.arange(periods)
    weights = decay**ages
    carried = (decay * correlation) ** ages
    squares = np.cumsum(weights**2)
    # The pairs that are d periods apart add up to (w r)^d times the first n - d squares.
    pairs = np.sum(carried[1:] * squares[-2::-1])
    return (
        float(weights.sum()),
        float(share * carried.sum()),
        float(squares[-1] + 2 * share * pairs),
    )


def _check(
    talent_variance: float, observed_variance: float, talent_correlation: float, periods: int
) -> None:
    if not 0 < talent_variance < math.inf:
        raise ValueError("the talent variance must be a positive number")
    if not talent_variance <= observed_variance < math.inf:
        raise ValueError("the observed variance includes the talent variance, so cannot be less")
    if not 0 <= talent_correlation <= 1:
        raise ValueError("the talent correlation must be from 0 to 1")
    if not 1 <= periods <= MAX_PERIODS:
        raise ValueError(f"the number of periods must be from 1 to {MAX_PERIODS:,}")
