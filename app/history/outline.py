"""Who has played where, without the scores. Adding an event needs no more of the other events."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Self

import polars as pl
from sqlalchemy import Connection, select

from app.history.aliases.store import history_aliases
from app.history.parts import unpack
from app.history.store import NAMING, StoredHistory, load_ranked, stored_parts
from app.history.tables import history_parts, history_version
from cutline.history.identities import Identities, may_link
from cutline.history.linking import links_table
from cutline.history.people import told_apart
from sim_core.history import SCHEMAS, History

_OF_PLAY = [table for table in SCHEMAS if table not in (*NAMING, "rankings")]

_SCORES = "event_id", "player_id", "round", "total"  # all that linking players reads of a card

_parts = history_parts.c


@dataclass(frozen=True)
class Outline:
    """The stored events, holes and entries, and of the rankings the first row with each name."""

    version: int = 0  # it has every change up to this one, and may have later ones
    history: History = field(default_factory=History.empty)

    def refreshed(self, connection: Connection) -> Self:
        """Only what changed is read."""
        version, new = history_version(connection), _parts.version > self.version
        stored = StoredHistory(self.version, self.history)
        history = stored.with_parts(connection, new & _parts.table_name.in_(NAMING)).history
        if connection.scalar(select(_parts.key).where(new, _parts.table_name == "rankings")):
            history = replace(history, rankings=load_ranked(connection)[1])
        return type(self)(version, history)

    def filled_in(
        self, connection: Connection, event_ids: Collection[str], days: Collection[date]
    ) -> History:
        """With all that is stored of those events, and the whole rankings of those days."""
        tables = {t: unpack(t, stored_parts(connection, t, event_ids)) for t in _OF_PLAY}
        lists = unpack("rankings", stored_parts(connection, "rankings", set(map(str, days))))
        others = self.history.rankings.filter(~pl.col("date").is_in(list(days)))
        return replace(self.history, **tables, rankings=pl.concat([others, lists]))

    def links(self, connection: Connection) -> pl.DataFrame:
        """The same as `LinkedHistory.links`."""
        aliases = history_aliases(connection)
        if not may_link(self.history, aliases):
            return links_table([], {})
        cards = unpack("cards", stored_parts(connection, "cards"), _SCORES)
        found = Identities(told_apart(replace(self.history, cards=cards)), aliases)
        return links_table(found.links, found.names)
