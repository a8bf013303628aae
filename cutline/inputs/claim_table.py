"""A tournament's claims by fact, with its scores packed by card.

As objects, the scores would be half of all that a server keeps of a live event.
"""

from collections.abc import Iterator, MutableMapping
from struct import Struct
from typing import Any, Self

from cutline.inputs.claims import PICKED_UP, Claim, ScoreClaim, key_of
from sim_core.tournament import HOLES

Fact = tuple[type[Claim], tuple[Any, ...]]  # a kind of claim, and its key

# What is said of the hole, then its strokes, and the claim's `revision`, `at` and `timed`.
# Strokes are a float, which holds any number that a broken feed may have left in a log.
_HOLE = Struct("<Bdqd?")
_NOTHING, _STROKES, _RETRACTED, _PICKED_UP = range(4)
_SAID: dict[object, int] = {None: _RETRACTED, PICKED_UP: _PICKED_UP}
_VALUES = {said: value for value, said in _SAID.items()}
_SIZE = _HOLE.size
_BLANK_CARD = bytes(HOLES * _SIZE)


class ClaimTable(MutableMapping[Fact, Claim]):
    """It is used as a dict, but gives scores after the other claims, and card by card."""

    def __init__(self) -> None:
        self._others: dict[Fact, Claim] = {}
        self._cards: dict[tuple[str, int], bytes] = {}  # by player and round
        self._scores = 0

    def __len__(self) -> int:
        return len(self._others) + self._scores

    def __iter__(self) -> Iterator[Fact]:
        return ((type(claim), key_of(claim)) for claim in self.values())

    def values(self) -> Iterator[Claim]:  # type: ignore[override]
        yield from self._others.values()
        for (player_id, number), packed in self._cards.items():
            for hole, slot in enumerate(_HOLE.iter_unpack(packed), 1):
                if slot[0] != _NOTHING:
                    yield _score(player_id, number, hole, slot)

    def get(self, fact: Fact, default: Any = None) -> Any:
        kind, key = fact
        if kind is not ScoreClaim or not 0 < key[2] <= HOLES:
            return self._others.get(fact, default)
        player_id, number, hole = key
        packed, start = self._cards.get((player_id, number), _BLANK_CARD), _SIZE * (hole - 1)
        if packed[start] == _NOTHING:
            return default
        return _score(player_id, number, hole, _HOLE.unpack_from(packed, start))

    def __getitem__(self, fact: Fact) -> Claim:
        claim: Claim | None = self.get(fact)
        if claim is None:
            raise KeyError(fact)
        return claim

    def __setitem__(self, fact: Fact, claim: Claim) -> None:
        if type(claim) is not ScoreClaim or not 0 < claim.hole <= HOLES:
            self._others[fact] = claim
            return
        player_id, number, hole, value, revision, at, timed = claim
        said = _SAID.get(value, _STROKES)
        new = _HOLE.pack(said, value if said == _STROKES else 0, revision, at, timed)
        packed, start = self._cards.get((player_id, number), _BLANK_CARD), _SIZE * (hole - 1)
        self._scores += packed[start] == _NOTHING
        self._cards[player_id, number] = packed[:start] + new + packed[start + _SIZE :]

    def __delitem__(self, fact: Fact) -> None:
        raise TypeError("A claim is retracted by another, and never removed")

    def __copy__(self) -> Self:
        other = type(self)()
        other._others, other._cards = dict(self._others), dict(self._cards)
        other._scores = self._scores
        return other


def _score(player_id: str, number: int, hole: int, slot: tuple[Any, ...]) -> ScoreClaim:
    said, strokes, revision, at, timed = slot
    value = int(strokes) if said == _STROKES else _VALUES[said]
    # This takes half the time of calling the class.
    return tuple.__new__(ScoreClaim, (player_id, number, hole, value, revision, at, timed))
