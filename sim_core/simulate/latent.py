"""Each card's latent normal: what moves it, and the steps at which it adds a stroke."""

from typing import NamedTuple

import numpy as np

from sim_core.arrays import Floats, Ints
from sim_core.live.situation import Situation
from sim_core.simulate.balls import InPlay
from sim_core.simulate.totals import Totals
from sim_core.tournament import HOLES


class Latent(NamedTuple):
    """By card."""

    own: Floats  # the weight of the card's own normal: the holes' luck and form on the day
    by_skill: Floats  # of the player's normal
    by_stroke: Floats  # of a stroke a round of shared error
    by_nearness: Floats  # of his nearness to the lead, from 0 to 1
    steps: Floats


def card_latents(
    situation: Situation,
    player: Ints,
    number: Ints,
    chances: Floats,
    in_play: InPlay,
    scores: Ints,
    table: Totals,
    shared_variance: Floats,
) -> Latent:
    """For these cards, with z a standard normal for the card and another for the player.

        latent    = own z + by_skill z + by_stroke (shared error + pressure nearness)
        by_stroke = per_unit * sum(slope of each hole left, or of its ball) / 18
        own       = sqrt(1 + by_stroke^2 Var(form))
        by_skill  = by_stroke sd(skill) (1 - form_by_skill)

    Uncertainty widens a total, and must move its mean only as far as the scoring bends. With
    `noise` the variance of skill, form and the shared error together, every step moves by

        lean by_stroke^2 noise - per_unit * sum(bend of each hole left * its variance)
    """
    posterior, remaining = situation.posterior, in_play.whole_holes
    slope, bend = _response(chances, scores)
    by_stroke = table.per_unit * ((slope * remaining).sum(1) + in_play.slope) / HOLES
    skill_sd = np.sqrt(posterior.skill_variance[player]) * (
        1 - posterior.form_by_skill[player, number]
    )
    form_variance = posterior.form_variance[player, number]

    noise = skill_sd**2 + form_variance + shared_variance
    session = posterior.knots.session[player, number]
    of_holes = noise[:, None] / HOLES**2 + posterior.hole_variance[session]
    bent = table.per_unit * (bend * of_holes * remaining).sum(1)
    return Latent(
        own=np.sqrt(1 + by_stroke**2 * form_variance),
        by_skill=by_stroke * skill_sd,
        by_stroke=by_stroke,
        by_nearness=by_stroke * situation.model.players.pressure(situation.field.rounds)[number],
        steps=table.steps + (table.lean * by_stroke**2 * noise - bent)[:, None],
    )


def _response(chances: Floats, scores: Ints) -> tuple[Floats, Floats]:
    """By card and hole: the slope and half the curvature of the mean score in mean strokes."""
    values = np.diff(scores)
    if (values == 1).all():
        return np.ones(1), np.zeros(1)
    above = 1 - np.cumsum(chances[..., :-1], axis=-1)
    density = above * (1 - above) + 1e-12
    slope = density @ values / density.sum(-1)
    bend = (density * (1 - 2 * above) * (values - slope[..., None])).sum(-1)
    return slope, bend / density.sum(-1) ** 2 / 2
