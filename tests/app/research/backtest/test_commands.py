import re
from dataclasses import replace
from datetime import date
from pathlib import Path

import polars as pl
import pytest
from typer.testing import CliRunner

from app.cli import cli
from app.research.backtest import running
from app.research.backtest.predictions import read_predictions, write_predictions
from app.research.backtest.report import render
from cutline.errors import CutlineError
from cutline.model_file import save_model
from sim_core.backtest import MARKETS
from sim_core.history import SCHEMAS
from sim_core.model import Model
from tests.history_files import write_folder
from tests.made_up_history import made_up_history
from tests.rewritten_future import with_another_future

HISTORY = made_up_history(events=6, players=30)
E3, E4, E5 = "2021-01-28", "2021-02-04", "2021-02-11"
EVERY_MODEL = ("--model", "cutline", "--model", "eagle", "--model", "rmit")


def dated(day):
    save_model(Model(name="stored", fitted_through=day), Path("stored.json"))


@pytest.fixture
def backtest(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CUTLINE_MODEL", "stored.json")
    dated(date(2020, 12, 31))

    def backtest(*args, history=HISTORY, tables=SCHEMAS):
        write_folder(history, tmp_path / "folder", tables)
        words = ["backtest", "folder", "--workers", "1", "--sims", "300"]
        words += ["--predictions", "out.csv", *args]
        return CliRunner().invoke(cli, words, catch_exceptions=False).stdout

    return backtest


@pytest.fixture
def quickly(backtest, monkeypatch):
    """Without drawing the report."""
    monkeypatch.setattr(running, "render", lambda *_: "")
    return lambda *args, **folder: backtest("--parts", "none", *args, **folder)


def written():
    return read_predictions(Path("out.csv"))


def section(name):
    page = Path("out.html").read_text(encoding="utf-8")
    table = re.search(f'<table id="{name}">.*?</table>', page, re.DOTALL)[0]
    return " ".join(re.sub("<.*?>", " ", table).split())


def test_dates_are_inclusive_and_every_player_is_forecast_at_every_checkpoint(quickly):
    quickly("--from", E3, "--to", E4)
    expected = HISTORY.entries.join(HISTORY.checkpoints, on="event_id")
    expected = expected.filter(pl.col("event_id").is_in(["e3", "e4"]))
    keys = ["event_id", "checkpoint", "player_id"]
    assert sorted(written().select(keys).rows()) == sorted(expected.select(keys).rows())
    assert written().group_by(keys[:2]).agg(pl.sum("win"))["win"].to_numpy() == pytest.approx(1)


def test_the_report_compares_models_with_the_baseline_and_keeps_text_as_text(
    backtest, quickly, monkeypatch
):
    quickly("--from", E4, "--model", "rmit")
    write_predictions(written(), Path("folder/baseline.csv"))
    monkeypatch.setattr(running, "render", render)
    hostile = pl.lit("<script>alert(1)</script>")
    history = replace(
        HISTORY,
        events=HISTORY.events.with_columns(name=hostile),
        entries=HISTORY.entries.with_columns(player_name=hostile),
        checkpoints=HISTORY.checkpoints.with_columns(
            pl.col("checkpoint").replace("r3_half", "<script>$x^$ 半")
        ),
    )
    said = backtest("--from", E4, *EVERY_MODEL, "--market-informed", history=history)

    assert re.search(r"RMIT\..*\n.*\n  Log loss over the baseline's: 1.0000 \+- 0.0000", said)
    assert re.search(r"Cutline .* EAGLE .* RMIT .* 1.000 ± 0.000", section("models"))
    assert re.search(r"inside the 80% interval: 0\.\d+ .*\n.* given under 1%: 0\.\d+ ", said)
    assert "Cut line given under 1%" in section("models")
    page = Path("out.html").read_text(encoding="utf-8")
    assert "Market-informed: Cutline saw the odds of 2 of 2 events" in page
    assert (
        said.count("Return on outright bets"),
        page.count("profit for each unit staked, in"),
    ) == (2, 2)
    assert "Cutline\N{RIGHT SINGLE QUOTATION MARK}s profit" not in page  # it saw the odds
    assert re.search(r"Every price \d+ 2 ", section("betting"))
    assert "<script" not in page
    assert "&lt;script&gt;alert(1)" in section("events")
    assert not re.search(r'(src|href)="(?!data:)|url\(|@import', page)
    assert 'id="rmit"' in page
    assert "10% 11%" in section("eagle")
    assert "Wind No data" in section("live-parts")
    for part in ("Live skill", "Odds"):
        assert re.search(rf"{part} \S+\d ± \d", section("live-parts"))
    assert re.search(r"Ranking \S+\d ± \d", section("rating-parts"))


def test_a_folder_of_round_totals_alone_is_enough(backtest):
    bare = replace(
        HISTORY,
        events=HISTORY.events.select("event_id", "start_date"),
        cards=HISTORY.cards.select("event_id", "player_id", "round", "total"),
    )
    said = backtest("--from", E5, *EVERY_MODEL, history=bare, tables=["events", "cards"])
    assert "1 of 1 event had no pars" in said
    assert "give cut_after and cut_size" in said
    assert set(written()["checkpoint"]) == {"pre", "r1_end", "r2_end", "r3_end"}
    assert "Hole updates No data" in section("live-parts")
    assert "Ranking No data" in section("rating-parts")
    assert "nan" not in section("models") + section("events") + section("live-parts")


@pytest.mark.parametrize("model", ["cutline", "eagle", "rmit"])
def test_a_fit_sees_nothing_from_the_first_week_on(quickly, model):
    dated(date(2021, 1, 28))
    said = quickly("--from", E3, "--to", E3, "--model", model)
    assert "fitted on the events that started by 2021-01-24" in said
    before = written().filter(checkpoint="pre")
    quickly("--from", E3, "--model", model, history=with_another_future(HISTORY, "e3", "pre"))
    assert written().filter(checkpoint="pre", event_id="e3").equals(before)


def test_an_older_model_is_used_as_it_is_unless_it_saw_the_same_week(quickly):
    dated(date(2021, 2, 10))
    assert "Model stored, fitted through 2021-02-10" in quickly("--from", E5)
    moved = pl.col("start_date").replace(date(2021, 2, 4), date(2021, 2, 9))
    crowded = replace(
        HISTORY, events=HISTORY.events.with_columns(moved), holes=HISTORY.holes.clear()
    )
    assert "started by 2021-02-07" in quickly(
        "--from", E5, history=crowded, tables=["events", "cards"]
    )


def test_with_nothing_to_refit_on_it_says_so(quickly):
    dated(date(2024, 1, 1))
    assert "Unfitted starting values" in quickly("--from", "2021-01-01", "--to", "2021-01-07")
    assert written()[MARKETS].min_horizontal().min() >= 0


def test_an_unfinished_event_is_forecast_but_not_scored(quickly):
    history = replace(HISTORY, cards=HISTORY.cards.filter(pl.col("round") < 3))
    said = quickly("--from", E5, history=history, tables=["events", "cards", "holes"])
    assert "1 of 1 event had not ended, so no forecast was scored" in said
    assert written()["checkpoint"][-1] == "r2_end"


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--from", "2022-01-01"], "start from 2021-01-07 to 2021-02-11"),
        (["--from", E5, "--to", E4], "is before --from"),
        (["--from", E5, "--model", "hawk"], "not one of cutline, eagle, rmit"),
        (["--from", "2021-01-01", "--model", "eagle"], "Choose a later --from"),
        (["--from", E5, "--model", "rmit", "--market-informed"], "use no odds"),
        (["--from", E5, "--predictions", "folder/cards.csv"], "is not a predictions file"),
        (["--from", E5, "--report", "stored.json"], "is not a backtest's report"),
        (["--from", E5, "--baseline", "out.csv"], "must be different files"),
        (["--from", E5, "--baseline", "absent.csv"], "cannot be read"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(quickly, args, cause):
    with pytest.raises(CutlineError, match=cause):
        quickly(*args)
    assert {path.name for path in Path().iterdir()} == {"folder", "stored.json"}
