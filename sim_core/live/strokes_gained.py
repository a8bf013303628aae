"""Strokes gained by category from shots, against the field on the same hole in the same round.

The field's mean in a category is over all who play the hole, and not only those whose shots are
known. A score without shots is split among the categories in the usual shares, and a hole that is
still to be played counts as usual. So a hole's four gains add up to the field's mean score less
his own, however few groups are covered.
"""

from typing import NamedTuple

import numpy as np

from sim_core.arrays import Bools, Floats, Ints
from sim_core.facts import Facts
from sim_core.jit import lean_kernel
from sim_core.live.priors import event_priors
from sim_core.model import Model
from sim_core.rules.cards import Cards
from sim_core.rules.field import Field
from sim_core.shots.gains import AFTER_TEE, APPROACH, AROUND_GREEN, PUTTING, SCORE, baseline
from sim_core.tournament import HOLES, Tournament

ENOUGH_HOLES = 15  # with all their shots, for a round to have strokes gained

_CATEGORIES = 4
# Each category's share of the differences between scores: on a par 3, and on longer holes.
_SHARES = np.array([[0.0, 0.36, 0.18, 0.46], [0.15, 0.34, 0.12, 0.39]])
# So many players' shots are half believed, on whether a course is hard in one category or another.
_LEAN_PRIOR = 10


class _Sums(NamedTuple):
    """Over the field, by course, round and hole."""

    by_shares: Floats  # by category: the usual shares of their scores' gains
    beyond_shares: Floats  # and what shots show beyond those
    with_shots: Floats  # these three count players
    without_shots: Floats
    to_play: Floats


def hole_gains(
    tournament: Tournament, facts: Facts, cards: Cards, field: Field, model: Model
) -> Floats:
    """By player, round, hole and category. NaN unless its shots are all there and fit its score."""
    gains, complete, field_mean = _gains(tournament, facts, cards, field, model, HOLES)
    gains -= field_mean[cards.course, np.arange(tournament.rounds)]
    return np.where(complete[..., None] > 0, gains, np.nan)


def round_gains(
    tournament: Tournament, facts: Facts, cards: Cards, field: Field, model: Model
) -> Floats:
    """`facts.categories`, and from shots for the finished rounds that have none."""
    if not facts.shots or cards.reached.max() < HOLES:
        return facts.categories
    gains, complete, field_mean = _gains(tournament, facts, cards, field, model, 1)
    gains = gains[:, :, 0] - field_mean.sum(2)[cards.course, np.arange(tournament.rounds)]
    from_shots = (complete[..., 0] >= ENOUGH_HOLES) & cards.posted.all(-1)
    from_shots &= np.isnan(facts.categories @ np.ones(_CATEGORIES))
    return np.where(from_shots[..., None], gains, facts.categories)


def _gains(
    tournament: Tournament, facts: Facts, cards: Cards, field: Field, model: Model, parts: int
) -> tuple[Floats, Ints, Floats]:
    """For each card in 1 part or 18: its gains against the model, and its complete holes.

    Last, the field's mean gains by course, round and hole.
    """
    table = baseline(model.shots).table(facts.records(tournament), tournament.rounds)
    pars = tournament.pars
    usual = pars + event_priors(tournament, model).usual_to_par
    gains, complete = (
        np.zeros((*cards.course.shape, parts, _CATEGORIES)),
        np.zeros((*cards.course.shape, parts), int),
    )
    sessions = len(pars), tournament.rounds, HOLES
    field_sums = _Sums(*np.zeros((2, *sessions, _CATEGORIES)), *np.zeros((3, *sessions)))
    strokes = np.asarray(facts.strokes, np.int16)
    _add_up(table, strokes, field.remaining, cards.course, pars, usual, gains, complete, field_sums)
    return gains, complete, _field_mean(field_sums, pars)


def _field_mean(sums: _Sums, pars: Ints) -> Floats:
    """Scores without shots lean as those with shots do that day, on holes of the same kind."""
    long = pars > 3
    alike = 1.0 * (long[:, None, :, None] == long[:, None, None, :])
    lean = alike @ sums.beyond_shares / (alike @ (sums.with_shots[..., None] + _LEAN_PRIOR))
    total = sums.by_shares + sums.beyond_shares + lean * sums.without_shots[..., None]
    players = sums.with_shots + sums.without_shots + sums.to_play
    mean: Floats = total / np.maximum(players, 1)[..., None]
    return mean


@lean_kernel
def _add_up(
    table: Floats,
    strokes: Ints,
    remaining: Bools,
    course: Ints,
    pars: Ints,
    usual: Floats,
    gains: Floats,
    complete: Ints,
    sums: _Sums,
) -> None:
    for player in range(len(strokes)):
        for number in range(strokes.shape[1]):
            at = course[player, number]
            for hole in range(HOLES):
                score, row = strokes[player, number, hole], table[player, number, hole]
                if not score:
                    sums.to_play[at, number, hole] += remaining[player, number, hole]
                    continue
                part, long = min(hole, gains.shape[2] - 1), int(pars[at, hole] > 3)
                whole, off_tee = row[SCORE] == score, usual[at, hole] - row[AFTER_TEE]
                complete[player, number, part] += whole
                sums.with_shots[at, number, hole] += whole
                sums.without_shots[at, number, hole] += not whole
                by_shots = (
                    off_tee * long,
                    off_tee * (1 - long) + row[APPROACH],  # a par 3's tee shot is an approach
                    np.float64(row[AROUND_GREEN]),
                    np.float64(row[PUTTING]),
                )
                for category in range(_CATEGORIES):
                    share = _SHARES[long, category] * (usual[at, hole] - score)
                    gain = by_shots[category] if whole else share
                    gains[player, number, part, category] += gain
                    sums.by_shares[at, number, hole, category] += share
                    sums.beyond_shares[at, number, hole, category] += gain - share
