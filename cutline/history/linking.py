"""A history as it is rated: one id for each player, one name for each course, each event once.

It is worked out whenever the history is read. So nothing stored is rewritten, the order in which
sources came does not matter, and an alias undoes a wrong link.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import polars as pl

from cutline.errors import InvalidError
from cutline.history.duplicates import same_events, without_duplicates
from cutline.history.identities import Aliases, Identities, Link
from cutline.history.layout import LAYOUTS
from cutline.history.people import People, told_apart
from cutline.history.venues import with_courses_linked
from cutline.matching.courses import Venues
from sim_core.history import SCHEMAS, History

_LINK_COLUMNS = ["player_id", "name", "same_as", "same_as_name", "basis"]


@dataclass(frozen=True, repr=False)
class LinkedHistory:
    history: History
    identities: Identities
    people: People  # the names that each id has had, before linking
    venues: Venues
    copies: list[list[str]]  # the ids of each event that is stored more than once

    def __repr__(self) -> str:
        return repr(self.history).replace("History", "LinkedHistory", 1)

    def links(self) -> pl.DataFrame:
        """Each id that is another's player, and why. A `basis` of `unsure` links nobody."""
        return links_table(self.identities.links, self.identities.names)

    def check(self, aliases: Aliases) -> None:
        """Refuse any of these that could not be followed."""
        for id_, other, _ in self.identities.impossible:
            if id_ in aliases:
                cause = f"{id_} and {other} played in one event, so they are two players"
                raise InvalidError(cause, "aliases")


def links_table(links: list[Link], names: Mapping[str, str]) -> pl.DataFrame:
    rows = [(a, names.get(a), b, names.get(b), basis) for a, b, basis in links]
    table = pl.DataFrame(rows, dict.fromkeys(_LINK_COLUMNS, pl.String), orient="row")
    return table.sort(pl.col("basis") != "unsure", "name", "player_id", maintain_order=True)


def linked(history: History, aliases: Aliases | None = None) -> LinkedHistory:
    history, identities, people = with_players_linked(history, aliases or {})
    history, venues = with_courses_linked(history)
    copies = same_events(history)
    return LinkedHistory(without_duplicates(history, copies), identities, people, venues, copies)


def with_players_linked(history: History, aliases: Aliases) -> tuple[History, Identities, People]:
    history = told_apart(history)
    identities = Identities(history, aliases)
    return with_ids(history, identities.main_ids()), identities, People.of(history.entries)


def with_ids(history: History, ids: Mapping[str, str]) -> History:
    """Where two sources rank a player on one day, or a field lists him twice, one row stays."""
    if not ids:
        return history
    main = pl.col("player_id").replace(ids)
    # Lazily, since an eager frame in many chunks would have all its columns copied.
    tables = {
        table: getattr(history, table).lazy().with_columns(main).collect()
        for table, schema in SCHEMAS.items()
        if "player_id" in schema
    }
    once = tables["entries"].select(_is_first("entries").all()).item()
    for table in ["rankings"] if once else list(tables):
        tables[table] = tables[table].filter(_is_first(table))
    shots = history.shots.with_columns(pl.col("player_id").replace(ids))
    return replace(history, **tables, shots=shots)


def _is_first(table: str) -> pl.Expr:
    return pl.struct(LAYOUTS[table].key).hash().is_first_distinct()
