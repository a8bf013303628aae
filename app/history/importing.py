"""Loads a history folder into the database."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Engine
from sqlalchemy.exc import OperationalError

from app.history.store import StoredHistory, save_history
from cutline.errors import CutlineError
from cutline.history.folder import read_folder
from cutline.history.layout import LAYOUTS
from sim_core.history import History


@dataclass(frozen=True)
class Imported:
    history: History  # the folder's events and rankings, as now stored
    before: StoredHistory  # `refreshed` gives the whole history as it is now
    new_events: int
    replaced_events: int  # those that were stored with other contents
    removed_cards: int  # stored for an event whose cards in the folder leave them out

    def summary(self) -> str:
        events, players = self.history.events.height, self.history.entries["player_id"].n_unique()
        unchanged = events - self.new_events - self.replaced_events
        text = (
            f"Events: {events:,} ({self.new_events:,} new, {self.replaced_events:,} replaced, "
            f"{unchanged:,} unchanged). Players: {players:,}. Cards: {self.history.cards.height:,}."
        )
        if removed := self.removed_cards:
            text += f"\nStored cards that the folder no longer has, now removed: {removed:,}."
        return text


def import_folder(engine: Engine, folder: Path, on_step: Callable[[str], None]) -> Imported:
    """All of the folder or none of it. The database is locked only for the last step."""
    with engine.connect() as connection:
        before = StoredHistory().refreshed(connection)
    history = read_folder(folder, before.history, on_step)
    on_step("Saving")
    try:
        with engine.begin() as connection:
            changed = save_history(connection, history)
    except OperationalError as error:
        raise CutlineError(f"Nothing was imported: {error.orig}") from error

    events, stored = set(history.events["event_id"]), set(before.history.events["event_id"])
    replaced = before.history.cards.join(history.events, on="event_id", how="semi")
    removed = replaced.join(history.cards, on=LAYOUTS["cards"].key, how="anti")
    return Imported(
        history, before, len(events - stored), len(events & stored & changed), removed.height
    )
