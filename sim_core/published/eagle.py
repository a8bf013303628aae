"""The first version of The Economist's EAGLE (July 2016). See docs/model/published-models.md.

    projected score = par and length + world ranking + the hole this week + the player's record

An ordered logit turns each projection into seven outcomes, and every hole left is simulated.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

import numpy as np
from numpy import float32
from scipy.special import logit

from sim_core import holes
from sim_core.arrays import Bools, Floats, Ints
from sim_core.backtest import Chances, RatedEvent
from sim_core.facts import Facts
from sim_core.jit import kernel
from sim_core.live.priors import usual_to_par
from sim_core.model import HoleModel
from sim_core.published.finish import settle
from sim_core.rules.cards import read_cards
from sim_core.rules.field import Field, read_field
from sim_core.tournament import HOLES, Tournament

RANKED = 200  # anyone lower counts as unranked

# The article's calibration: the forecasts that we group, what it expected and what happened.
ARTICLE_CALIBRATION = (
    ((0.0, 0.005), 0.001, 0.001),
    ((0.035, 0.065), 0.05, 0.05),
    ((0.075, 0.125), 0.10, 0.11),
    ((0.15, 0.25), 0.20, 0.20),
    ((0.35, 0.55), 0.45, 0.63),
    ((0.7, 0.9), 0.79, 0.86),
)

_POOL = 1 << 18
_LANES = 2048


@dataclass(frozen=True)
class Trust:
    """The mean of n residuals is believed to the extent `most * n / (n + half_at)`."""

    most: float
    half_at: float

    def of_sum(self, count: Floats) -> Floats:
        return self.most / (count + self.half_at)


@dataclass(frozen=True)
class Eagle:
    """Strokes a hole, and counts of holes. The defaults are where the fit starts."""

    holes: HoleModel = field(default_factory=HoleModel)  # only its thresholds, pars and lengths
    per_log_rank: float = 0.025  # the effect is 0 at a rank of `RANKED`
    unranked: float = 0.02
    hole: Trust = Trust(0.9, 30.0)
    ranked_record: Trust = Trust(0.6, 800.0)
    unranked_record: Trust = Trust(0.9, 200.0)
    record_days: float = 400.0  # a past hole's weight falls by a factor of e in this time

    def rank_effect(self, rank: Ints) -> Floats:
        """A rank of 0 is none."""
        by_rank = self.per_log_rank * np.log(np.maximum(rank, 1) / RANKED)
        return np.where(is_ranked(rank), by_rank, self.unranked)

    def record_weight(self, rank: Ints, count: Floats) -> Floats:
        """What multiplies the sum of a player's residuals over this many holes."""
        ranked, unranked = self.ranked_record.of_sum(count), self.unranked_record.of_sum(count)
        return np.where(is_ranked(rank), ranked, unranked)


def is_ranked(rank: Ints) -> Bools:
    return (rank > 0) & (rank <= RANKED)


@dataclass(frozen=True)
class EagleForecaster:
    event: RatedEvent
    model: Eagle
    # By player, before the event's week.
    rank: Ints
    record_sum: Floats  # of difficulty-adjusted strokes beyond what his ranking now implies
    record_holes: Floats  # both are discounted by age

    def chances(self, sims: int) -> Iterator[Chances]:
        for moment in self.event.checkpoints:
            yield settle(*self.simulate(*self.event.known_at(moment), sims))

    def simulate(self, tournament: Tournament, facts: Facts, sims: int) -> tuple[Field, Ints]:
        """The field, and every score to par by round, player and simulation."""
        model, cards = self.model, read_cards(tournament, facts)
        field = read_field(tournament, facts, cards)
        yards = np.array([course.yards for course in tournament.courses], float)[cards.course]
        expected = usual_to_par(model.holes, cards.par, yards)
        expected = expected + model.rank_effect(self.rank)[:, None, None]

        by_hole = holes.OUTCOMES[holes.outcome_index(facts.strokes - cards.par)] - expected
        by_total = (cards.to_par - expected.sum(-1))[..., None] / HOLES
        residual = np.where(cards.total_only[..., None], by_total, by_hole) * cards.played
        hole = cards.course[..., None] * HOLES + np.arange(HOLES)
        sums, counts = (np.bincount(hole.ravel(), x.ravel()) for x in (residual, cards.played))
        difficulty = (sums * model.hole.of_sum(counts.astype(float)))[hole]
        expected = expected + difficulty

        record = self.record_sum + (residual - difficulty * cards.played).sum((1, 2))
        seen = self.record_holes + cards.played.sum((1, 2))
        lean = record * model.record_weight(self.rank, seen)

        player, number, _ = left = np.nonzero(field.remaining)
        ahead = field.remaining.reshape(len(seen), -1).cumsum(1).reshape(expected.shape)[left] - 1
        weight = model.record_weight(self.rank[player], seen[player] + ahead)
        thresholds = np.array(model.holes.thresholds)[holes.par_group(cards.par[left])]
        projected = expected[left] + lean[player]
        thresholds = holes.at_mean(thresholds, projected) if len(player) else thresholds
        # Simulated holes move a projection so little that its logit moves in proportion.
        per_stroke = 1 / (0.25 / np.cosh(thresholds / 2) ** 2).sum(-1)
        thresholds += (per_stroke * lean[player])[:, None]
        by_hole_left = np.column_stack([per_stroke * weight, expected[left], thresholds])

        scores = np.repeat(cards.score.T[..., None].astype(np.int16), sims, -1)
        starts = np.random.default_rng(0).integers(_POOL, size=(-(-sims // _LANES), len(player)))
        rows = by_hole_left.astype(float32)
        _play(_noise(), starts, player, number, rows, record.astype(float32), scores)
        return field, scores


@cache
def _noise() -> Floats:
    """Evenly spaced logistic quantiles in a fixed shuffle, wrapped so any start fills a block."""
    pool = np.random.default_rng(0).permutation(logit((np.arange(_POOL) + 0.5) / _POOL))
    return np.concatenate([pool, pool[:_LANES]]).astype(float32)


@kernel
def _play(
    noise: Floats,
    starts: Ints,
    player: Ints,
    number: Ints,
    holes_left: Floats,
    record: Floats,
    scores: Ints,
) -> None:
    """Add each hole left to `scores`. Each draw joins the record that projects his next hole."""
    running = np.empty(_LANES, float32)
    for block in range(len(starts)):
        for n in range(len(player)):
            if n == 0 or player[n] != player[n - 1]:
                running[:] = record[player[n]]
            weight, expected, a, b, c, d, e, f = holes_left[n]
            draws = noise[starts[block, n] :]
            card = scores[number[n], player[n]][block * _LANES : (block + 1) * _LANES]
            for lane in range(len(card)):
                z = draws[lane] + weight * running[lane]
                score = float32(z > a) + float32(z > b) + float32(z > c) - float32(2)
                score += float32(z > d) + float32(z > e) + float32(z > f)
                running[lane] += score - expected
                card[lane] += np.int16(np.int32(score))
