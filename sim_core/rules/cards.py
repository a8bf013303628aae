"""Scorecards: the facts read against the courses. A card is one player's one round."""

from dataclasses import dataclass

import numpy as np

from sim_core.arrays import Bools, Ints, by_card
from sim_core.facts import Facts
from sim_core.reprs import short_repr
from sim_core.rules.shots import holes_with_shots
from sim_core.rules.starts import start_holes
from sim_core.rules.totals import can_take
from sim_core.tournament import HOLES, Scoring, Tournament

_STABLEFORD_POINTS = np.array([8, 5, 2, 0, -1, -3])  # albatross to double bogey
_NTH = (np.arange(HOLES) - np.arange(HOLES)[:, None]) % HOLES  # by starting hole, then by hole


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
    hole_to_par: Ints  # that score, and 0 where it is not known
    has_shots: Bools  # some of its shots are known
    stray_shots: Bools  # it has some that do not count, since he cannot have got to it
    total_only: Bools  # the holes played are known by their total, and not all one by one
    played: Bools  # the hole is in the card's score
    thru: Ints  # how many are
    reached: Ints  # the holes up to the latest played, gaps included
    to_par: Ints
    score: Ints  # by `hole_score`

    __repr__ = short_repr


def read_cards(tournament: Tournament, facts: Facts) -> Cards:
    """A total stands for the holes that it covers until all are known, and later holes add to it.

    One that those holes show to be impossible is set aside.
    """
    sheet = tournament.tee_sheet
    par = tournament.pars.take(sheet.course, 0)
    posted = facts.strokes > 0
    by_hole = (facts.strokes - par) * posted
    covers, total = _totals(tournament, facts, par)
    nth = _NTH.take(start_holes(sheet.start_hole, facts, covers) - 1, 0)
    covered = nth < covers[..., None]
    unknown = covered & ~posted

    # The cards on which a total may stand for some holes
    rest, total_only = np.zeros(covers.shape, int), np.zeros(covers.shape, bool)
    played = posted.copy()
    for_some = by_card(unknown).nonzero()
    if for_some[0].size:
        holes = unknown[for_some]
        to_par = total[for_some] - by_card(by_hole[for_some] * covered[for_some])
        possible = can_take(by_card(holes), to_par + by_card(par[for_some] * holes))
        rest[for_some], total_only[for_some] = to_par * possible, possible
        played[for_some] |= holes & possible[:, None]
    reached = np.ascontiguousarray((played * (nth + 1)).transpose(2, 0, 1)).max(0)
    has_shots, stray_shots = holes_with_shots(tournament, facts, nth, reached)
    return Cards(
        course=sheet.course,
        par=par,
        nth=nth,
        posted=posted,
        hole_to_par=by_hole,
        has_shots=has_shots,
        stray_shots=stray_shots,
        total_only=total_only,
        played=played,
        thru=by_card(played),
        reached=reached,
        to_par=by_card(by_hole) + rest,
        score=by_card(hole_score(by_hole, tournament.scoring)) + rest,
    )


def holes_missing(cards: Cards, rounds: int) -> Ints:
    """By player: those not played of the first so many rounds."""
    missing: Ints = HOLES * rounds - cards.thru[:, :rounds].sum(1)
    return missing


def _totals(tournament: Tournament, facts: Facts, par: Ints) -> tuple[Ints, Ints]:
    """By card: the holes that its total covers, and its score to par over them."""
    thru, to_par = np.zeros((2, *facts.round_strokes.shape), int)
    if tournament.scoring == "stableford":
        return thru, to_par
    for (player_id, number), total in facts.running_totals.items():
        row = tournament.player_index.get(player_id)
        if row is not None and number <= tournament.rounds:
            thru[row, number - 1], to_par[row, number - 1] = total
    whole = can_take(HOLES, facts.round_strokes).nonzero()
    thru[whole], to_par[whole] = HOLES, facts.round_strokes[whole] - by_card(par[whole])
    return thru, to_par
