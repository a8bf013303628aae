"""How Data Golf writes a name, a country, a tour, a time, a price and a table."""

import csv
import io
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, Self

import orjson
from anyascii import anyascii

from app.platform.spreadsheet import as_text
from app.reads.datagolf.options import OddsFormat
from cutline.matching.countries import spellings
from cutline.names import tour_label
from cutline.prices.market_state import MarketState
from sim_core.markets.odds import Odds, as_odds

Row = dict[str, Any]

UNKNOWN = "n/a"  # and 0 for a number, since typed clients take no null
USUAL_ROUNDS = 4  # which have their fields in a shorter event too

_TOURS = {"eur": "euro", "ntw": "kft"}  # Data Golf's names for ESPN's. Its `alt` is read as `liv`
_OUT = {"cut": "CUT", "mdf": "MDF", "wd": "WD", "dns": "WD", "dq": "DQ"}
_NO_OTHER_CODE = ("IRL", "SCO", "WAL")  # their other three letters are not the Olympic ones
_LOST = 1e-12  # a chance below that of any open market, for formats that cannot say 0 or 1
_AMATEUR = re.compile(r"(?i:\((a|am|amateur)\))$|[a-z]Am\)$")
_SUFFIX = re.compile(r",? (Jr\.?|Sr\.?|II|III|IV)$")
_REMARK = re.compile(r" ?\([^()]*\)$|(?<=[a-z])Am\)$")  # such as an amateur's (a)
_PARTICLES = frozenset(
    {"da", "de", "del", "den", "der", "di", "dos", "du", "la", "le", "van", "von"}
)


@dataclass(frozen=True)
class Output:
    """One reply in both formats. In CSV, `about` leads every row."""

    json: Row | list[Row]
    about: Row
    rows: list[Row]
    columns: Sequence[str] = ()  # by default, those of the first row
    market: MarketState | None = None

    def priced(self, market: MarketState | None) -> Self:
        """Unless it has a state of its own. In CSV that comes last, to move no other column."""
        return replace(self, market=self.market or market)

    def written(self, file_format: str, give_way: Callable[[], None]) -> bytes:
        market: Row = dict(self.market.fields()) if self.market else {}
        if file_format == "json":
            return orjson.dumps(self.json | market if isinstance(self.json, dict) else self.json)
        columns = self.columns or list(self.rows[0] if self.rows else ())
        columns = [name for name in columns if name not in market]
        writer = csv.writer(text := io.StringIO())
        writer.writerow(map(_cell, (*self.about, *columns, *market)))
        for row in self.rows:
            give_way()
            state = (row.get(name, value) for name, value in market.items())
            writer.writerow(map(_cell, (*self.about.values(), *map(row.get, columns), *state)))
        return text.getvalue().encode()


def _cell(value: object) -> object:
    return as_text(value) if isinstance(value, str) else value


@lru_cache(maxsize=16_384)
def last_first(name: str) -> str:
    """In ASCII. A name that is already "Last, First" keeps its order."""
    name = _REMARK.sub("", " ".join(anyascii(name).split())) or name
    suffix = _SUFFIX.search(name)
    words = _SUFFIX.sub("", name).split()
    if len(words) < 2 or any("," in word for word in words):
        return name
    surname = len(words) - 1
    while surname > 1 and words[surname - 1].lower() in _PARTICLES:
        surname -= 1
    last = words[surname:] + ([suffix[1]] if suffix else [])
    return f"{' '.join(last)}, {' '.join(words[:surname])}"


def is_amateur(name: str) -> bool:
    return bool(_AMATEUR.search(name))


@lru_cache(maxsize=1024)
def country_code(country: str | None) -> str:
    """The Olympic one, such as GER, or a home nation's."""
    codes = [each for each in spellings(country) if len(each) == 3 and each.isupper()]
    if not codes:
        return country.upper() if country and re.fullmatch("[A-Za-z]{3}", country) else UNKNOWN
    return codes[0] if codes[0] in _NO_OTHER_CODE else codes[-1]


def country_name(country: str | None) -> str:
    names = (each.replace("_", " ") for each in spellings(country) if not each.isupper())
    return next(names, country or UNKNOWN)


def tour_code(name: str | None) -> str:
    label = tour_label(name or "pga")
    return _TOURS.get(label, label)


def places(results: Iterable[tuple[int | None, str | None]]) -> list[str]:
    """Such as 1, T2 or CUT, from each position and status."""
    listed = list(results)
    sharing = Counter(position for position, _ in listed)
    return [
        f"{'T' * (sharing[position] > 1)}{position}" if position else _OUT.get(end or "", UNKNOWN)
        for position, end in listed
    ]


def as_ranks(rows: list[Row], name: str) -> None:
    """Replace that field by its rank, 1 for the highest."""
    known = [row for row in rows if row[name] is not None]
    order = sorted(row[name] for row in known)
    for row in known:
        row[name] = len(order) - bisect_right(order, row[name]) + 1


def stamp(unix_seconds: float) -> str:
    return f"{datetime.fromtimestamp(unix_seconds, UTC):%Y-%m-%d %H:%M:%S} UTC"


def clock(moment: datetime) -> str:
    return f"{moment.hour % 12 or 12}:{moment:%M} {'PM' if moment.hour >= 12 else 'AM'}"


def live_stamp(unix_seconds: float) -> str:
    """As the two live models have it, with no zone. It is UTC."""
    moment = datetime.fromtimestamp(unix_seconds, UTC)
    return f"{moment:%Y-%m-%d} {clock(moment)}"


def tee_stamp(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M}"


def yes_or_no(flag: bool) -> str:
    return "yes" if flag else "no"


def price(chance: float, odds_format: OddsFormat) -> Odds:
    if odds_format == "percent":
        return chance
    if odds_format != "decimal" or chance < 1:
        chance = min(max(chance, _LOST), 1 - _LOST)
    odds = as_odds(chance, "fractional" if odds_format == "fraction" else odds_format)
    return f"{odds:+}" if odds_format == "american" else odds


def book_price(decimal_odds: float, odds_format: OddsFormat) -> Odds:
    """With its margin in. Decimal odds are as the book gave them."""
    return decimal_odds if odds_format == "decimal" else price(1 / decimal_odds, odds_format)
