"""The posterior of an effect that lasts the week plus one for each day (the last axis).

With W and D their prior variances, and S and P a day's sums of p y and of p:

    k         = 1 / (1 + D P)
    Var(week) = W / (1 + W sum(k P))
    week      = Var(week) sum(k S)
    day       = D k (S - P week)
"""

from typing import NamedTuple, Self

import numpy as np

from sim_core.arrays import Floats


class Nested(NamedTuple):
    """As far as it follows from P. The means take S."""

    kept: Floats  # k
    week_variance: Floats
    day_variance: Floats  # given the week's

    @classmethod
    def of(cls, precision: Floats, week_variance: Floats, day_variance: Floats | float) -> Self:
        kept = 1 / (1 + day_variance * precision)
        variance = week_variance / (1 + week_variance * np.vecdot(kept, precision))
        return cls(kept, variance, day_variance * kept)

    @property
    def day_trust(self) -> Floats:
        """The share of a day's surprise that is put down to the day."""
        return 1 - self.kept

    def week(self, weighted_sum: Floats) -> Floats:
        week: Floats = self.week_variance * np.vecdot(self.kept, weighted_sum)
        return week

    def effect(self, weighted_sum: Floats) -> Floats:
        """week + day, which is k week + D k S."""
        return self.kept * self.week(weighted_sum)[..., None] + self.day_variance * weighted_sum
