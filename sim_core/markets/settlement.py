"""What the facts have decided for each player, and so for each bet on him. Nothing is simulated.

A bet is settled as a bookmaker would: a place once the event is final, and a round's bets once it
has been played. Unless it is void, its price may reach 0 or 1 sooner, and never later. One that a
missing hole could change stays open, even in a final event, whose board counts the hole as par.
A cancelled event voids every bet but those on a cut or a round that play had decided.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from sim_core.arrays import Bools, Ints
from sim_core.facts import Facts
from sim_core.markets.player_outcome import OPEN, VOID, PlayerOutcome, Tally, score_on_hole, winners
from sim_core.rules.cards import hole_score, read_cards
from sim_core.rules.field import read_field
from sim_core.rules.gaps import gap_scores, rivals
from sim_core.rules.playoff import Playoff, read_playoff
from sim_core.rules.result import totals_of
from sim_core.rules.standings import read_standings
from sim_core.tournament import HOLES, Tournament

ROUNDS_FOR_ACTION = 2  # bets on an event that is abandoned sooner are void
_SECOND_CUT = 10_000  # added to a total, it puts him behind all who played on


class Outcome:
    """Arrays are by player, and then by round."""

    def __init__(self, tournament: Tournament, facts: Facts) -> None:
        self._tournament, self._facts = tournament, facts
        self._cards = cards = read_cards(tournament, facts)
        self._field = field = read_field(tournament, facts, cards)
        self._final, self._numbers = facts.status == "final", np.arange(1, tournament.rounds + 1)
        self._status = np.array(field.status)
        self._has_left = np.isin(self._status, ("wd", "dq", "dns"))
        self._completes = self._numbers <= field.last_round[:, None]
        self._totals = field.start[:, None] + cards.score.cumsum(1)
        self._holes_left = field.remaining.sum(-1)
        self._gaps = (field.missing & ~field.remaining).sum(-1)  # the board counts these as par
        self._least, self._most = (self._gaps * each for each in gap_scores(tournament.scoring))
        self._cancelled = facts.status == "cancelled"
        is_too_short = self._final and field.rounds < min(ROUNDS_FOR_ACTION, tournament.rounds)
        self._abandoned = self._cancelled or is_too_short
        self._players: dict[int, PlayerOutcome] = {}

    @cached_property
    def table(self) -> Ints:
        """Each player's `PlayerOutcome` as a row, so that a whole field is compared at once."""
        parts = *self._places(), self._made_cut(), self._left_on(), *self._total(), self._leaders
        return np.column_stack([*parts, *self._card_tallies(), self._least, self._most])

    def player(self, row: int) -> PlayerOutcome:
        if row not in self._players:
            self._players[row] = PlayerOutcome.of(self.table[row].tolist())
        return self._players[row]

    def cards_are_in(self, rows: Sequence[int], number: int) -> bool:
        return all(self.player(row).tally(number).holes != OPEN for row in rows)

    def round_is_over(self, number: int) -> bool:
        """As far as its leaders go."""
        return number > self._field.rounds or OPEN not in self._leaders[:, number - 1]

    def matchup(
        self,
        rows: Sequence[int],
        number: int | None = None,
        hole: int | None = None,
        handicaps: Sequence[float] = (),
        all_must_start: bool = True,
    ) -> list[int] | None:
        """As `winners`."""

        def tally(row: int) -> Tally:
            if not (number and hole):
                return self.player(row).tally(number)
            strokes = int(self._facts.strokes[row, number - 1, hole - 1])
            score = score_on_hole(self._tournament, row, number, hole, strokes)
            return self.player(row).on_hole(number, hole, score)

        return winners([tally(row) for row in rows], handicaps, all_must_start)

    @cached_property
    def _left_in(self) -> Bools:
        """He teed off in the round, and did not complete it."""
        cards, field = self._cards, self._field
        begun = cards.played.any(-1) & field.begun | cards.has_shots.any(-1)
        leaving = self._has_left & (self._status != "dns")
        left: Bools = begun & leaving[:, None] & (self._numbers == field.last_round[:, None] + 1)
        return left

    @cached_property
    def _absent(self) -> Bools:
        """He is out, and never teed off."""
        absent: Bools = ~(self._completes | self._left_in)[:, 0]
        return absent

    @cached_property
    def _beyond_open_cut(self) -> Bools:
        """By round: a cut that is still to be made could set it aside."""
        field, last = self._field, self._tournament.rounds
        if field.cut and (field.made_cut is None or field.second_cut_open):
            last = field.cut.after_round + (field.made_cut is not None)
        return self._numbers > last

    def _places(self) -> tuple[Ints, ...]:
        field, placed = self._field, self._field.active | (self._status == "mdf")
        ahead, level = np.zeros(len(placed), int), np.where(placed, OPEN, 0)
        may_lead = may_tie = np.zeros_like(ahead)
        if self._final:
            playoff = read_playoff(self._tournament, self._facts, self._cards, field)
            board = read_standings(self._tournament, self._facts, self._cards, field, playoff)
            positions = np.array([position or 0 for position in board.position])
            ahead, level = (positions - 1) * placed, np.bincount(positions)[positions] * placed
            level[(positions == 1) & (level > 1)] = OPEN  # a playoff has no result yet
            if self._gaps[placed].any():
                surely, may_lead, may_tie, in_doubt = self._rivals(placed, playoff)
                ahead, level = np.where(in_doubt, surely, ahead), np.where(in_doubt, OPEN, level)
                may_lead, may_tie = may_lead * in_doubt, may_tie * in_doubt
        return ahead, np.where(self._absent | self._abandoned, VOID, level), may_lead, may_tie

    def _rivals(self, placed: Bools, playoff: Playoff | None) -> tuple[Ints, Ints, Ints, Bools]:
        """As `rivals`, and whether a missing hole, his or another's, could change his place."""
        field, gaps = self._field, self._gaps.sum(1)
        totals = totals_of(self._cards, field) + _SECOND_CUT * ~field.active
        totals[~placed] = np.inf
        winner = playoff.winner if playoff and field.winner is None else field.winner
        if winner is not None:
            totals[winner] = -np.inf
        surely, may_lead, may_tie = rivals(totals, gaps, self._tournament.scoring)
        # Those whom he could still pass or fall behind, less the whole cards that tie with his.
        whole = np.sort(totals[gaps == 0])
        tied = np.searchsorted(whole, totals, "right") - np.searchsorted(whole, totals) - 1
        return surely, may_lead, may_tie, placed & (may_tie - surely > tied * (gaps == 0))

    def _made_cut(self) -> Ints:
        field = self._field
        if field.cut is None or (self._cancelled and field.made_cut is None):
            return np.full(len(field.status), VOID)
        if field.made_cut is None:
            made_it = np.where(field.last_round < field.cut.after_round, 0, OPEN)
        else:
            made_it = 1 * (field.made_cut | field.active)
        return np.where(self._absent, VOID, made_it)

    def _left_on(self) -> Ints:
        cards = self._cards
        begun = np.asarray((self._left_in[..., None] & cards.has_shots & ~cards.played).any(1))
        holes: Ints = begun.any(1) * (begun.argmax(1) + 1)
        return holes

    @cached_property
    def _leaders(self) -> Ints:
        """A hole that is missing holds a round open only if an ace on it could reach the lead."""
        cards, due = self._cards, self._completes
        aces = hole_score(1 - cards.par, self._tournament.scoring) * self._field.remaining
        best, is_in = self._totals + aces.sum(-1).cumsum(1), self._holes_left.cumsum(1) == 0
        best, worst = best + self._least.cumsum(1), best + self._most.cumsum(1)
        lead = worst.min(0, where=due & is_in, initial=worst.max())
        leads = due & (best <= lead)
        in_doubt = leads & (leads & (best < worst)).any(0) & (leads.sum(0) > 1)
        is_open = (leads & ~is_in).any(0) | self._beyond_open_cut
        sharing = np.where(due & is_open | in_doubt, OPEN, leads * leads.sum(0))
        is_off = (self._numbers > self._field.rounds) | (is_open & self._cancelled)
        return np.where(self._absent[:, None] | is_off, VOID, sharing)

    def _card_tallies(self) -> tuple[Ints, Ints]:
        is_open = (self._holes_left > 0) | self._beyond_open_cut
        holes = np.where(self._left_in, self._holes_before_leaving, VOID)
        holes = np.where(self._completes, np.where(is_open, OPEN, HOLES), holes)
        holes[:, self._field.rounds :] = VOID
        holes[(holes == OPEN) & self._cancelled] = VOID
        return holes, self._cards.score * (holes >= 0)

    @cached_property
    def _holes_before_leaving(self) -> Ints:
        """A card that he left is never whole, even if he was disqualified after its last hole."""
        holes: Ints = np.minimum(self._cards.played.sum(-1), HOLES - 1)
        return holes

    def _total(self) -> tuple[Ints, Ints, Bools]:
        field, score = self._field, self._cards.score
        whole = self._completes & (self._holes_left.cumsum(1) == 0) & ~self._beyond_open_cut
        closed = (whole == self._completes).all(1) & (self._final | ~field.active)
        part = self._left_in & closed[:, None] & (self._numbers <= field.rounds)
        holes = HOLES * whole.sum(1) + (self._holes_before_leaving * part).sum(1)
        holes -= self._has_left & closed & (field.last_round == field.rounds)
        holes[~closed & ~whole[:, 0]] = OPEN
        holes[self._absent | self._abandoned] = VOID
        return holes, field.start + (score * (whole | part)).sum(1), closed | self._cancelled
