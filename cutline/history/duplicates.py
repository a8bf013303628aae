"""One event stored twice, as when two sources have it, counts once."""

from dataclasses import replace

import polars as pl

from cutline.history.connected import connected
from cutline.history.same_scores import agreeing_events
from cutline.names import OWGR, SERVED
from sim_core.history import SCHEMAS, History

_WHOLE = 0.8  # of the largest copy's rounds: one may lack the players who withdrew


def without_duplicates(history: History, copies: list[list[str]] | None = None) -> History:
    """Less each event that a richer copy stands for. `copies` is its `same_events`, if known."""
    copies = same_events(history) if copies is None else copies
    if lesser := [id_ for group in copies for id_ in group[1:]]:
        tables = (name for name, schema in SCHEMAS.items() if "event_id" in schema)
        return replace(history, **{t: _without(getattr(history, t), lesser) for t in tables})
    return history


def _without(rows: pl.DataFrame, event_ids: list[str]) -> pl.DataFrame:
    """As slices of `rows`: a filter would hold a large history in memory twice."""
    kept, start = [rows.clear()], 0
    for length, dropped in rows["event_id"].is_in(event_ids).rle().struct.unnest().rows():
        if not dropped:
            kept.append(rows.slice(start, length))
        start += length
    return pl.concat(kept)


def copies_of(history: History, event_id: str) -> list[str]:
    """The other ids that the event is stored under, the richest first."""
    groups = (group for group in same_events(history) if event_id in group)
    return [id_ for id_ in next(groups, []) if id_ != event_id]


def same_events(history: History) -> list[list[str]]:
    """The ids of each event that is stored more than once. The one that counts comes first.

    That is one that reaches the last round with nearly all the field. Among those it is an import
    or ESPN's, then a tournament of the service, then OWGR's totals; and then one with holes.
    """
    groups = connected(agreeing_events(history))  # a copy of a copy is a copy
    if not groups:
        return []
    event_id, size = pl.col("event_id"), pl.col("size")
    ranked = (
        history.cards.lazy()
        .select("event_id", "round", "total", "h1")
        .filter(event_id.is_in(list(groups)), pl.col("total").is_not_null())
        .group_by("event_id")
        .agg(size=pl.len(), last=pl.col("round").max(), holes=pl.col("h1").count() > pl.len() / 2)
        .join(history.events.lazy().select("event_id", "tour"), on="event_id")
        .with_columns(group=event_id.replace_strict(groups))
        .sort(
            -pl.col("last"),
            size < _WHOLE * size.max().over("group"),
            event_id.str.starts_with(OWGR) & ~pl.col("holes"),
            event_id.str.starts_with(SERVED),
            ~pl.col("holes"),
            pl.col("tour") != "pga",  # a major is on two tours' schedules
            -size.cast(pl.Int64),
            event_id,
        )
        .group_by("group", maintain_order=True)
        .agg("event_id")
    )
    return sorted(ranked.collect()["event_id"].to_list())
