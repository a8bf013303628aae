"""One event stored twice, as when an imported event is replayed into a server, counts once."""

import polars as pl

from cutline.names import SERVED
from sim_core.history import History

_DAYS_APART = 3  # sources may disagree on a start by this much


def without_duplicates(history: History) -> History:
    """Less each of the service's tournaments that another event stands for, and the reverse.

    Two events are one if they start together and agree on most of the smaller one's finished
    rounds. An import is kept, as it may know more, unless it stops at an earlier round.
    """
    if duplicates := [lesser for lesser, _ in _duplicates(history)]:
        return history.only(~pl.col("event_id").is_in(duplicates), pl.lit(True))
    return history


def copies_of(history: History, event_id: str) -> list[str]:
    """The other ids that the event is stored under, any of which would count in its place.

    Two imported events are never one: to remove one of them is how their owner says which counts.
    """
    pairs, found = _duplicates(history), [event_id]
    for each in found:  # it grows: a copy may have a copy
        others = {id_ for pair in pairs if each in pair for id_ in pair} - set(found)
        found += sorted(
            id_ for id_ in others if id_.startswith(SERVED) or event_id.startswith(SERVED)
        )
    return found[1:]


def _duplicates(history: History) -> list[tuple[str, str]]:
    """Each pair of events that are one, the lesser first."""
    served = pl.col("event_id").str.starts_with(SERVED)
    events = history.events.select("event_id", "start_date")
    days = pl.int_ranges(-_DAYS_APART, _DAYS_APART + 1)
    together = (
        events.filter(served)
        .with_columns(days=days)
        .explode("days")
        .select(copy="event_id", start_date=pl.col("start_date") + pl.duration(days="days"))
        .join(events, on="start_date")
        .filter(pl.col("copy") != pl.col("event_id"))
    )
    if together.is_empty():
        return []
    ids = pl.concat([together["copy"], together["event_id"]]).implode()
    cards = history.cards.select("event_id", "player_id", "round", "total")
    cards = cards.filter(pl.col("event_id").is_in(ids)).drop_nulls()
    ranked = (
        cards.group_by("event_id")
        .agg(size=pl.len(), last_round=pl.col("round").max())
        .sort(-pl.col("last_round"), served, -pl.col("size").cast(pl.Int64), "event_id")
        .with_row_index("rank")
    )
    worse = pl.when(pl.col("rank") > pl.col("rank_copy"))
    return (
        together.join(cards, on="event_id")
        .join(cards.rename({"event_id": "copy"}), on=["copy", "player_id", "round", "total"])
        .group_by("event_id", "copy")
        .agg(shared=pl.len())
        .join(ranked, on="event_id")
        .join(ranked, left_on="copy", right_on="event_id", suffix="_copy")
        .filter(2 * pl.col("shared") > pl.min_horizontal("size", "size_copy"))
        .select(
            lesser=worse.then("event_id").otherwise("copy"),
            greater=worse.then("copy").otherwise("event_id"),
        )
        .rows()
    )
