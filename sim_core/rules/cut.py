"""Who survives a cut: by the scores at first, and by who played on once play shows it."""

import numpy as np

from sim_core.arrays import Bools, Ints, by_card, count
from sim_core.facts import Facts
from sim_core.rules.cards import Cards, holes_missing
from sim_core.rules.progress import FEW, Progress, ended_at
from sim_core.tournament import CutRule, Tournament


def line_by_rule(totals: Ints, cut: CutRule) -> int | None:
    """The worst total that plays on."""
    if not len(totals):
        return None
    ranked = np.sort(totals)
    return int(max(ranked[: cut.size][-1], ranked[0] + (cut.within or 0)))


def played_on(cards: Cards, progress: Progress, number: int) -> Bools:
    """Who has played after this round. A stray is no proof, unless his total is in doubt anyway."""
    holes = cards.thru[:, number] + by_card(cards.posted[:, number + 1 :]).sum(1)
    in_doubt = holes_missing(cards, number) > 0
    proven: Bools = (progress.latest > number) & ((holes > FEW) | in_doubt)
    return proven


def line_by_play(
    totals: Ints, line: int, cut: CutRule, went_on: Bools, waiting: Bools, others: int, over: bool
) -> int:
    """The rule's line, less each worst score whose players went home from a cut that was full.

    A late correction or a lost hole can bring them inside it. `waiting` have neither played on nor
    left, and `others` hold a place but have no total here. Until the next round is `over`, a score
    is only given up if nobody on it has teed off, and somebody on a better one has.
    """
    scores = sorted(set(totals[totals <= line].tolist()))
    while len(scores) > 1:
        worst = scores.pop()
        here, better = totals == worst, totals < worst
        playing, home = count(here & ~waiting), count(here & waiting)
        if over:
            went_home = home > playing
        else:
            in_reach = worst <= scores[0] + (cut.within or 0)
            went_home = not playing and not in_reach and count(better & went_on) > 0
        if not went_home or count(better | went_on) + others < cut.size:
            break
        line = scores[-1]
    return line


def disqualified_before(
    tournament: Tournament, facts: Facts, cards: Cards, progress: Progress, number: int, made: bool
) -> Bools:
    """Who was disqualified before the cut after this round was `made`, by its last score.

    Where the times do not tell, he was, unless his status names a later round.
    """
    found = np.zeros(len(tournament.players), bool)
    for player_id, leaving in facts.exits.items():
        row = tournament.player_index.get(player_id)
        if leaving.status == "dq" and row is not None and progress.latest[row] <= number:
            made_at = np.fmax.reduce(ended_at(facts, cards, number - 1))
            if leaving.at is None or np.isnan(made_at) or leaving.at == made_at:
                found[row] = not made or leaving.round is None
            else:
                found[row] = not made or leaving.at < made_at
    return found
