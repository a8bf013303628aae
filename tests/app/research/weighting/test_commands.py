from typer.testing import CliRunner

from app.cli import cli
from cutline.errors import InvalidError

COMMAND = "weighting --talent-variance 0.0009 --observed-variance 0.0559 --periods 162"


def test_the_articles_example():
    options = "--talent-correlation 0.998 --observations-per-period 4 --league-rate 0.33"
    assert CliRunner().invoke(cli, f"{COMMAND} {options}").stdout.splitlines() == [
        "Decay factor: 0.99389",
        "Half-life: 113.1 periods",
        "Regression constant: 204.5 observations (245.7 with fixed talent)",
    ]


def test_a_bad_value_is_explained():
    error = CliRunner().invoke(cli, f"{COMMAND} --talent-correlation 99.8").exception
    assert isinstance(error, InvalidError)
    assert "correlation must be from 0 to 1" in error.detail
