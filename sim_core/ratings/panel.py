"""The table that ratings are made from: past starts with their results, and any to be rated."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from sim_core.arrays import Floats, Ints
from sim_core.ratings.parameters import RatingModel
from sim_core.ratings.rankings import Rankings, Ranks
from sim_core.ratings.rounds import DETAILS, Rounds, Starts

# The first events of a history introduce a tour's regulars, who are no newcomers.
_EVENTS_TO_MEET_REGULARS = 5
_NEWCOMER_PRIOR_STARTS = 20


@dataclass(frozen=True)
class Panel:
    starts: Starts  # a start that is to be rated has no rounds, and is the player's last
    gained: Floats  # his mean adjusted strokes gained
    scatter: Floats  # the sum of squares of his rounds about that mean
    ranks: Ranks
    tours: tuple[str, ...]

    @classmethod
    def of(
        cls, rounds: Rounds, adjusted: Floats, rankings: Rankings, coming: Starts | None = None
    ) -> Self:
        starts, start = rounds.starts, rounds.start
        gained = np.bincount(start, adjusted) / starts.rounds
        # A sheet's difficulty takes up one degree of freedom, which tells in a small field.
        field = np.maximum(np.bincount(rounds.sheet), 2)[rounds.sheet]
        squares = (adjusted - gained[start]) ** 2 * field / (field - 1)
        results = np.array([gained, np.bincount(start, squares)])
        if coming is not None:
            columns = zip(vars(starts).values(), vars(coming).values(), strict=True)
            starts = Starts(*map(np.concatenate, columns))
            order = np.argsort(starts.player, kind="stable")
            starts = starts.take(order)
            results = np.pad(results, ((0, 0), (0, len(coming.player))))[:, order]
        ranks = rankings.before(starts.day, starts.player)
        return cls(starts, results[0], results[1], ranks, tuple(rounds.tours))

    def detail(self, name: str) -> tuple[Floats, Ints]:
        """One of `DETAILS`: its sums, and the rounds that they cover."""
        column = DETAILS.index(name)
        return self.starts.details[:, column], self.starts.detailed[:, column]

    @cached_property
    def first(self) -> Ints:
        """The row of each row's player's first start."""
        debut = self.starts.debut
        return np.maximum.accumulate(np.arange(len(debut)) * debut)

    @cached_property
    def tour_levels(self) -> Floats:
        """Each tour's average round."""
        tour, rounds, tours = self.starts.tour, self.starts.rounds, len(self.tours)
        played = np.bincount(tour, rounds, tours)
        return np.bincount(tour, rounds * self.gained, tours) / np.maximum(played, 1)

    @cached_property
    def maturity(self) -> Floats:
        """How far a player who first appears in this row is truly new to its tour, from 0 to 1."""
        earlier = np.zeros(len(self.gained))
        for tour in np.unique(self.starts.tour):
            rows = self.starts.tour == tour
            earlier[rows] = np.unique(self.starts.event[rows], return_inverse=True)[1]
        return np.where(self.starts.rounds > 0, -np.expm1(-earlier / _EVENTS_TO_MEET_REGULARS), 1)

    def observed_newcomer_means(self, model: RatingModel) -> Floats:
        """Each tour's mean first start, shrunk towards what the model expects."""
        starts, tours = self.starts, len(self.tours)
        expected = [
            model.newcomer_means.get(tour, level + model.newcomer_gap)
            for tour, level in zip(self.tours, self.tour_levels, strict=True)
        ]
        weight = starts.debut * (starts.rounds > 0) * (self.maturity > 0.8)
        surprise = weight * (self.gained - np.array(expected)[starts.tour])
        size = np.bincount(starts.tour, weight, tours) + _NEWCOMER_PRIOR_STARTS
        return np.asarray(expected + np.bincount(starts.tour, surprise, tours) / size)

    def newcomer_means(self, model: RatingModel) -> Floats:
        """Each tour's prior: the model's, or this history's for a tour that the model lacks."""
        if not model.uses("newcomer_prior"):
            return self.tour_levels
        observed = zip(self.tours, self.observed_newcomer_means(model), strict=True)
        return np.array([model.newcomer_means.get(tour, mean) for tour, mean in observed])

    def priors(self, model: RatingModel) -> Floats:
        """For each row, what was expected of the player before his first start."""
        level = self.tour_levels[self.starts.tour]
        gap = self.newcomer_means(model)[self.starts.tour] - level
        return (level + self.maturity * gap)[self.first]

    def against_event(self, values: Floats, weight: Floats, share: float = 1.0) -> Floats:
        """`values` less a share of their event's weighted mean."""
        event = self.starts.event
        total = np.maximum(np.bincount(event, weight), 1e-12)
        return np.asarray(values - share * (np.bincount(event, weight * values) / total)[event])
