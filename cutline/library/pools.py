"""A pool's rules, entry sheet and standings, for `Forecast`."""

from os import PathLike
from pathlib import Path
from typing import Any

import polars as pl

from cutline.errors import InvalidError
from cutline.inputs.pool import PoolDefinition, check_pool
from cutline.library import tables
from cutline.library.bodies import Json, checked
from cutline.library.tables import NAMED
from cutline.pools.checking import non_starters
from cutline.pools.drafts import Reading
from cutline.pools.drawing import drawn
from cutline.pools.known_golfers import typed_names
from cutline.pools.presets import presets
from cutline.pools.sheet import read_entries
from cutline.prices.pools import PricedPool
from cutline.prices.pricer import Pricer
from sim_core.markets.odds import OddsFormat

AnyPool = PoolDefinition | Json
Sheet = str | bytes | PathLike[str]

_GOLFERS = (
    NAMED
    | {"picked": pl.Int64, "status": pl.String, "never_started": pl.Boolean}
    | {"position": pl.Int64, "tied": pl.Boolean}
    | dict.fromkeys(("to_par", "today", "round", "thru", "score"), pl.Int64)
    | dict.fromkeys(("missed_rounds", "missed_cost"), pl.Int64)
)
_NEEDS = (
    NAMED
    | {"goal": pl.String, "mine": pl.Boolean, "wants": pl.String}
    | dict.fromkeys(("weight", "if_better", "if_worse"), pl.Float64)
)


class LastPool:
    """One forecast's latest pool, priced: a program asks for its standings, golfers and needs."""

    def __init__(self) -> None:
        self._kept: tuple[object, PricedPool] | None = None

    def priced(self, pricer: Pricer, pool: AnyPool) -> PricedPool:
        stated, kept = _stated(pricer, pool), self._kept
        asked = stated.model_dump_json(), pricer.quoter  # as text, which no caller can change
        if kept is None or kept[0] != asked:
            kept = self._kept = asked, PricedPool(pricer, stated)
        return kept[1]


def rules(pricer: Pricer, preset: str | None, changes: Json) -> dict[str, Any]:
    known = {each["id"]: each["rules"] for each in presets(pricer.inputs.definition)}
    if preset is not None and preset not in known:
        raise InvalidError(f"It should be one of {', '.join(known)}", "preset")
    return _stated(pricer, {**known.get(preset or "", {}), **changes}).model_dump(exclude_none=True)


def entries(pricer: Pricer, pool: AnyPool, sheet: Sheet) -> Reading:
    stated, field = _stated(pricer, pool), pricer.inputs.definition
    names = typed_names(stated, pricer.inputs, rated=())
    return read_entries(_content(sheet), stated, field, names, non_starters(pricer))


def standings_frame(priced: PricedPool, odds_format: OddsFormat | None) -> pl.DataFrame:
    rows = priced.entries(priced.likeliest_first())
    keys = NAMED | {"score": pl.Int64, "position": pl.Int64, "tied": pl.Boolean}
    payouts = [row["payout"] for row in rows]
    return tables.markets(rows, keys, ("win", "paid"), odds_format).with_columns(
        payout=pl.Series([each["expected"] for each in payouts], dtype=pl.Float64),
        payout_standard_error=pl.Series([e["standard_error"] for e in payouts], dtype=pl.Float64),
        missed_cost=pl.Series([row["missed_cost"] for row in rows], dtype=pl.Int64),
        final_payout=pl.Series([row["final_payout"] for row in rows], dtype=pl.Float64),
    )


def golfers_frame(priced: PricedPool) -> pl.DataFrame:
    return tables.table(priced.standings("", "", ())["golfers"], _GOLFERS)


def needs_frame(priced: PricedPool, entry_id: str) -> pl.DataFrame:
    needs = priced.needs(str(entry_id))
    return tables.table(({**each, "goal": needs["goal"]} for each in needs["golfers"]), _NEEDS)


def _stated(pricer: Pricer, pool: AnyPool) -> PoolDefinition:
    stated = drawn(checked(PoolDefinition, pool, "pool"), pricer)
    check_pool(stated, pricer.inputs.tournament)
    return stated


def _content(sheet: Sheet) -> str | bytes:
    if isinstance(sheet, bytes) or (isinstance(sheet, str) and ("\n" in sheet or "\t" in sheet)):
        return sheet
    try:
        return Path(sheet).read_bytes()
    except OSError as error:
        cause = f"{str(sheet)[:200]} cannot be read: {error.strerror}"
        raise InvalidError(cause, "sheet") from error
