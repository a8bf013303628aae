"""Which ball counts: a player's latest shot, on the furthest hole that he has got to."""

from typing import NamedTuple

import numpy as np

from sim_core.arrays import Bools, Ints, count
from sim_core.facts import Facts
from sim_core.rules.cards import Cards
from sim_core.rules.field import Field
from sim_core.rules.progress import ALL_BUT_FEW, FEW
from sim_core.shot_record import MAX_STROKES, PLAYOFF, Lie, Shot, ShotRecord
from sim_core.tournament import HOLES, Tournament


class Ball(NamedTuple):
    round: int  # from 1, or PLAYOFF
    hole: int
    par: int
    shot: Shot
    lie_before: Lie | None  # of the stroke before, if that was reported
    fewest: int  # the scores that the hole can still have
    most: int


def ball_on(record: ShotRecord, number: int, hole: int, par: int) -> Ball:
    shots = record.holes[number, hole]
    shot = shots[-1]
    before = shots[-2].lie if len(shots) > 1 and shots[-2].strokes == shot.strokes - 1 else None
    most = shot.strokes if shot.lie == "holed" else MAX_STROKES
    return Ball(number, hole, par, shot, before, shot.fewest, most)


def read_balls(tournament: Tournament, facts: Facts, cards: Cards, field: Field) -> dict[int, Ball]:
    """By player's row. A hole's score ends its ball, and so does any news of a later hole."""
    if not facts.shots:
        return {}
    lying = cards.has_shots & field.remaining
    if field.cut and field.made_cut is not None:
        lying[:, : field.cut.after_round] = False  # those rounds are over
    rows = np.flatnonzero(lying.any((1, 2)) & field.active)
    lying = lying[rows] & _in_reach(tournament, cards, field)[rows, :, None]
    order = cards.nth[rows] + HOLES * np.arange(tournament.rounds)[:, None] + 1
    known = lying | cards.played[rows] & field.begun[rows, :, None]
    furthest = (order * known).reshape(len(rows), tournament.rounds * HOLES).argmax(1)
    numbers, holes = np.divmod(furthest, HOLES)
    found = np.stack([rows, numbers, holes, cards.par[rows, numbers, holes]], 1)
    return {
        row: ball_on(facts.shots[tournament.players[row].id], number + 1, hole + 1, par)
        for row, number, hole, par in found[lying[np.arange(len(rows)), numbers, holes]].tolist()
    }


def _in_reach(tournament: Tournament, cards: Cards, field: Field) -> Bools:
    """By player and round: a ball in it is no stray.

    In a later round that has no score, shots must look like its start. He and most of the field
    are through the round before, and he has a shot on one of his first holes, or several have any.
    """
    through = (cards.reached >= ALL_BUT_FEW) & field.begun
    due = np.zeros_like(through)
    due[:, 1:] = (through & (2 * through[field.active].sum(0) > count(field.active)))[:, :-1]
    begun = field.begun.any(0) | (np.arange(tournament.rounds) == 0)
    due &= ~begun
    if count(due):
        either_tee = (tournament.tee_sheet.start_hole == 0)[..., None]
        opening = np.where(either_tee, np.arange(HOLES) % (HOLES // 2), cards.nth) <= FEW
        teed_off = (cards.has_shots & opening).any(-1)
        due &= teed_off | ((due & cards.has_shots.any(-1)).sum(0) > FEW)
    reach: Bools = begun | due
    return reach


def stroke_limits(balls: dict[int, Ball], cards: Cards) -> tuple[Ints, Ints]:
    """By player, round and hole: the fewest and the most strokes that it can take, if unplayed."""
    fewest, most = (np.full(cards.par.shape, strokes, np.int8) for strokes in (1, MAX_STROKES))
    for row, ball in balls.items():
        if ball.round != PLAYOFF:
            hole = row, ball.round - 1, ball.hole - 1
            fewest[hole], most[hole] = ball.fewest, ball.most
    return fewest, most
