"""Whether a result can stand, and what is odd about it, in words."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

import numpy as np

from cutline.errors import InvalidError
from cutline.inputs.definition import Definition
from cutline.inputs.to_core import Inputs
from sim_core.arrays import Bools
from sim_core.rules.cards import Cards, read_cards
from sim_core.rules.field import Field, read_field, rounds_played
from sim_core.rules.playoff import read_playoff
from sim_core.rules.progress import read_progress
from sim_core.rules.result import deciding_gaps, leaders_gone, totals_of

_NAMED = 5  # players or cards in one sentence
_NO_ROUND, _GAPS, _TIE = "no round", "gaps", "tie"


class Result:
    """A tournament's, as its inputs stand."""

    def __init__(self, inputs: Inputs) -> None:
        self._inputs, self._tournament, self._facts = inputs, inputs.tournament, inputs.facts

    def check(self, before: Inputs | None = None, allow_gaps: bool = False) -> None:
        """Refuse a final event that lacks a result, unless it lacked the same `before`."""
        lacks = self.lacks()
        excused = set(Result(before).lacks()) if lacks and before else set()
        if allow_gaps:
            excused.add(_GAPS)
        if causes := [cause for kind, cause in lacks.items() if kind not in excused]:
            was_final = before is not None and before.facts.status == "final"
            opening = "The event is final, and this would leave it without a result"
            if not was_final:
                opening = "The event cannot be final yet"
            reopen = ["To reopen it, send the status live"] if was_final else []
            raise InvalidError(". ".join([opening, *causes, *reopen]), "event.status")

    def warnings(self) -> list[str]:
        return result_warnings(self._inputs, self._cards, self._field)

    @cached_property
    def _cards(self) -> Cards:
        return read_cards(self._tournament, self._facts)

    @cached_property
    def _field(self) -> Field:
        return read_field(self._tournament, self._facts, self._cards)

    def lacks(self) -> dict[str, str]:
        """By kind, what a final event would need to have a result."""
        tournament, facts, definition = self._tournament, self._facts, self._inputs.definition
        if facts.status != "final":
            return {}
        cards, field = self._cards, self._field
        reported = np.array([player.id in facts.exits for player in tournament.players])
        unplayed = ~cards.played[:, : field.rounds]
        if not rounds_played(tournament, facts, read_progress(tournament, facts, cards))[1]:
            holes = _holes(definition, unplayed & ~reported[:, None, None], _for_sender)
            return {_NO_ROUND: f"Most of the field has not finished a round. Missing: {holes}"}
        lacks, playoff = {}, read_playoff(tournament, facts, cards, field)
        deciding = deciding_gaps(cards, field, playoff, tournament.scoring)
        if field.winner is None and not (playoff and playoff.winner is not None):
            deciding |= leaders_gone(cards, field, reported)
        if deciding.any():
            holes = _holes(definition, unplayed & deciding[:, None, None], _for_sender)
            lacks[_GAPS] = (
                f"These could decide the win or a place: {holes}. "
                "Send the scores, the round's total or the player's status"
            )
        if playoff and playoff.winner is None and field.winner is None:
            tied = _listed([_for_sender(definition, row) for row in playoff.alive])
            lacks[_TIE] = f"The lead is shared by {tied}. Send the playoff's scores or winner_id"
        return lacks


def result_warnings(inputs: Inputs, cards: Cards, field: Field) -> list[str]:
    definition, found = inputs.definition, []
    if field.winner is not None:
        totals = totals_of(cards, field)
        best = totals[field.active].min()
        if behind := int(totals[field.winner] - best):
            leaders = np.flatnonzero(field.active & (totals == best)).tolist()
            found.append(
                f"The declared winner, {_named(definition, field.winner)}, does not have the best "
                f"score: {behind} behind {_listed([_named(definition, row) for row in leaders])}"
            )
    if inputs.facts.status != "final":
        return found
    if field.missing.any():
        found.append(f"These have no score, and count as par: {_holes(definition, field.missing)}")
    if cards.played[:, field.rounds :].any():
        found.append(
            f"The result stands after round {field.rounds}. Later scores do not count, because "
            "most of the field finished no later round"
        )
    return found


def stray_warnings(definition: Definition, cards: Cards, field: Field) -> list[str]:
    scores = (cards.played & ~field.begun[..., None])[:, : field.rounds]
    shots = cards.stray_shots & field.remaining
    return [
        f"These {kind} are ahead of play, and not on the board: {_holes(definition, strays)}"
        for kind, strays in (("scores", scores), ("shots", shots))
        if strays.any()
    ]


def _for_sender(definition: Definition, row: int) -> str:
    """With the id that he needs to put it right."""
    player = definition.players[row]
    return f"{player.name} ('{player.id}')"


def _named(definition: Definition, row: int) -> str:
    """For any reader, to whom an id means nothing unless it parts two namesakes."""
    name = definition.players[row].name
    is_shared = sum(each.name == name for each in definition.players) > 1
    return _for_sender(definition, row) if is_shared else name


def _holes(
    definition: Definition, holes: Bools, name: Callable[[Definition, int], str] = _named
) -> str:
    """`holes` is by player, round and hole."""
    cards = np.argwhere(holes.any(-1)).tolist()
    named = [
        f"{name(definition, row)} round {index + 1}{_which(holes[row, index])}"
        for row, index in cards[:_NAMED]
    ]
    return _listed(named, len(cards), "; ")


def _which(holes: Bools) -> str:
    numbers: Iterable[int] = np.flatnonzero(holes) + 1
    noun = "hole" if holes.sum() == 1 else "holes"
    return "" if holes.all() else f" {noun} {', '.join(map(str, numbers))}"


def _listed(items: Sequence[str], count: int = 0, separator: str = ", ") -> str:
    more = max(count, len(items)) - _NAMED
    return separator.join([*items[:_NAMED], *([f"and {more} more"] if more > 0 else [])])
