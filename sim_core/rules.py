"""Who is still in, and until when: withdrawals and cuts, derived from the facts alone."""

from dataclasses import dataclass

import numpy as np

from sim_core.arrays import Bools, Ints
from sim_core.cards import Cards
from sim_core.facts import Facts
from sim_core.tournament import HOLES, CutRule, Tournament


@dataclass(frozen=True)
class Field:
    """The field as far as the facts settle it. Arrays are by player."""

    rounds: int  # that count; fewer than planned if the event went final early
    start: Ints  # the score before the first hole
    status: list[str]  # active, cut, mdf, wd, dq or dns
    last_round: Ints  # the last that he completes, unless a cut still to come stops him
    remaining: Bools  # by player, round and hole: what has to be simulated
    cut: CutRule | None
    made_cut: Bools | None  # None while the cut is open
    cut_line: int | None
    second_cut_open: bool
    winner: int | None  # as declared

    @property
    def active(self) -> Bools:
        return np.array([status == "active" for status in self.status])


def read_field(tournament: Tournament, facts: Facts, cards: Cards) -> Field:
    complete = cards.played.sum(-1) == HOLES
    start = np.array([player.starting_strokes for player in tournament.players])
    totals = start[:, None] + np.cumsum(cards.score, axis=1)
    ended_after = _last_full_round(cards) if facts.status == "final" else 0
    rounds = ended_after or tournament.rounds
    winner = tournament.player_index.get(facts.winner_id or "")
    status, last_round = _exits(tournament, facts, cards, rounds, bool(ended_after), winner)
    cut = tournament.cut if tournament.cut and tournament.cut.after_round < rounds else None

    def settled(number: int) -> bool:
        return bool(complete[last_round >= number, :number].all())

    def stop(missed: Bools, number: int, label: str) -> None:
        for row in np.flatnonzero(missed):
            if row != winner:
                last_round[row] = min(last_round[row], number)
                if status[row] in ("active", "unfinished"):
                    status[row] = label

    made_cut, line = None, None
    first = cut.after_round if cut else rounds
    if facts.official_cut is not None:
        made_cut = np.array([player.id in facts.official_cut for player in tournament.players])
        known = made_cut & complete[:, :first].all(1)
        line = int(totals[known, first - 1].max()) if cut and known.any() else None
    elif cut and settled(first):
        line = _line(totals[last_round >= first, first - 1], cut)
        made_cut = (last_round >= first) & (line is not None and totals[:, first - 1] <= line)
    if made_cut is not None:
        stop(~made_cut & ((last_round >= first) | (facts.official_cut is not None)), first, "cut")

    second_cut_open = False
    if cut and cut.second_cut_above is not None and first + 1 < rounds:
        second_cut_open = made_cut is None or int(made_cut.sum()) > cut.second_cut_above
        if second_cut_open and made_cut is not None and settled(first + 1):
            second_cut_open = False
            second = _line(totals[last_round > first, first], cut)
            if second is not None:
                stop((last_round > first) & (totals[:, first] > second), first + 1, "mdf")

    counted = np.arange(tournament.rounds) < last_round[:, None]
    return Field(
        rounds=rounds,
        start=start,
        status=["wd" if each == "unfinished" else each for each in status],
        last_round=last_round,
        remaining=counted[..., None] & ~cards.played,
        cut=cut,
        made_cut=made_cut,
        cut_line=line,
        second_cut_open=second_cut_open,
        winner=winner,
    )


def _line(totals: Ints, cut: CutRule) -> int | None:
    """The worst total that plays on."""
    if not len(totals):
        return None
    ranked = np.sort(totals)
    return int(max(ranked[: cut.size][-1], ranked[0] + (cut.within or 0)))


def _last_full_round(cards: Cards) -> int:
    """The last round that most of those who began it finished, or 0."""
    full = 2 * (cards.reached == HOLES).sum(0) > (cards.reached > 0).sum(0)
    return int((full * np.arange(1, len(full) + 1)).max())


def _exits(
    tournament: Tournament, facts: Facts, cards: Cards, rounds: int, ended: bool, winner: int | None
) -> tuple[list[str], Ints]:
    """Each player's status and last round, before any cut."""
    # A round is behind him once he has reached its end or begun a later one.
    numbers = np.arange(1, tournament.rounds + 1)
    by_card = np.where(cards.reached > 0, numbers - (cards.reached < HOLES), 0).max(1)
    by_card = np.minimum(by_card, rounds)
    last_round = by_card.copy() if ended else np.full(len(by_card), rounds)
    status = ["unfinished" if last < rounds else "active" for last in last_round]
    for player_id, leaving in facts.exits.items():
        row = tournament.player_index.get(player_id)
        in_wiped_round = leaving.status == "wd" and (leaving.round or 0) > rounds
        if row is not None and not in_wiped_round:
            status[row] = leaving.status
            stated = 1 if leaving.status == "dns" else leaving.round
            last_round[row] = by_card[row] if stated is None else min(stated - 1, rounds)
    if winner is not None:
        status[winner], last_round[winner] = "active", rounds
    return status, last_round
