"""`cutline fit`, and the options that it shares with `cutline backtest`."""

import shlex
from datetime import date
from pathlib import Path
from typing import Annotated

import typer


def iso_date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise typer.BadParameter(f"{text!r} is not a date written as 2024-12-31") from None


Folder = Annotated[Path, typer.Argument(help="A history folder.")]
Processes = Annotated[
    int | None,
    typer.Option(
        "--workers", min=1, max=256, help="Processes to use; by default, one a core up to 3."
    ),
]
Scheduler = Annotated[
    str | None,
    typer.Option("--dask", metavar="ADDRESS", help="Use this Dask scheduler's workers instead."),
]


def fit(
    folder: Folder,
    until: Annotated[
        date | None,
        typer.Option(parser=iso_date, metavar="DATE", help="The last start date to learn from."),
    ] = None,
    out: Annotated[Path, typer.Option(help="The model file to write.")] = Path("model.json"),
    processes: Processes = None,
    scheduler: Scheduler = None,
) -> None:
    """Estimate the model's parameters from past tournaments."""
    from app.research.fit.fitting import fit_folder

    model = fit_folder(folder, until, out, processes, scheduler)
    print(f"Wrote model {model.name}, fitted through {model.fitted_through}, to {out}. To use it:")
    print(f"  CUTLINE_MODEL={shlex.quote(str(out.absolute()))} cutline serve")
