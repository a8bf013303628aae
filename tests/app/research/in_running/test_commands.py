import json
from dataclasses import asdict
from pathlib import Path

import polars as pl
import pytest
from typer.testing import CliRunner

from app.cli import cli
from app.research.in_running.games import read_games
from app.research.in_running.parameter_file import shipped
from cutline.errors import CutlineError, InvalidError
from tests.app.research.in_running.timed_games import timed_games
from tests.real_data import real_data

ROOT = Path(__file__).parents[4]
GAMES = """game_id,season,home_price,away_price,home_score,away_score
a,2001,$1.25,4,30,20
b,2001,,,9,8
c,2001,2,2,7,7
d,2002,2,2,1,7
"""
EVENTS = "game_id,quarter,seconds,quarter_seconds,home_score,away_score\n"
BREAKS = "game_id,quarter,home_score,away_score\n"


def fit(*arguments):
    command = ["in-running", "fit", *map(str, arguments)]
    return CliRunner().invoke(cli, command, catch_exceptions=False).stdout


@pytest.fixture
def files(tmp_path):
    def write(*texts):
        paths = tmp_path / "games.csv", tmp_path / "scores.csv"
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text if isinstance(text, str) else text.write_csv())
        return paths

    return write


def test_timed_events_give_back_the_planted_parameters(files, tmp_path):
    out = tmp_path / "fitted.json"
    report = fit(*files(*timed_games(4000, events=8)), "--test", "2002", "--out", out)
    found = json.loads(out.read_text())
    assert (found["lead"], found["price"]) == pytest.approx((1 / 30, 1), rel=0.12)
    assert found["lead_exponent"] == pytest.approx(0.5, abs=0.08)
    assert found["intercept"] + found["home"] == pytest.approx(0, abs=0.08)
    rows = [line.split() for line in report.partition("Price gap\n")[2].splitlines()[:5]]
    assert [row[0] for row in rows] == ["Start", "1", "2", "3", "4"]
    losses = [float(row[-2]) for row in rows]
    assert losses == sorted(losses, reverse=True)


def test_the_scored_seasons_do_not_touch_the_fit(files, tmp_path):
    games, scores = timed_games(200)
    past = games.filter(season=2001)
    fit(*files(games, scores), "--test", "2002", "--out", tmp_path / "a.json")
    fit(*files(past, scores.join(past, on="game_id", how="semi")), "--out", tmp_path / "b.json")
    assert (tmp_path / "a.json").read_text() == (tmp_path / "b.json").read_text()


@pytest.mark.parametrize(
    ("scores", "elapsed"),
    [
        (BREAKS + "a,4,30,20\na,3,12,6\nb,1,0,0\nc,1,0,1", 0.75),
        (EVENTS + "a,1,0,1800,0,0\na,3,1600,2000,12,6", 0.7),
        ("Round 1\n\nGame ID;Elapsed;Home score;Away score\na;0,7;12;6", 0.7),
    ],
)
def test_each_way_to_give_the_time(files, scores, elapsed):
    sample = read_games(*files(GAMES, scores)).sample()
    assert sample.moments.elapsed == pytest.approx([0, elapsed])
    assert sample.moments.lead.tolist() == [0, 6]
    assert sample.moments.pre_game == pytest.approx([0.775, 0.775])
    assert sample.home_won.all()
    assert (sample.games, sample.unpriced, sample.drawn, sample.unscored) == (1, 1, 1, 1)


@pytest.mark.parametrize(
    ("games", "scores", "cause"),
    [
        (GAMES + "a,2001,2,2,1,0", BREAKS + "a,1,0,0", "row 6: game a is already in row 2"),
        (GAMES + "e,2001,2,,1,0", BREAKS + "a,1,0,0", "row 6: give both home_price"),
        (GAMES + "e,2001,-150,130,1,0", BREAKS + "a,1,0,0", "row 6: home_price is '-150'"),
        (GAMES, "quarter,home_score,away_score\n1,0,0", "header with the columns game_id"),
        (GAMES, BREAKS, "no rows"),
        (GAMES, "game_id,home_score,away_score\na,0,0", "needs elapsed, or quarter"),
        (GAMES, BREAKS + "z,1,0,0", "row 2: game_id 'z' is not in games.csv"),
        (GAMES, BREAKS + "a,1,,0", "row 2: home_score is blank"),
        (GAMES, BREAKS + "a,5,0,0", "row 2: quarter is '5'"),
        (GAMES, BREAKS + "a,1,1,0\na,1,7,0", "row 3: .* need seconds"),
        (GAMES, BREAKS + "a,1,9,0\na,2,7,0", "row 3: home_score falls from 9 to 7"),
        (GAMES, BREAKS + "a,1,0,21", "row 2: away_score is 21, above the final 20"),
        (GAMES, EVENTS + "a,1,1900,1800,1,0", "row 2: seconds is 1900, past"),
        (GAMES, EVENTS + "a,1,0,0,1,0", "row 2: quarter_seconds is 0"),
        (GAMES, BREAKS + "a,1,1,0", "needs 30 games, and has 1 "),
    ],
)
def test_a_bad_file_is_explained(files, games, scores, cause):
    with pytest.raises(InvalidError, match=cause):
        fit(*files(games, scores))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--train 2002-2001", "not a season or a span"),
        ("--train 2001-2002 --test 2002", "must all come after"),
        ("--test 2005", "--test 2005 has 0 games"),
        ("--out games.csv", "would overwrite"),
        ("--out absent/fitted.json", "cannot be written"),
    ],
)
def test_a_bad_option_is_explained(files, tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InvalidError, match=cause):
        fit(*files(*timed_games(80)), *options.split())


def test_only_a_file_of_parameters_is_replaced(files, tmp_path):
    inputs, out, other = files(*timed_games(200)), tmp_path / "out.json", tmp_path / "model.json"
    for _ in range(2):
        assert "Saved" in fit(*inputs, "--out", out)
    other.write_text('{"name": "mine"}')
    with pytest.raises(CutlineError, match="is not a file of parameters"):
        fit(*inputs, "--out", other)
    assert other.read_text() == '{"name": "mine"}'


def test_choosing_seasons_needs_them(files):
    games, scores = timed_games(80)
    with pytest.raises(InvalidError, match="needs a season column"):
        fit(*files(games.drop("season"), scores), "--test", "2002")
    with pytest.raises(InvalidError, match="season is blank"):
        fit(*files(games.with_columns(season=pl.lit(None)), scores), "--test", "2002")


def test_real_games_give_the_shipped_parameters_and_the_documented_report(tmp_path):
    folder, out = real_data("afl"), tmp_path / "afl.json"
    seasons = ("--train", "2009-2013", "--test", "2014-2023")
    report = fit(folder / "games.csv", folder / "quarters.csv", *seasons, "--out", out)
    assert json.loads(out.read_text()) == pytest.approx(asdict(shipped()), rel=1e-3)
    assert report.partition("\nSaved")[0] in (ROOT / "docs/model/in-running.md").read_text()
