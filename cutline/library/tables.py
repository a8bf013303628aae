"""The service's replies as frames. A column's type never depends on its values."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from itertools import chain
from typing import Any

import numpy as np
import polars as pl

from cutline.history.schemas import RatedPlayer
from cutline.replies.predictions import MARKETS
from sim_core.markets.hole_stats import RESULTS
from sim_core.markets.odds import OddsFormat

Schema = dict[str, Any]
Rows = Iterable[Mapping[str, Any]]

NAMED: Schema = {"id": pl.String, "name": pl.String}
SKILL: Schema = dict.fromkeys(("mean", "sd", "rounds", "mean_sd"), pl.Float64) | {
    "by_par": pl.List(pl.Float64),
    "categories": pl.List(pl.Float64),
}
HOLES: Schema = (
    {"course": pl.String, "round": pl.Int64, "hole": pl.Int64, "par": pl.Int64}
    | dict.fromkeys(("yards", "expected", "estimate"), pl.Float64)
    | {"wave": pl.String, "players": pl.Int64}
    | dict.fromkeys(("to_par", "against_expectation"), pl.Float64)
    | dict.fromkeys(RESULTS, pl.Int64)
)
BALL = pl.Struct(
    {"hole": pl.Int64, "strokes": pl.Int64, "lie": pl.String, "yards": pl.Float64}
    | {"chances": pl.List(pl.Struct({"strokes": pl.Int64, "probability": pl.Float64}))}
)
NEXT_SHOT: Schema = (
    NAMED
    | {"ball": BALL}
    | dict.fromkeys(("holes_it", "win", "win_if_holed", "win_if_not"), pl.Float64)
)
STROKES_GAINED: Schema = (
    NAMED
    | {"round": pl.Int64, "holes": pl.Int64}
    | dict.fromkeys(("sg_ott", "sg_app", "sg_arg", "sg_putt", "sg_total"), pl.Float64)
)
_ODDS = {
    "percent": pl.Float64,
    "decimal": pl.Float64,
    "american": pl.Int64,
    "fractional": pl.String,
}


def table(rows: Rows, schema: Schema) -> pl.DataFrame:
    """What is not in the schema is left out."""
    listed = list(rows)
    return pl.DataFrame({name: [row.get(name) for row in listed] for name in schema}, schema)


def prices(rows: Rows, keys: Schema, odds_format: OddsFormat | None) -> pl.DataFrame:
    """One price a row."""
    listed, price = list(rows), {"probability": pl.Float64, "standard_error": pl.Float64}
    return table(listed, keys | price | _odds_types(listed, odds_format))


def players_prices(
    players: Rows,
    own: Sequence[Sequence[Mapping[str, Any]]],
    key: str,
    odds_format: OddsFormat | None,
) -> pl.DataFrame:
    """Each player's `own` prices, one a row, beside his id and name."""
    whose = np.repeat(np.arange(len(own)), [len(each) for each in own])
    priced = prices(chain.from_iterable(own), {key: pl.Int64}, odds_format)
    return table(players, NAMED)[whose].hstack(priced)


def _odds_types(rows: Rows, odds_format: OddsFormat | None) -> Schema:
    """Prices have a quote only if a margin was asked for."""
    types: Schema = {"odds": _ODDS[odds_format]} if odds_format else {}
    quoted = any("quote" in row for row in rows)
    return types | ({"quote": _ODDS[odds_format or "decimal"]} if quoted else {})


def markets(
    rows: Rows, keys: Schema, names: Iterable[str], odds_format: OddsFormat | None
) -> pl.DataFrame:
    """Several prices a row: `win` gives `win`, `win_standard_error` and perhaps `win_odds`."""
    listed = list(rows)
    columns = table(listed, keys).get_columns()
    for name in names:
        for column in prices((row[name] or {} for row in listed), {}, odds_format):
            columns.append(column.alias(f"{name}_{column.name}".removesuffix("_probability")))
    return pl.DataFrame(columns)


def placings(rows: Rows, odds_format: OddsFormat | None) -> pl.DataFrame:
    listed = list(rows)
    priced = markets(listed, NAMED, ("ties_in_full", "dead_heat"), odds_format)
    return priced.hstack(table(listed, {"void": pl.Boolean}))


def players(
    rows: Rows, scoring: str, parts: Iterable[str], odds_format: OddsFormat | None, shots: bool
) -> pl.DataFrame:
    """A snapshot's players. Each of `parts`, such as `before`, adds a column for each market.

    Without `shots`, `ball` is no struct, so that the frame can be written as CSV.
    """
    scores = ("to_par", "points") if scoring == "stableford" else ("to_par",)
    whole = dict.fromkeys(("position", *scores, "today", "round", "thru"), pl.Int64)
    standing = {"rated": pl.Boolean, "status": pl.String}
    listed, chances = list(rows), dict.fromkeys(MARKETS, pl.Float64)
    schema = NAMED | standing | whole | {"ball": BALL if shots else pl.Null} | chances
    columns = table(listed, schema).get_columns()
    types: Schema = dict.fromkeys(parts, pl.Float64) | _odds_types(listed, odds_format)
    for part, dtype in types.items():
        for market in MARKETS:
            values = [row[part][market] for row in listed]
            columns.append(pl.Series(f"{market}_{part}", values, dtype))
    return pl.DataFrame(columns)


def ratings(rated: list[RatedPlayer]) -> pl.DataFrame:
    about = {"country": pl.String, "rank": pl.Int64, "last_played": pl.Date}
    driving = dict.fromkeys(("driving_dist", "driving_acc"), pl.Float64)
    rows = (row | row["skill"] for row in map(asdict, rated))
    who = {"women": pl.Boolean, "other_ids": pl.List(pl.String)}
    return table(rows, NAMED | about | SKILL | driving | who)
