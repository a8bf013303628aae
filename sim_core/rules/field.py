"""Who is still in, and until when: withdrawals and cuts, derived from the facts alone."""

from dataclasses import dataclass

import numpy as np

from sim_core.arrays import Bools, Ints
from sim_core.facts import Facts
from sim_core.reprs import short_repr
from sim_core.rules.cards import Cards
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

    __repr__ = short_repr

    @property
    def active(self) -> Bools:
        return np.array([status == "active" for status in self.status])


def read_field(tournament: Tournament, facts: Facts, cards: Cards) -> Field:
    start = np.array([player.starting_strokes for player in tournament.players])
    totals = start[:, None] + np.cumsum(cards.score, axis=1)
    # A round is behind him once he has reached its end or begun a later one.
    numbers = np.arange(1, tournament.rounds + 1)
    finished = np.where(cards.reached > 0, numbers - (cards.reached < HOLES), 0).max(1)
    latest = ((cards.reached > 0) * numbers).max(1)
    ended_after = _last_full_round(tournament, facts, finished, latest)
    rounds = ended_after or tournament.rounds
    status, last_round = _exits(tournament, facts, finished.clip(max=rounds), rounds, ended_after)
    cut = tournament.cut if tournament.cut and tournament.cut.after_round < rounds else None
    declared = None if facts.winner_id in facts.exits else facts.winner_id
    winner = tournament.player_index.get(declared or "")
    if winner is not None and facts.status == "final":
        status[winner], last_round[winner] = "active", rounds

    def settle(rule: CutRule, number: int) -> tuple[Bools, int | None] | None:
        """Who survives a cut after this round, and its line; None while it is open."""
        due, played_on = last_round >= number, latest > number
        has_gaps = not cards.played[due, :number].all()
        if (finished[due] < number).any() or (has_gaps and not (played_on.any() or ended_after)):
            return None
        # Once play has gone on, a hole still missing counts as par, and who played is the proof.
        line = _line(totals[due, number - 1], rule)
        inside = line is not None and totals[:, number - 1] <= line
        return due & (inside | (has_gaps & played_on)), line

    def stop(missed: Bools, number: int, label: str) -> None:
        for row in np.flatnonzero(missed):
            if row != winner or facts.status != "final":
                last_round[row] = min(last_round[row], number)
                if status[row] in ("active", "unfinished"):
                    status[row] = label

    made_cut, line = None, None
    if cut and facts.official_cut is not None:
        made_cut = np.array([player.id in facts.official_cut for player in tournament.players])
        known = made_cut & cards.played[:, : cut.after_round].all((1, 2))
        line = int(totals[known, cut.after_round - 1].max()) if known.any() else None
        stop(~made_cut, cut.after_round, "cut")
    elif cut and (first := settle(cut, cut.after_round)):
        made_cut, line = first
        stop(~made_cut & (last_round >= cut.after_round), cut.after_round, "cut")

    second_cut_open = False
    if cut and cut.second_cut_above is not None and cut.after_round + 1 < rounds:
        second_cut_open = made_cut is None or int(made_cut.sum()) > cut.second_cut_above
        number = cut.after_round + 1
        if second_cut_open and made_cut is not None and (second := settle(cut, number)):
            second_cut_open = False
            stop(~second[0] & (last_round >= number), number, "mdf")

    # Until the event is final, a declared winner counts only once everyone is in.
    still_out = (np.array(status) == "active") & (finished < rounds)
    if winner is not None and facts.status != "final":
        winner = winner if status[winner] == "active" and not still_out.any() else None
    counted = numbers <= last_round[:, None]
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


def strokes_behind(cards: Cards, field: Field) -> Ints:
    """By player and round: how far behind the lead he began it, on the scores known."""
    before = field.start[:, None] + np.cumsum(cards.score, 1) - cards.score
    playing = np.arange(before.shape[1]) < field.last_round[:, None]
    behind: Ints = before - before.min(0, where=playing, initial=before.max())
    return behind.clip(min=0)


def _line(totals: Ints, cut: CutRule) -> int | None:
    """The worst total that plays on."""
    if not len(totals):
        return None
    ranked = np.sort(totals)
    return int(max(ranked[: cut.size][-1], ranked[0] + (cut.within or 0)))


def _last_full_round(tournament: Tournament, facts: Facts, finished: Ints, latest: Ints) -> int:
    """In a final event, the last round that most of those due to play it finished; else 0."""
    if facts.status != "final":
        return 0
    staying = np.array([player.id not in facts.exits for player in tournament.players])
    cut = tournament.cut
    for number in range(tournament.rounds, 0, -1):
        due = int((staying & (finished >= number - 1)).sum())
        if cut and number > cut.after_round:
            due = min(due, len(facts.official_cut or ()) or cut.size)
        begun = (staying & (latest >= number)).sum()
        if 2 * (staying & (finished >= number)).sum() > max(due, begun):
            return number
    return 0


def _exits(
    tournament: Tournament, facts: Facts, finished: Ints, rounds: int, ended_after: int
) -> tuple[list[str], Ints]:
    """Each player's status and last round, before any cut."""
    last_round = finished.copy() if ended_after else np.full(len(finished), rounds)
    status = ["unfinished" if last < rounds else "active" for last in last_round]
    for player_id, leaving in facts.exits.items():
        row = tournament.player_index.get(player_id)
        in_wiped_round = leaving.status != "dq" and (leaving.round or 0) > rounds
        if row is not None and not in_wiped_round:
            status[row] = leaving.status
            stated = leaving.round
            last_round[row] = finished[row] if stated is None else min(stated - 1, rounds)
    return status, last_round
