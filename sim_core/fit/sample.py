"""A finished event in the form that the fits read."""

from dataclasses import dataclass, replace

import numpy as np

from sim_core.arrays import Bools, Floats, Ints
from sim_core.facts import Facts
from sim_core.holes import OUTCOMES, outcome_index
from sim_core.live.situation import Situation, assess
from sim_core.model import Model
from sim_core.reprs import short_repr
from sim_core.rules.field import strokes_behind
from sim_core.tournament import HOLES, Tournament


@dataclass(frozen=True)
class Sample:
    """Arrays by player and round, and then by hole."""

    facts: Facts
    situation: Situation  # at the end, by the starting model and without odds
    whole: Bools  # cards with all 18 holes
    to_par: Ints  # of each hole, within `OUTCOMES`
    luck: Floats  # that, less the hole's difficulty at the time and the player's rating
    behind: Ints  # the lead, at the start of the round
    on_knots: Floats  # the share of the round that each knot of the conditions accounts for

    __repr__ = short_repr

    @property
    def tournament(self) -> Tournament:
        return self.situation.tournament

    def counts(self, cards: Bools) -> Ints:
        """By hole, how often each outcome came up on these whole cards."""
        counts: Ints = (self.to_par[cards & self.whole][..., None] == OUTCOMES).sum(0)
        return counts


def sample(tournament: Tournament, facts: Facts, model: Model) -> Sample:
    situation = assess(tournament, replace(facts, decimal_odds={}), model)
    cards, field, posterior = situation.cards, situation.field, situation.posterior
    to_par = OUTCOMES[outcome_index(facts.strokes - cards.par)]
    skill = np.array([player.skill.mean for player in tournament.players])
    expected = posterior.hole_to_par[posterior.knots.session]
    behind = strokes_behind(cards, field)
    pressure = model.players.pressure(tournament.rounds) * model.players.nearness(behind)
    expected += (posterior.weather + (pressure - skill[:, None])[..., None]) / HOLES
    whole = cards.posted.sum(-1) == HOLES
    knots = posterior.knots
    on_knots = np.stack([knots.at_holes(unit).mean(-1) for unit in np.eye(knots.hours.size)], -1)
    return Sample(facts, situation, whole, to_par, to_par - expected, behind, on_knots)
