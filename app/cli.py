"""The `cutline` command.

Each feature keeps its commands in its own `commands.py`. Those modules import anything heavy
inside their functions, so that `--help` answers at once.
"""

import sys

import typer

from app.auth.keys import commands as keys_commands
from app.forecasts.workers import commands as worker_commands
from app.history import commands as history_commands
from app.history.aliases import commands as aliases_commands
from app.ingest.follow import commands as follow_commands
from app.ingest.replay import commands as replay_commands
from app.ingest.weather import commands as weather_commands
from app.research.backtest import commands as backtest_commands
from app.research.fit import commands as fit_commands
from app.research.in_running import commands as in_running_commands
from app.research.weighting import commands as weighting_commands
from app.server import commands as server_commands
from app.tournaments.backup import commands as backup_commands
from cutline.errors import CutlineError

cli = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@cli.callback()
def cutline() -> None:
    """Live golf predictions: win, top-N and cut probabilities from hole-by-hole scores."""


# One line for each command: cli.command("name")(feature_commands.function)
cli.command("demo")(replay_commands.demo)
cli.command("serve")(server_commands.serve)
cli.command("worker")(worker_commands.worker)
cli.command("replay")(replay_commands.replay)
cli.command("wind")(weather_commands.wind)
cli.command("import")(history_commands.import_history)
cli.command("aliases")(aliases_commands.import_aliases)
cli.command("forget")(history_commands.forget_event)
cli.command("export")(backup_commands.export)
cli.command("restore")(backup_commands.restore)
cli.command("fit")(fit_commands.fit)
cli.command("backtest")(backtest_commands.backtest)
cli.command("weighting")(weighting_commands.weighting)
cli.add_typer(follow_commands.follow, name="follow")
cli.add_typer(follow_commands.sync, name="sync")
cli.add_typer(keys_commands.group, name="keys")
cli.add_typer(in_running_commands.group, name="in-running")


def main() -> None:
    try:
        cli()
    except CutlineError as error:
        print(f"Error: {error.detail}", file=sys.stderr)
        sys.exit(1)
