"""The `cutline` command.

Each feature keeps its commands in its own `commands.py`. Those modules import anything heavy
inside their functions, so that `--help` answers at once.
"""

import sys

import typer

from app.errors import CutlineError

cli = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@cli.callback()
def cutline() -> None:
    """Live golf predictions: win, top-N and cut probabilities from hole-by-hole scores."""


# One line for each command: cli.command("name")(feature_commands.function)


def main() -> None:
    try:
        cli()
    except CutlineError as error:
        print(f"Error: {error.detail}", file=sys.stderr)
        sys.exit(1)
