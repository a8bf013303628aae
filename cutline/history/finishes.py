"""How each player's event ended, wherever a folder says it, and what follows for his cards."""

import polars as pl

from cutline.history.checks import HOLES_PLAYED, LOWEST_TOTAL
from cutline.history.defaults import widened
from cutline.history.layout import LAYOUTS
from cutline.history.statuses import SPELLINGS
from cutline.history.table_file import Sheet

_ENTRY = LAYOUTS["entries"].key
_STATUS, _POSITION = pl.col("status"), pl.col("position")

# Nobody withdraws after the best round of an event if it is under this, or the best by more than
# this. Such a total is the strokes of the holes that he played.
_RECORD_ROUND, _BEST_BY = 60, 6


def agreed(said: list[Sheet]) -> pl.DataFrame:
    """A row for each player of whom something is `said`, or an error where it conflicts."""
    rows = pl.concat(sheet.rows for sheet in said)
    finishes = rows.group_by(_ENTRY).agg(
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
    rows = listed.join(finishes, on=_ENTRY, how="full", coalesce=True, suffix="_said")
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
    others = scored.join(withdrew, on=_ENTRY, how="anti").group_by("event_id").agg(best=total.min())
    last = (
        widened(cards.join(withdrew, on=_ENTRY, how="semi"), "cards")
        .filter(total.is_not_null() | (HOLES_PLAYED > 0))
        .filter(pl.col("round") == pl.col("round").max().over(_ENTRY), HOLES_PLAYED == 0)
        .join(others, on="event_id", how="left")
    )
    best = pl.col("best").fill_null(_RECORD_ROUND)
    whole_from = pl.max_horizontal(LOWEST_TOTAL, best.clip(None, _RECORD_ROUND), best - _BEST_BY)
    return last.filter(total < whole_from).sort("row")
