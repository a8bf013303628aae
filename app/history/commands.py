"""`cutline import` and `cutline forget`."""

from pathlib import Path
from typing import Annotated

import typer


def import_history(
    folder: Annotated[Path, typer.Argument(help="Holds events and cards, as CSV or xlsx files.")],
) -> None:
    """Load a folder of past tournaments. Importing an event again replaces it."""
    from rich.console import Console

    from app.database import open_database
    from app.history.importing import import_folder
    from app.settings import load_settings

    console = Console(stderr=True, markup=False, highlight=False)
    engine = open_database(load_settings())
    try:
        with console.status(""):
            done = import_folder(engine, folder, on_step=console.print)
    finally:
        engine.dispose()

    events, cards = done.history.events.height, done.history.cards.height
    players = done.history.entries["player_id"].n_unique()
    unchanged = events - done.new_events - done.replaced_events
    print(
        f"Events: {events:,} ({done.new_events:,} new, {done.replaced_events:,} replaced, "
        f"{unchanged:,} unchanged). Players: {players:,}. Cards: {cards:,}."
    )
    if done.removed_cards:
        print(f"Stored cards that the folder no longer has, now removed: {done.removed_cards:,}.")


def forget_event(
    event_id: Annotated[str, typer.Argument(help="As in the folder that it came from.")],
) -> None:
    """Remove a past tournament from the history."""
    from app.database import open_database
    from app.errors import NotFoundError
    from app.history.store import delete_event
    from app.settings import load_settings

    engine = open_database(load_settings())
    try:
        with engine.begin() as connection:
            if not delete_event(connection, event_id):
                raise NotFoundError(f"The history has no event {event_id!r}")
    finally:
        engine.dispose()
    print(f"Removed event {event_id} from the history.")
