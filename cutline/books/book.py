"""A book as it is stored. Every later release must be able to read this JSON."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from pydantic import TypeAdapter

from cutline.errors import InvalidError
from cutline.inputs.book import MOST_PRICES, Ties
from sim_core.reprs import counted

Markets = set[tuple[str, int | None]]  # with the round, since each round's is a market apart


class Selection(NamedTuple):
    """What a bet is on, and how it treats a tie."""

    market: str  # win, top_N, make_cut, miss_cut, round_leader or matchup
    player_id: str | None  # None backs the tie of a matchup
    ties: Ties | None = None
    round: int | None = None
    players: tuple[str, ...] = ()  # all the sides of a matchup, sorted
    hole: int | None = None
    handicap: float = 0.0  # strokes given to the first of two `players`

    @property
    def opponents(self) -> tuple[str, ...]:
        return tuple(each for each in self.players if each != self.player_id)

    @property
    def golfers(self) -> tuple[str, ...]:
        """Everyone whom it names."""
        return self.players or (self.player_id or "",)

    @property
    def own_handicap(self) -> float:
        return -self.handicap + 0.0 if (self.player_id,) == self.players[1:] else self.handicap

    @property
    def contest(self) -> "Selection":
        """The same for each of the selections that a book prices against one another."""
        return self._replace(player_id=None)


class BookPrice(NamedTuple):
    selection: Selection
    decimal_odds: float
    no_margin: float | None  # its chance by the book; None where the margin cannot be known
    margin: float | None
    # How things stood when the book gave this price.
    our_chance: float
    play: str  # see `chances.play_so_far`
    seq: int
    loaded_at: float  # Unix seconds


@dataclass(frozen=True, repr=False)
class Book:
    prices: list[BookPrice]
    names: dict[str, str]  # by id, so that a player who leaves the field keeps his

    def __repr__(self) -> str:
        markets = dict.fromkeys(price.selection.market for price in self.prices)
        return f"<Book: {counted(len(self.prices), 'price')} on {', '.join(markets) or 'nothing'}>"

    def to_json(self) -> str:
        return _BOOK.dump_json(self).decode()

    @classmethod
    def from_json(cls, text: str) -> "Book":
        return _BOOK.validate_json(text)

    def merged(self, newer: Self, replaced: Markets) -> "Book":
        """With the newer one's prices in place of its own in those markets."""
        kept = [p for p in self.prices if (p.selection.market, p.selection.round) not in replaced]
        if len(kept) + len(newer.prices) > MOST_PRICES:
            raise InvalidError(f"A book holds at most {MOST_PRICES:,} prices", "merge")
        return Book(kept + newer.prices, self.names | newer.names)


_BOOK = TypeAdapter(Book)
