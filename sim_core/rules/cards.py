"""Scorecards: the facts read against the courses. A card is one player's one round."""

from dataclasses import dataclass

import numpy as np

from sim_core.arrays import Bools, Ints
from sim_core.facts import Facts
from sim_core.reprs import short_repr
from sim_core.tournament import HOLES, Scoring, Tournament

_STABLEFORD_POINTS = np.array([8, 5, 2, 0, -1, -3])  # albatross to double bogey


def hole_score(to_par: Ints, scoring: Scoring) -> Ints:
    """What a hole adds to the total. Low is always good, so Stableford points are negated."""
    return -_STABLEFORD_POINTS[np.clip(to_par, -3, 2) + 3] if scoring == "stableford" else to_par


def as_shown(score: Ints, scoring: Scoring) -> Ints:
    """A total as a leaderboard shows it: to par, or in points."""
    return -score if scoring == "stableford" else score


@dataclass(frozen=True)
class Cards:
    """Arrays by player, round and, where there is a third axis, hole."""

    course: Ints
    par: Ints
    nth: Ints  # each hole's place in the order of play, from 0
    posted: Bools  # the hole's own score is known
    total_only: Bools  # the holes played are known by their total, and not all one by one
    played: Bools  # the hole is in the card's score
    reached: Ints  # the holes up to the latest played, gaps included
    to_par: Ints
    score: Ints  # by `hole_score`

    __repr__ = short_repr


def read_cards(tournament: Tournament, facts: Facts) -> Cards:
    sheet = tournament.tee_sheet
    par = np.array([course.pars for course in tournament.courses])[sheet.course]
    posted = facts.strokes > 0
    total_only = (facts.round_strokes > 0) & ~posted.all(-1) & (tournament.scoring == "stroke")
    played = posted | total_only[..., None]
    by_hole = np.where(posted, facts.strokes - par, 0)
    from_total = facts.round_strokes - par.sum(-1)
    # Without a tee sheet, he started on whichever of the 1st and the 10th leaves fewer gaps.
    usual_start = np.where(_reached(played, _nth(10)) < _reached(played, _nth(1)), 10, 1)
    nth = _nth(np.where(sheet.start_hole > 0, sheet.start_hole, usual_start)[..., None])
    for (player_id, number), (thru, to_par) in facts.running_totals.items():
        row = tournament.player_index.get(player_id)
        if row is not None and number <= tournament.rounds and tournament.scoring == "stroke":
            card = row, number - 1
            covered = nth[card] < thru
            if thru > played[card].sum():  # as many holes, or a round's total, outrank it
                total_only[card], played[card] = True, played[card] | covered
                from_total[card] = to_par + by_hole[card][~covered].sum()
    return Cards(
        course=sheet.course,
        par=par,
        nth=nth,
        posted=posted,
        total_only=total_only,
        played=played,
        reached=_reached(played, nth),
        to_par=np.where(total_only, from_total, by_hole.sum(-1)),
        score=np.where(total_only, from_total, hole_score(by_hole, tournament.scoring).sum(-1)),
    )


def _nth(start_hole: Ints | int) -> Ints:
    return (np.arange(1, HOLES + 1) - start_hole) % HOLES


def _reached(played: Bools, nth: Ints) -> Ints:
    reached: Ints = (played * (nth + 1)).max(-1)
    return reached
