"""Bookmakers' prices in Python, and their value as a frame."""

import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, TypedDict

import polars as pl

from cutline.books.loading import Loaded, load_book
from cutline.books.offered import Offered
from cutline.books.offers import stated_offers
from cutline.books.sheet import read_offers
from cutline.books.value import value_table
from cutline.errors import InvalidError
from cutline.inputs.book import BookFormat, BookOptions, BookSpec, ValueOptions
from cutline.library.bodies import Json, checked
from cutline.library.frames import Frame, is_frame
from cutline.prices.pricer import Pricer

Prices = BookSpec | Json | Frame | Path | bytes | str  # a `str` is a sheet's text

_BACKED = (
    {"rank": pl.Int64}
    | dict.fromkeys(("book", "market", "player_id", "name", "opponents"), pl.String)
    | {"round": pl.Int64, "hole": pl.Int64, "handicap": pl.Float64, "ties": pl.String}
)
_NUMBERS = (
    *("decimal_odds", "implied_probability", "book_margin", "no_margin_probability"),
    *("no_margin_odds", "probability", "our_odds", "standard_error", "void"),
    *("expected_value", "kelly"),
)
_WORDS = "cautions", "market_status"


class BookArguments(TypedDict, total=False):
    """As in the query of a book's PUT. `docs/reference/value.md` explains each."""

    odds_format: BookFormat
    market: str
    round: int
    ties: Literal["dead_heat", "in_full"]
    event: str
    partial: bool
    dated: bool


def loaded_book(pricer: Pricer, prices: Prices, name: str, options: Mapping[str, Any]) -> Loaded:
    stated = checked(BookOptions, options)
    if isinstance(prices, Path | bytes | str):
        offers = read_offers(_contents(prices), name, pricer.inputs.tournament_id, stated)
    else:
        body = {"prices": prices} if is_frame(prices) else prices
        offers = stated_offers(checked(BookSpec, body, "prices"))
    return load_book(pricer, offers, stated, time.time())


def value_frame(pricer: Pricer, books: Mapping[str, Loaded | Prices], kelly: float) -> pl.DataFrame:
    """Lists are joined as text, so that the frame can be written as CSV."""
    if not isinstance(books, Mapping) or isinstance(books.get("prices"), list):
        raise InvalidError("Give each book under its name, as {'north': prices}", "books")
    options = checked(ValueOptions, {"kelly": kelly})
    loaded = {
        name: (each if isinstance(each, Loaded) else loaded_book(pricer, each, name, {})).book
        for name, each in books.items()
    }
    columns = value_table(pricer, Offered(loaded), options)
    numbers, words = dict.fromkeys(_NUMBERS, pl.Float64), dict.fromkeys(_WORDS, pl.String)
    schema = _BACKED | numbers | words
    return pl.DataFrame({name: columns[name] for name in schema}, schema)


def _contents(sheet: Path | bytes | str) -> bytes | str:
    if isinstance(sheet, str) and "\n" not in sheet:
        raise InvalidError("Text must be a whole sheet; give a file as a pathlib.Path", "prices")
    return sheet.read_bytes() if isinstance(sheet, Path) else sheet
