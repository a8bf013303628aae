"""Each ball's chances, moved by the player's skill and by how hard the hole is playing."""

from typing import NamedTuple

import numpy as np

from sim_core import holes
from sim_core.arrays import Floats, Ints
from sim_core.live.priors import event_priors
from sim_core.live.update import Posterior
from sim_core.model import Model
from sim_core.rules.balls import Ball
from sim_core.rules.cards import Cards
from sim_core.settled import UNSEEN
from sim_core.shot_record import LIES, MAX_STROKES, PLAYOFF
from sim_core.shots.chances import (
    FURTHER,
    GREEN,
    HOLED,
    TEE,
    Lying,
    further_chances,
    hole_difficulty,
    stage_of,
)
from sim_core.tournament import HOLES, Tournament


class BallChances(NamedTuple):
    """By ball, in the order of `Situation.balls`, and by each of `FURTHER`."""

    rows: Ints  # by ball: whose it is
    strokes: Ints  # the hole's score
    chances: Floats
    per_stroke: Floats  # by ball: the rise in its logits for a stroke of difficulty

    def of(self, row: int) -> dict[int, float]:
        """The chance of each score that this player's ball can make."""
        (index,) = np.flatnonzero(self.rows == row)
        totals = np.bincount(self.strokes[index], self.chances[index]).tolist()
        return {strokes: chance for strokes, chance in enumerate(totals) if chance}


def ball_chances(
    balls: dict[int, Ball], tournament: Tournament, model: Model, cards: Cards, posterior: Posterior
) -> BallChances:
    rows = np.array(list(balls), int)
    table = [
        (b.round, b.hole, b.par, b.shot.strokes, LIES.index(b.shot.lie), b.fewest, b.most)
        for b in balls.values()
    ]
    number, hole, par, so_far, lie, fewest, most = np.array(table, int).reshape(-1, 7).T
    stage = np.array([stage_of(b.par, b.shot.strokes, b.lie_before) for b in balls.values()], int)
    yards = np.array([ball.shot.yards for ball in balls.values()], float)

    # A playoff is taken to be on the 18th, as it played in his last round.
    in_playoff = number == PLAYOFF
    last = (cards.played[rows, :, -1] * np.arange(tournament.rounds)).argmax(1)
    number, hole = np.where(in_playoff, last, number - 1), np.where(in_playoff, HOLES, hole) - 1
    session, group = posterior.knots.session[rows, number], holes.par_group(par)
    length, usual = tournament.yards, event_priors(tournament, model).usual_to_par
    course = posterior.knots.course[session]
    beyond_usual = posterior.hole_to_par[session] - usual[course]
    of_day = posterior.weather[rows, number, hole] - posterior.form[rows, number]
    of_player = (of_day - posterior.skill[rows]) / HOLES - posterior.by_par[rows, group]
    known_length = np.isfinite(length[course, hole])
    of_hole = hole_difficulty(
        beyond_usual[np.arange(len(rows)), hole], beyond_usual.mean(1), ~known_length
    )
    longer = length[course, hole] - np.array(model.holes.usual_yards)[group]
    lying = Lying(lie, yards, stage, np.where((stage < 2) & known_length & ~in_playoff, longer, 0))
    chances = further_chances(model.shots, lying, of_player + of_hole)

    if (on_tee := lie == TEE).any():  # the whole hole is still to play
        to_par = posterior.hole_to_par[session, hole] + of_player
        thresholds = holes.at_mean(posterior.thresholds[session, hole][on_tee], to_par[on_tee])
        chances[on_tee] *= UNSEEN  # the hole model has no ace on a par 4, but one can happen
        further = par[on_tee, None] + holes.OUTCOMES
        chances[np.flatnonzero(on_tee)[:, None], further] += holes.chances(thresholds)

    strokes = (so_far[:, None] + FURTHER).clip(max=MAX_STROKES)
    chances *= (strokes >= fewest[:, None]) & (strokes <= most[:, None])
    per_stroke = np.where(lie == GREEN, *model.shots.per_stroke) * (lie != HOLED)
    return BallChances(rows, strokes, chances / chances.sum(1, keepdims=True), per_stroke)
