"""The week's volatility: some weeks are calm and others stormy, so conditions have heavy tails.

Volatility v is lognormal with a mean of 1, and is learnt from the week's scores. Given it,

    conditions ~ Normal(their usual mean, level + v weather)

so their posterior is a mixture of normals, one for each of a few values of v.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from sim_core.arrays import Floats
from sim_core.live.conditions import Prior
from sim_core.model import ConditionsModel
from sim_core.reprs import short_repr

_GRID = np.arange(-3.0, 4.0)  # of log v, in standard deviations


@dataclass(frozen=True)
class Errors:
    """How the conditions may differ from their posterior mean, by knot.

        error = Normal(0, steady) + sqrt(u) Normal(0, weather)

    u is volatility over its posterior mean, taken as lognormal. `steady` is what a calm week would
    not remove: doubt about a course's level, and the luck in the scores so far.
    """

    steady: Floats
    weather: Floats
    log_sd: float  # of u

    __repr__ = short_repr

    @property
    def covariance(self) -> Floats:
        return self.steady + self.weather


class Mixture(NamedTuple):
    """The posterior of the knots, as far as it follows from when the scores were made.

    What they were comes as `evidence`: by knot, the sum of each surprise times its precision and
    its weight on the knot.
    """

    prior: Prior
    information: Floats
    # By value of v.
    volatility: Floats
    log_weight: Floats
    covariance: Floats

    @classmethod
    def of(cls, prior: Prior, information: Floats, model: ConditionsModel) -> Self:
        """With K the prior covariance at v: covariance = (K^-1 + information)^-1."""
        log_chance, volatility = _values(model.volatility_sd)
        before = prior.covariance(volatility[:, None, None])
        gain = np.eye(len(information)) + before @ information
        log_weight = log_chance - np.linalg.slogdet(gain)[1] / 2
        return cls(prior, information, volatility, log_weight, np.linalg.solve(gain, before))

    def log_likelihood(self, evidence: Floats) -> float:
        """Of the scores, over that of conditions known to be at their usual mean."""
        return float(np.logaddexp.reduce(self._log_chances(self.covariance @ evidence, evidence)))

    def mean(self, evidence: Floats) -> Floats:
        """The change from the usual mean: covariance evidence, averaged over v."""
        chance, means = self._given(evidence)
        mean: Floats = chance @ means
        return mean

    def errors(self, evidence: Floats) -> Errors:
        """The mixture's covariance, split by whether it grows with volatility."""
        if len(self.volatility) == 1:
            return Errors(self.covariance[0], np.zeros_like(self.information), 0.0)
        chance, means = self._given(evidence)
        means -= chance @ means
        whole = _weighted(chance, self.covariance) + (chance * means.T) @ means
        unexplained = np.eye(len(evidence)) - self.covariance @ self.information
        of_weather = unexplained @ self.prior.weather @ unexplained.mT
        weather = _weighted(chance * self.volatility, of_weather)
        excess = self.volatility / (chance @ self.volatility) - 1
        return Errors(whole - weather, weather, float(np.sqrt(np.log1p(chance @ excess**2))))

    def _given(self, evidence: Floats) -> tuple[Floats, Floats]:
        """By value of v: its posterior chance, and the change from the usual mean."""
        means = self.covariance @ evidence
        log_chances = self._log_chances(means, evidence)
        return np.exp(log_chances - np.logaddexp.reduce(log_chances)), means

    def _log_chances(self, means: Floats, evidence: Floats) -> Floats:
        return self.log_weight + means @ evidence / 2


@lru_cache(maxsize=4)
def _values(log_sd: float) -> tuple[Floats, Floats]:
    """The log of each value's prior chance, and the value."""
    grid = _GRID if log_sd else np.zeros(1)
    chance = np.exp(-(grid**2) / 2)
    chance /= chance.sum()
    volatility = np.exp(log_sd * grid)
    return np.log(chance), volatility / (chance @ volatility)


def _weighted(weights: Floats, matrices: Floats) -> Floats:
    return (weights @ matrices.reshape(len(weights), -1)).reshape(matrices.shape[1:])
