"""Loads a history folder into the database."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import polars as pl
from sqlalchemy import Engine
from sqlalchemy.exc import OperationalError

from app.history.outline import Outline
from app.history.store import OvertakenError, save_history
from cutline.errors import CutlineError
from cutline.history.checks import HOLES_PLAYED
from cutline.history.defaults import Tables
from cutline.history.folder import read_beside
from cutline.history.layout import LAYOUTS
from sim_core.history import History


@dataclass(frozen=True)
class Imported:
    events: int  # this and the next two are the folder's, as now stored
    players: int
    cards: int
    new_events: int
    replaced_events: int  # those that were stored with other contents
    removed_cards: int  # stored for an event whose cards in the folder leave them out
    emptied_cards: int  # stored with holes, which the folder's total has displaced
    outline: Outline  # of the whole history afterwards

    @property
    def is_whole_history(self) -> bool:
        return self.events == self.outline.history.events.height

    def summary(self) -> str:
        events, players = self.events, self.players
        unchanged = events - self.new_events - self.replaced_events
        text = (
            f"Events: {events:,} ({self.new_events:,} new, {self.replaced_events:,} replaced, "
            f"{unchanged:,} unchanged). Players: {players:,}. Cards: {self.cards:,}."
        )
        if removed := self.removed_cards:
            text += f"\nStored cards that the folder no longer has, now removed: {removed:,}."
        if emptied := self.emptied_cards:
            text += f"\nStored cards whose holes gave way to the folder's total: {emptied:,}."
        return text


def import_folder(
    engine: Engine,
    folder: Path,
    on_step: Callable[[str], None],
    replace: bool = False,
    source: str | None = None,
) -> Imported:
    """All of the folder or none of it. The database is locked only for the last step.

    Imports at the same time end as if one had followed the other.
    """
    while True:
        try:
            return _import(engine, folder, on_step, replace, source)
        except OvertakenError as error:
            on_step(f"{error.detail}; starting again")


def _import(
    engine: Engine, folder: Path, on_step: Callable[[str], None], replace: bool, source: str | None
) -> Imported:
    outline, stored_cards = Outline(), pl.DataFrame()

    def load_known(given: Tables) -> History:
        nonlocal outline, stored_cards
        days = given["rankings"]["date"].unique().to_list() if "rankings" in given else []
        with engine.connect() as connection:
            outline = outline.refreshed(connection)
            known = outline.filled_in(connection, given["events"]["event_id"].to_list(), days)
        stored_cards = known.cards
        return known

    history = read_beside(folder, load_known, on_step, replace, source)
    on_step("Saving")
    try:
        with engine.begin() as connection:
            changed = save_history(connection, history, outline.version)
    except OperationalError as error:
        raise CutlineError(f"Nothing was imported: {error.orig}") from error

    events, stored = set(history.events["event_id"]), set(outline.history.events["event_id"])
    new, rewritten = len(events - stored), len(events & stored & changed)
    sizes = len(events), history.entries["player_id"].n_unique(), history.cards.height
    lost = _lost_cards(stored_cards, history.cards)
    with engine.connect() as connection:
        return Imported(*sizes, new, rewritten, *lost, outline.refreshed(connection))


def _lost_cards(before: pl.DataFrame, after: pl.DataFrame) -> tuple[int, int]:
    """How many have gone, and how many have lost their holes."""
    key = LAYOUTS["cards"].key
    old, new = (cards.lazy().select(*key, holes=HOLES_PLAYED > 0) for cards in (before, after))
    removed = old.join(new, on=key, how="anti")
    emptied = old.filter("holes").join(new.filter(~pl.col("holes")), on=key, how="semi")
    return removed.collect().height, emptied.collect().height
