"""`cutline import`, `cutline ratings`, `cutline links` and `cutline forget`."""

from pathlib import Path
from typing import Annotated

import typer

from app.platform.garbage import without_collections
from app.platform.memory import hoard_nothing


def import_history(
    folder: Annotated[Path, typer.Argument(help="Holds events and cards, as CSV or xlsx files.")],
    replace: Annotated[
        bool,
        typer.Option(
            "--replace", help="Keep nothing of the stored events that the folder has cards for."
        ),
    ] = False,
    source: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="A prefix for the folder's ids, if others use them too."),
    ] = None,
) -> None:
    """Load a folder of past tournaments. Importing again updates an event."""
    hoard_nothing()
    with without_collections():
        if _import_and_report(folder, replace, source):
            _print_ratings()
        else:  # rating all the others again would take most of the time, and nothing keeps it
            print("Ratings now count these results. `cutline ratings` lists the best players.")


def _import_and_report(folder: Path, replace: bool, source: str | None) -> bool:
    """Returns whether the folder is the whole history."""
    from rich.console import Console

    from app.history.aliases.report import links_summary
    from app.history.importing import import_folder
    from app.platform.database import open_database
    from app.platform.settings import load_settings

    console = Console(stderr=True, markup=False, highlight=False)
    engine = open_database(load_settings())
    try:
        with console.status(""):
            done = import_folder(engine, folder, console.print, replace, source)
        print(done.summary(), flush=True)
        with engine.connect() as connection:
            links = done.outline.links(connection)
    finally:
        engine.dispose()
    for line in links_summary(links):
        print(line)
    return done.is_whole_history


def show_ratings() -> None:
    """Rate every player in the history, and list the ten best."""
    hoard_nothing()
    with without_collections():
        _print_ratings()


def _print_ratings() -> None:
    from rich.console import Console

    from app.history.ratings.leaders import leaders
    from app.history.store import load_linked
    from app.platform.database import command_connection
    from app.platform.settings import load_settings
    from cutline.history.directory import Directory
    from cutline.model_file import load_model
    from sim_core.ratings.book import RatingBook

    console, model = Console(stderr=True), load_model(load_settings().model)
    console.print("Rating")
    with console.status(""):
        with command_connection() as connection:
            history = load_linked(connection)
        directory, book = Directory(history), RatingBook(history.history, model.ratings)
        del history  # rating needs its memory
        summary, table = leaders(directory, book, model)
    print(summary)
    if table:
        Console().print(table)


def show_links() -> None:
    """List, as CSV, the ids that are taken for one player's, and first those that may be."""
    from app.history.aliases.report import links_csv
    from app.history.outline import Outline
    from app.platform.database import command_connection

    with command_connection() as connection:
        print(links_csv(Outline().refreshed(connection).links(connection)), end="")


def forget_event(
    event_id: Annotated[str, typer.Argument(help="As in its folder, or a tournament's id.")],
) -> None:
    """Remove a past tournament from the history, with any copy of it under another id."""
    from app.history.forgetting import forget
    from app.platform.database import command_connection

    with command_connection() as connection:
        print(forget(connection.engine, event_id).summary())
