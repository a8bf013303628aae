"""The scores as the update reads them: how far each fell from what the priors expected."""

from dataclasses import dataclass

import numpy as np

from sim_core import holes
from sim_core.arrays import Bools, Floats, Ints
from sim_core.live.priors import PlayerPriors
from sim_core.model import PlayerModel
from sim_core.rules.cards import Cards
from sim_core.rules.field import Field, strokes_behind
from sim_core.tournament import HOLES


@dataclass(frozen=True)
class Surprises:
    """Arrays by player, round and hole."""

    strokes: Floats  # a round, so one hole's surprise is multiplied by 18
    precision: Floats  # 0 where not played
    by_hole: Bools  # the hole's own score is used, and not a share of its card's total
    outcome: Ints  # an index into `holes.OUTCOMES`


def score_surprises(
    cards: Cards,
    hole_to_par: Floats,
    players: PlayerPriors,
    pressure: Floats,
    known: Floats,
) -> Surprises:
    """Each score less its prior mean, and how much it weighs.

        surprise  = 18 (score - hole) + skill - pressure - known
        precision = 1 / (18 holes_variance)

    `hole_to_par` is by course and hole, and `known`, such as the wind, by player, round and hole.
    A card known only by its total shares it among its holes.
    """
    expected = hole_to_par.take(cards.course, 0)
    outcome = holes.outcome_index(cards.hole_to_par)
    strokes = HOLES * (outcome + holes.OUTCOMES[0] - expected)
    by_hole, shared = cards.posted.copy(), cards.total_only.nonzero()
    by_total = cards.to_par[shared] - (expected[shared] * cards.played[shared]).sum(-1)
    strokes[shared], by_hole[shared] = (by_total * HOLES / cards.thru[shared])[:, None], False
    strokes += (players.skill[:, None] - pressure)[..., None] - known
    precision = cards.played * (1 / (HOLES * players.holes_variance))[:, None, None]
    return Surprises(strokes, precision, by_hole, outcome)


def pressure_strokes(cards: Cards, field: Field, model: PlayerModel) -> Floats:
    """By player and round, from how far behind he began the day.

    pressure = the round's cost of leading * max(1 - behind / pressure_reach, 0)
    """
    return model.pressure(cards.score.shape[1]) * model.nearness(strokes_behind(cards, field))


def category_surprises(
    categories: Floats, players: PlayerPriors, adjusted: Floats | None = None
) -> Floats:
    """By player and category: the week's strokes gained beyond those expected of him.

    sum over his n rounds of (gained - expected - the field's mean of that) / sqrt(n)

    What his skill was `adjusted` by in each round is shared evenly among the four.
    """
    known = np.isfinite(categories @ np.ones((4, 1)))
    if not known.any():
        return np.zeros((len(players.skill), 4))
    expected = players.categories[:, None] + (0 if adjusted is None else adjusted[..., None] / 4)
    surprise = np.where(known, categories - expected, 0)
    surprise -= known * (np.einsum("prc->rc", surprise) / np.maximum(known.sum(0), 1))
    summed: Floats = np.einsum("prc->pc", surprise) / np.sqrt(np.maximum(known.sum(1), 1))
    return summed
