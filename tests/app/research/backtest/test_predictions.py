import csv
import gzip

import polars as pl
import pytest

from app.research.backtest.predictions import read_predictions, write_predictions
from cutline.errors import InvalidError
from sim_core.backtest import MARKETS

HEADER = "event_id,checkpoint,player_id,win,top_5,top_10,top_20,make_cut\n"


def test_formulas_are_disarmed_and_other_ids_and_long_shots_survive(tmp_path):
    ordinary = ["007", "-12", "o'neil", "a-b", "Åberg, L", "'quoted"]
    formulas = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "'=1"]
    keys = {"event_id": "e", "checkpoint": "pre", "player_id": ordinary + formulas}
    forecasts = pl.DataFrame(keys | dict.fromkeys(MARKETS, 1.25e-7))
    write_predictions(forecasts, tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8") as file:
        ids = [row["player_id"] for row in csv.DictReader(file)]
    assert ids == ordinary + [f"'{each}" for each in formulas]
    assert read_predictions(tmp_path / "out.csv").equals(forecasts)


def test_a_baseline_may_be_gzipped_with_a_byte_order_mark_and_empty_rows(tmp_path):
    text = f"{HEADER}e,pre,007,1,1,1,1,1\n,,,,,,,\n"
    (tmp_path / "b.csv.gz").write_bytes(gzip.compress(text.encode("utf-8-sig")))
    assert read_predictions(tmp_path / "b.csv.gz")["player_id"].to_list() == ["007"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "cannot be read"),
        (HEADER.replace(",win", ""), "lacks win"),
        (f"{HEADER}e,pre,a,1,1,1,1,1\ne,pre,b,12,1,1,1,1\n", "row 3: win is not a probability"),
        (f"{HEADER}e,pre,a,1,,1,1,1\n", "row 2: top_5 is not a probability"),
        (HEADER + "e,pre,a,1,1,1,1,1\n" * 2, "row 3: the same forecast"),
    ],
)
def test_a_bad_baseline_names_its_cause(tmp_path, text, cause):
    (tmp_path / "b.csv").write_text(text)
    with pytest.raises(InvalidError, match=cause):
        read_predictions(tmp_path / "b.csv")
