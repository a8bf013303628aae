"""Who is still in, and until when: withdrawals and cuts, derived from the facts alone."""

from dataclasses import dataclass

import numpy as np

from sim_core.arrays import Bools, Ints, count
from sim_core.facts import Facts
from sim_core.reprs import short_repr
from sim_core.rules.cards import Cards, hole_score, holes_missing
from sim_core.rules.cut import disqualified_before, line_by_play, line_by_rule, played_on
from sim_core.rules.progress import ALL_BUT_FEW, MOST, Progress, read_progress
from sim_core.tournament import HOLES, CutRule, Tournament


@dataclass(frozen=True)
class Field:
    """The field as far as the facts settle it. Arrays are by player."""

    rounds: int  # that count; fewer than planned if the event went final early
    over: bool  # their play has ended: the event is final, or in a playoff
    start: Ints  # the score before the first hole
    status: list[str]  # active, cut, mdf, wd, dq or dns
    active: Bools  # his status is that
    was_cut: Bools  # it is cut or mdf
    begun: Bools  # by player and round: he has got to it, so a score in it is no stray
    last_round: Ints  # the last that he completes, unless a cut still to come stops him
    missing: Bools  # by player, round and hole: it counts, and has no score
    remaining: Bools  # those of them that are simulated; the rest count as par
    cut: CutRule | None
    made_cut: Bools | None  # None while the cut is open
    cut_line: int | None
    second_cut_open: bool
    winner: int | None  # as declared

    __repr__ = short_repr


def read_field(tournament: Tournament, facts: Facts, cards: Cards) -> Field:
    so_far = _Eliminations(tournament, facts, cards)
    rounds, progress = so_far.rounds, so_far.progress
    cut = tournament.cut if tournament.cut and tournament.cut.after_round < rounds else None
    made_cut, line, second_cut_open = None, None, False
    for number in range(1, rounds + 1):
        if cut and number == cut.after_round:
            made_cut, line = so_far.official_cut(number) or so_far.cut(cut, number, "cut")
            if cut.second_cut_above is not None and number + 1 < rounds:
                second_cut_open = made_cut is None or int(made_cut.sum()) > cut.second_cut_above
        elif cut and number == cut.after_round + 1 and second_cut_open and made_cut is not None:
            second_cut_open = so_far.cut(cut, number, "mdf")[0] is None
        else:
            so_far.drop_absent(number, so_far.passed_by(number))

    numbers, winner = np.arange(1, tournament.rounds + 1), so_far.winner
    missing = (numbers <= so_far.last_round[:, None])[..., None] & ~cards.played
    simulated = np.full(len(missing), not so_far.final)
    active = so_far.status == "active"
    if so_far.playoff_score is not None:  # the playoff shows that no gap hides a better score
        best = (hole_score(1 - cards.par, tournament.scoring) * missing).sum((1, 2))
        simulated &= so_far.totals[:, rounds - 1] + best > so_far.playoff_score
    # Until the event is final, a declared winner counts only once everyone is in.
    all_in = so_far.over or not (active & (progress.finished < rounds)).any()
    return Field(
        rounds=rounds,
        over=so_far.over,
        start=so_far.start,
        status=so_far.status.tolist(),
        active=active,
        was_cut=(so_far.status == "cut") | (so_far.status == "mdf"),
        begun=numbers <= progress.latest[:, None],
        last_round=so_far.last_round,
        missing=missing,
        remaining=missing & simulated[:, None, None],
        cut=cut,
        made_cut=made_cut,
        cut_line=line,
        second_cut_open=second_cut_open,
        winner=winner if winner is not None and active[winner] and all_in else None,
    )


def strokes_behind(cards: Cards, field: Field) -> Ints:
    """By player and round: how far behind the lead he began it, on the scores known."""
    before = field.start[:, None] + np.cumsum(cards.score, 1) - cards.score
    playing = np.arange(before.shape[1]) < field.last_round[:, None]
    behind: Ints = before - before.min(0, where=playing, initial=before.max())
    return np.maximum(behind, 0)


class _Eliminations:
    """Each player's status and last round, as one round after another puts players out."""

    def __init__(self, tournament: Tournament, facts: Facts, cards: Cards) -> None:
        self.tournament, self.facts, self.cards = tournament, facts, cards
        self.progress = read_progress(tournament, facts, cards)
        self.start = tournament.starting_strokes
        self.totals = self.start[:, None] + np.cumsum(cards.score, axis=1)
        self.final, self.rounds, self.enough = facts.status == "final", tournament.rounds, True
        if self.final:
            self.rounds, self.enough = rounds_played(tournament, facts, self.progress)
        self.status, self.last_round = _exits(tournament, facts, self.progress, self.rounds)
        self.playoff_score = self._playoff_score()
        self.over = self.final or self.playoff_score is not None
        declared = None if facts.winner_id in facts.exits else facts.winner_id
        self.winner = tournament.player_index.get(declared or "")

    def passed_by(self, number: int) -> Bools:
        """Whom play has left behind, if he is not through this round, which no cut follows.

        Two rounds may be open at once, and one course may be a round behind the others.
        """
        progress, cut = self.progress, self.tournament.cut
        if self.over or progress.under_way <= number:
            return np.full(len(self.status), self.over)
        holes, course = progress.holes[:, number - 1], self.cards.course[:, number - 1]
        due = self.last_round >= number
        on_course, through = (np.bincount(course, each) for each in (due, due & (holes >= MOST)))
        delayed = ((on_course > 1) & (2 * through < on_course))[course]
        if cut and number < cut.after_round < progress.under_way:
            delayed[:] = False
        one_wave = number > (cut.after_round if cut else 1)
        passed: Bools = ~delayed & ((progress.half_done > number) | one_wave & (holes == 0))
        return passed

    def drop_absent(self, number: int, passed_by: Bools) -> None:
        """Most of a card keeps him in until the next round shows that he has gone."""
        if count(passed_by):
            holes = self.progress.holes[:, number - 1]
            needed = ALL_BUT_FEW if self._has_passed(number + 1) else MOST
            if not self.enough and number == self.rounds:
                needed = int(holes.any())
            absent = passed_by & (holes < needed) & (self.last_round >= number)
            if (cut := self.tournament.cut) and number <= cut.after_round and not self.over:
                absent &= ~self._officially_in()
            self._stop(absent, number - 1, "wd")

    def official_cut(self, number: int) -> tuple[Bools, int | None] | None:
        if self.facts.official_cut is None:
            return None
        made_it = self._officially_in()
        known = made_it & (holes_missing(self.cards, number) == 0)
        self._stop(~made_it, number, "cut")
        return made_it, int(self.totals[known, number - 1].max()) if known.any() else None

    def cut(self, rule: CutRule, number: int, label: str) -> tuple[Bools | None, int | None]:
        """Make the cut after this round, unless it is still open. Who survives, and its line."""
        cards, progress, totals = self.cards, self.progress, self.totals[:, number - 1]
        moved_on = self._has_passed(number)
        self.drop_absent(number, np.full(len(totals), moved_on))
        staying = (self.last_round >= number) & (self.status != "dq")
        missing = holes_missing(cards, number)
        whole = not count(staying & ((missing > 0) | (progress.latest < number)))
        made = moved_on or whole
        barred = disqualified_before(self.tournament, self.facts, cards, progress, number, made)
        barred &= self.last_round >= number
        self._stop(barred, number - 1, "dq")
        if not made:
            return None, None
        due, over = self.last_round >= number, self._has_passed(number + 1)
        went_on = played_on(cards, progress, number) & moved_on
        waiting = (self.status == "active") & ~(went_on if over else progress.latest > number)
        # A missing hole counts as par, but as a double bogey for one who then went home.
        totals = totals + missing * (waiting & over) * hole_score(
            np.array(2), self.tournament.scoring
        )
        line = line_by_rule(totals[due], rule)
        if line is None:
            return due, None
        if moved_on:
            rows = due & ~(went_on & (missing > 0))  # whose totals say where the line was
            others = int((~rows & went_on | barred & over & (totals < line)).sum())
            line = line_by_play(
                totals[rows], line, rule, went_on[rows], waiting[rows], others, over
            )
        survivors = due & ((totals <= line) | went_on)
        self._stop(due & ~survivors, number, label)
        return survivors, line

    def _has_passed(self, number: int) -> bool:
        return self.over or self.progress.under_way > number

    def _officially_in(self) -> Bools:
        return self.tournament.among(self.facts.official_cut or ())

    def _stop(self, out: Bools, last_round: int, label: str) -> None:
        """Nothing stops the declared winner of a final event."""
        if not count(out):
            return
        if self.final and self.winner is not None:
            out = out & (np.arange(len(out)) != self.winner)
        np.minimum(self.last_round, last_round, out=self.last_round, where=out)
        self.status[out & (self.status == "active")] = label

    def _playoff_score(self) -> int | None:
        """The total of the leaders, if two of them have whole cards and scores in a playoff."""
        index, rounds = self.tournament.player_index, self.rounds
        rows = list({index[id_] for id_, _ in self.facts.playoff if id_ in index})
        if len(rows) < 2:
            return None
        is_in = (self.status == "active") & (self.progress.holes[:, rounds - 1] >= ALL_BUT_FEW)
        if not is_in.any():
            return None
        totals = self.totals[:, rounds - 1]
        lead = int(totals[is_in].min())
        tied = is_in & (totals == lead) & (holes_missing(self.cards, rounds) == 0)
        return lead if tied[rows].sum() > 1 else None


def rounds_played(tournament: Tournament, facts: Facts, progress: Progress) -> tuple[int, bool]:
    """The last round of a final event, and whether most of those due to play it finished it.

    If they finished none, the event stands as it was left.
    """
    staying = ~tournament.among(facts.exits)
    if not staying.any():
        return tournament.rounds, True
    cut, through = tournament.cut, progress.holes[staying] >= ALL_BUT_FEW
    for number in range(tournament.rounds, 0, -1):
        due = int(through[:, number - 2].sum()) if number > 1 else len(through)
        if cut and number > cut.after_round:
            due = min(due, len(facts.official_cut or ()) or cut.size)
        begun = (progress.latest[staying] >= number).sum()
        ended = (progress.holes[staying, number - 1] == HOLES).any()
        if ended and 2 * through[:, number - 1].sum() > max(due, begun):
            return number, True
    return 1, False


def _exits(
    tournament: Tournament, facts: Facts, progress: Progress, rounds: int
) -> tuple[np.ndarray, Ints]:
    """Each player's status and last round, as reported."""
    finished = np.minimum(progress.finished, rounds)
    status, last_round = np.full(len(finished), "active"), np.full(len(finished), rounds)
    for player_id, leaving in facts.exits.items():
        row = tournament.player_index.get(player_id)
        in_wiped_round = leaving.status != "dq" and (leaving.round or 0) > rounds
        if row is not None and not in_wiped_round:
            status[row] = leaving.status
            stated = leaving.round
            last_round[row] = finished[row] if stated is None else min(stated - 1, rounds)
    return status, last_round
