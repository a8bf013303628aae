"""The predictions file: one row for each player at each checkpoint of each event."""

from pathlib import Path

import polars as pl

from app.platform.spreadsheet import FORMULA, as_text
from cutline.errors import InvalidError
from sim_core.backtest import KEYS, MARKETS

HEADER = ",".join(KEYS + MARKETS).encode()
BASELINES = ("baseline.csv.gz", "baseline.csv")

_DECIMALS = 10  # a long shot that never came up in the simulations is about 1e-7


def write_predictions(forecasts: pl.DataFrame, path: Path) -> None:
    """An id that a spreadsheet would run as a formula gets an apostrophe in front."""
    safe = (
        pl.col(name).replace({key: as_text(key) for key in forecasts[name].unique()})
        for name in KEYS
    )
    with path.open("wb") as file:
        forecasts.select(*safe, *MARKETS).write_csv(file, float_precision=_DECIMALS)


def read_predictions(path: Path) -> pl.DataFrame:
    try:
        cells = pl.read_csv(path.read_bytes(), infer_schema=False)
    except (OSError, pl.exceptions.PolarsError) as error:
        raise InvalidError(f"{path} cannot be read: {str(error).splitlines()[0]}") from None
    if missing := [name for name in KEYS + MARKETS if name not in cells.columns]:
        raise InvalidError(f"{path}: the comma-separated header lacks {', '.join(missing)}")
    rows = (
        cells.select(KEYS + MARKETS)
        .with_row_index("row", 2)
        .filter(pl.any_horizontal(pl.col(KEYS + MARKETS).is_not_null()))
        .with_columns(
            pl.col(KEYS).str.replace(f"^'({FORMULA})", "$1"),
            pl.col(MARKETS).cast(pl.Float64, strict=False),
        )
    )
    faults = {
        f"{name} is not a probability": ~pl.col(name).is_between(0, 1).fill_null(False)
        for name in MARKETS
    } | {"the same forecast is in an earlier row": ~pl.struct(KEYS).is_first_distinct()}
    for cause, bad in faults.items():
        if (found := rows.filter(bad)).height:
            raise InvalidError(f"{path}, row {found['row'][0]}: {cause}")
    return rows.drop("row")


def find_baseline(folder: Path) -> Path | None:
    return next((folder / name for name in BASELINES if (folder / name).exists()), None)
