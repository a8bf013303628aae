"""How each player's event ended, wherever a folder says it, and what follows for his cards."""

import polars as pl

from cutline.history.checks import HOLES_PLAYED
from cutline.history.defaults import widened
from cutline.history.layout import LAYOUTS
from cutline.history.statuses import SPELLINGS
from cutline.history.table_file import Sheet
from sim_core.rules.totals import FEWEST_STROKES
from sim_core.tournament import HOLES

_ENTRY = LAYOUTS["entries"].key
_STATUS, _POSITION = pl.col("status"), pl.col("position")

# Hardly anyone withdraws after a round that beats the field's median by more than a few strokes,
# so such a total is of the holes that he played. A small field's median says less.
_MARGIN, _SMALL_FIELD_MARGIN, _FIELD = 3, 10, 10
_RECORD_ROUND = 60  # under this, any margin will do


def agreed(said: list[Sheet]) -> pl.DataFrame:
    """A row for each player of whom something is `said`, or an error where it conflicts."""
    rows = pl.concat(sheet.rows for sheet in said)
    finishes = rows.group_by(_ENTRY, maintain_order=True).agg(
        pl.col("player_name").drop_nulls().first(),
        _STATUS.cast(pl.Enum(list(SPELLINGS))).min().cast(pl.String),
        _POSITION.min(),
    )
    for sheet in said:
        both = sheet.with_rows(sheet.rows.join(finishes, on=_ENTRY, suffix="_too"))
        both.refuse(
            (_STATUS == "finished") & (pl.col("status_too") != "finished"),
            "player {player_id!r} is given both as finished and as {status_too}",
        )
        both.refuse(
            pl.col("position_too") != _POSITION,
            "player {player_id!r} is given both position {position} and position {position_too}",
        )
    return finishes


def with_finishes(entries: pl.DataFrame, finishes: pl.DataFrame) -> pl.DataFrame:
    """One who left has no position but that of `finishes`. One with no card is entered too."""
    listed = widened(entries, "entries")
    rows = listed.join(
        finishes, on=_ENTRY, how="full", coalesce=True, suffix="_said", maintain_order="left_right"
    )
    left = pl.col("status_said") != "finished"
    return rows.with_columns(
        player_name=pl.coalesce("player_name", "player_name_said"),
        status=pl.coalesce("status_said", "status"),
        position=pl.coalesce("position_said", pl.when(left).then(None).otherwise("position")),
    ).select(listed.columns)


def part_rounds(cards: pl.DataFrame, finishes: pl.DataFrame) -> pl.DataFrame:
    """The last cards of those who withdrew, where a bare total is too low for a whole round."""
    withdrew = finishes.filter(status="wd")
    if "total" not in cards.columns or withdrew.is_empty():
        return cards.clear()
    total, scored = pl.col("total"), cards.drop_nulls("total")
    margin = pl.when(pl.len() >= _FIELD).then(_MARGIN).otherwise(_SMALL_FIELD_MARGIN)
    others = (
        scored.join(withdrew, on=_ENTRY, how="anti")
        .group_by("event_id", "round")
        .agg(median=total.median(), margin=margin)
    )
    last = (
        widened(cards.join(withdrew, on=_ENTRY, how="semi"), "cards")
        .filter(total.is_not_null() | (HOLES_PLAYED > 0))
        .filter(pl.col("round") == pl.col("round").max().over(_ENTRY), HOLES_PLAYED == 0)
        .join(others, on=["event_id", "round"], how="left")
    )
    median = pl.col("median")
    whole_from = pl.max_horizontal(
        int(FEWEST_STROKES[HOLES]),
        pl.min_horizontal(median, _RECORD_ROUND),
        median - pl.col("margin"),
    )
    return last.filter(total < whole_from).sort("row")
