"""How far the field has got, and each player in it. A stray score or two moves neither."""

from dataclasses import dataclass

import numpy as np

from sim_core.arrays import Bools, Floats, Ints, count
from sim_core.facts import Facts
from sim_core.reprs import short_repr
from sim_core.rules.cards import Cards
from sim_core.tournament import HOLES, Tournament

FEW = 2  # so many scores may be strays, and so many at the end of a card may have been lost
ALL_BUT_FEW = HOLES - FEW
MOST = HOLES // 2 + 1


@dataclass(frozen=True)
class Progress:
    latest: Ints  # by player: the latest round that he has begun; a score beyond it is a stray
    holes: Ints  # by player and round: how far he got, which is 18 once he has begun a later one
    under_way: int  # the latest round that the field has moved on to
    half_done: int  # the latest of those that half of its players have finished

    __repr__ = short_repr

    @property
    def finished(self) -> Ints:
        """By player: the rounds behind him."""
        rounds: Ints = (self.holes == HOLES).sum(1)
        return rounds


def read_progress(tournament: Tournament, facts: Facts, cards: Cards) -> Progress:
    staying = ~tournament.among(facts.exits)
    played = cards.thru
    reports = np.where(cards.total_only, 1, played)
    holes = np.zeros(played.shape, int)
    holes[:, 0] = cards.reached[:, 0]
    latest, under_way, half_done = 1 * (played[:, 0] > 0), 1, 0
    cards_to_come = _too_many_for_no_shows(played[staying] > 0)

    def expected(index: int, known: int) -> int:
        """How many should play this round, at the least, going by the first `known` rounds."""
        due = count(staying & (holes[:, known - 1] >= MOST) if known else staying)
        cut = tournament.cut
        return min(due, cut.size) if cut and index >= cut.after_round else due

    for index in (np.flatnonzero(played[:, 1:].any(0)) + 1).tolist():
        before, in_turn = holes[:, index - 1], _in_turn(facts, cards, holes, index)
        real = in_turn | (played[:, index] > FEW)
        starters, scores = count(in_turn), reports[:, index] @ in_turn
        # A round that the field has not moved on from says nothing of who will play the next.
        due, due_before = expected(index, index), expected(index - 1, under_way - 1)
        # The second case is a field that was joined late, or whose last round was lost.
        moved_on = (
            2 * count(before >= MOST) >= due_before
            and played[:, index] @ in_turn > FEW
            and (starters > FEW or (2 * starters >= due and (scores > FEW or starters >= due)))
        ) or (2 * count(real) > max(count(staying), 2) and reports[:, index] @ real > FEW)
        all_in = count(before == HOLES) >= due_before and not count(before[staying] % HOLES)
        if moved_on or scores > FEW or (all_in and starters):
            latest[real], holes[real, :index] = index + 1, HOLES
            holes[real, index] = cards.reached[real, index]
        if moved_on and not cards_to_come:
            under_way = index + 1
            if 2 * count(holes[:, index] == HOLES) >= expected(index, index):
                half_done = under_way
    return Progress(latest, holes, under_way, half_done)


def ended_at(facts: Facts, cards: Cards, index: int) -> Floats:
    """By player: the time of the furthest hole that he played in this round; NaN if unknown."""
    furthest = (cards.played[:, index] * (cards.nth[:, index] + 1)).argmax(1)
    times: Floats = facts.at[np.arange(len(furthest)), index, furthest]
    return times


def _too_many_for_no_shows(begun: Bools) -> bool:
    """Whether much of the field has no score at all, as when cards are entered a player at a time.

    `begun` is by player and round. An event that was joined late lacks the others' first round too.
    """
    heard = count(begun.sum(1))
    joined_late = 2 * count(begun[:, 0]) <= heard
    return len(begun) - heard > max(FEW, len(begun) / 4) and not joined_late


def _in_turn(facts: Facts, cards: Cards, holes: Ints, index: int) -> Bools:
    """Whose card follows from his last. A hole or two must look like the start of a round."""
    played, before = cards.thru[:, index], holes[:, index - 1]
    in_turn: Bools = (played > FEW) & (before >= MOST)
    (rows,) = ((played > 0) & (played <= FEW) & (before >= ALL_BUT_FEW)).nonzero()
    if len(rows):
        # The earliest of his closing holes, since one sent late or corrected has a late time.
        closing = cards.nth[rows, index - 1] >= ALL_BUT_FEW - 1
        closed_at = np.fmin.reduce(np.where(closing, facts.at[rows, index - 1], np.nan), axis=1)
        too_soon = ended_at(facts, cards, index)[rows] < closed_at
        early = (cards.played[rows, index] & (cards.nth[rows, index] <= FEW)).any(1)
        in_turn[rows] = early & ~too_soon
    return in_turn
