"""A file of games and a file of scores in play, as the moments that a probit is fitted to."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl

from app.research.in_running.limits import PRICE, SCORE, SECONDS
from cutline.errors import InvalidError
from cutline.history.cells import typed
from cutline.history.table_file import Sheet, read_sheet
from sim_core.arrays import Bools
from sim_core.in_running.probit import QUARTERS, Moments, elapsed_in, risk_equalising

_SCORES, _PRICES = ("home_score", "away_score"), ("home_price", "away_price")
_CLOCK = ("seconds", "quarter_seconds")
_WHOLE = {
    "season": (0, 9999),
    "quarter": (1, QUARTERS),
    **dict.fromkeys(_SCORES, (0, SCORE)),
}
_FRACTIONAL = {
    "elapsed": (0, 1),
    **dict.fromkeys(_CLOCK, (0, SECONDS)),
    **dict.fromkeys(_PRICES, (1, PRICE)),
}
_SCHEMA = dict.fromkeys(_WHOLE, pl.Int64()) | dict.fromkeys(_FRACTIONAL, pl.Float64())
_LEAD = (pl.col("home_score") - pl.col("away_score")).cast(pl.Float64)
_KEY = ("game_id",)


@dataclass(frozen=True)
class Sample:
    moments: Moments
    home_won: Bools
    games: int
    unpriced: int  # the games left out, each under the first of these reasons
    drawn: int
    unscored: int


@dataclass(frozen=True)
class Games:
    games: Sheet
    scores: pl.DataFrame  # game_id, lead and elapsed, while time was left

    def sample(self, seasons: range | None = None) -> Sample:
        """Each usable game's scores, and its start: level, with no time gone."""
        games = self.games.rows
        if seasons is not None:
            if "season" not in games.columns:
                raise InvalidError(f"{self.games.file} needs a season column to choose seasons")
            self.games.refuse(pl.col("season").is_null(), "season is blank")
            games = games.filter(pl.col("season").is_between(seasons[0], seasons[-1]))
        priced = games.drop_nulls(_PRICES)
        decided = priced.filter(_LEAD != 0)
        used = decided.join(self.scores, on="game_id", how="semi")
        starts = used.select("game_id", lead=pl.lit(0.0), elapsed=pl.lit(0.0))
        in_play = self.scores.filter((pl.col("elapsed") > 0) | (pl.col("lead") != 0))
        rows = (
            pl.concat([starts, in_play])
            .join(used.select("game_id", *_PRICES, home_won=_LEAD > 0), on="game_id")
            .sort("game_id", "elapsed", "lead")
        )
        pre_game = risk_equalising(*(rows[name].to_numpy() for name in _PRICES))
        return Sample(
            Moments(rows["lead"].to_numpy(), rows["elapsed"].to_numpy(), pre_game),
            rows["home_won"].to_numpy(),
            games=used.height,
            unpriced=games.height - priced.height,
            drawn=priced.height - decided.height,
            unscored=decided.height - used.height,
        )


def read_games(games_path: Path, scores_path: Path) -> Games:
    games = _read(games_path, required=(*_SCORES, *_PRICES), optional=("season",))
    _refuse_repeats(games, ["game_id"], "game {game_id} is already in row {first}")
    games.refuse(
        pl.col("home_price").is_null() != pl.col("away_price").is_null(),
        "give both home_price and away_price, or neither",
    )
    scores = _timed(_read(scores_path, required=_SCORES, optional=("elapsed", "quarter", *_CLOCK)))
    _check_running_totals(scores, games)
    in_play = scores.rows.filter(pl.col("elapsed") < 1)
    return Games(games, in_play.select("game_id", lead=_LEAD, elapsed="elapsed"))


def _read(path: Path, required: tuple[str, ...], optional: tuple[str, ...]) -> Sheet:
    columns, needed = (*_KEY, *required, *optional), (*_KEY, *required)
    sheet = read_sheet(path, columns, needed, _KEY, {"game_id": ("match_id",)})
    if sheet.rows.is_empty():
        raise InvalidError(f"{sheet.file} has no rows under its header")
    rows = sheet.rows.with_columns(
        pl.col(name).str.strip_prefix("$")  # as Australians write a decimal price
        for name in required
        if name in _PRICES
    )
    sheet = typed(sheet.with_rows(rows), _SCHEMA, {**_WHOLE, **_FRACTIONAL})
    _refuse_blanks(sheet, "game_id", *_SCORES)
    return sheet


def _timed(scores: Sheet) -> Sheet:
    """With `elapsed`, from whichever of the three ways to give the time the file uses."""
    rows = scores.rows
    given = [name for name in ("elapsed", "quarter", *_CLOCK) if name in rows.columns]
    if "elapsed" in given:
        _refuse_blanks(scores, "elapsed")
        return scores
    if given not in (["quarter"], ["quarter", *_CLOCK]):
        raise InvalidError(
            f"{scores.file}: the header needs elapsed, or quarter alone for scores at the breaks, "
            "or quarter, seconds and quarter_seconds"
        )
    _refuse_blanks(scores, *given)
    if given == ["quarter"]:
        _refuse_repeats(
            scores,
            ["game_id", "quarter"],
            "quarter {quarter} of game {game_id} is already in row {first}; "
            "scores within a quarter need seconds and quarter_seconds, or elapsed",
        )
        share = pl.repeat(1.0, rows.height, eager=True)
    else:
        scores.refuse(pl.col("quarter_seconds") == 0, "quarter_seconds is 0")
        scores.refuse(
            pl.col("seconds") > pl.col("quarter_seconds"),
            "seconds is {seconds:g}, past the quarter's end at {quarter_seconds:g}",
        )
        share = rows["seconds"] / rows["quarter_seconds"]
    elapsed = elapsed_in(rows["quarter"].to_numpy(), share.to_numpy())
    return scores.with_rows(rows.with_columns(elapsed=elapsed))


def _check_running_totals(scores: Sheet, games: Sheet) -> None:
    scores.refuse(
        ~pl.col("game_id").is_in(games.rows["game_id"].implode()),
        f"game_id {{game_id!r}} is not in {games.file}",
    )
    rows = scores.rows.join(games.rows, on="game_id", suffix="_final")
    rows = rows.sort("game_id", "elapsed", *_SCORES)
    for name in _SCORES:
        sheet = scores.with_rows(rows.with_columns(before=pl.col(name).shift().over("game_id")))
        sheet.refuse(
            pl.col(name) < pl.col("before"),
            f"{name} falls from {{before}} to {{{name}}}; give running totals, and the time gone",
        )
        sheet.refuse(
            pl.col(name) > pl.col(f"{name}_final"),
            f"{name} is {{{name}}}, above the final {{{name}_final}} in {games.file}",
        )


def _refuse_blanks(sheet: Sheet, *names: str) -> None:
    for name in names:
        sheet.refuse(pl.col(name).is_null(), f"{name} is blank")


def _refuse_repeats(sheet: Sheet, key: list[str], cause: str) -> None:
    rows = sheet.rows.with_columns(first=pl.col("row").min().over(key))
    sheet.with_rows(rows).refuse(pl.col("row") != pl.col("first"), cause)
