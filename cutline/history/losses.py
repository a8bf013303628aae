"""What a folder would destroy of the events that are stored under its ids."""

from collections import defaultdict

import polars as pl

from cutline.errors import ConflictError
from cutline.history.batching import in_batches
from cutline.history.checks import HOLES_PLAYED
from cutline.history.defaults import Tables
from cutline.history.layout import LAYOUTS
from sim_core.history import HOLE_COLUMNS, History
from sim_core.reprs import counted

MOVE_DAYS = 28  # an event that starts further than this from the stored one is another event

_CARD = LAYOUTS["cards"].key


def refuse_losses(new: Tables, known: History) -> None:
    """`new` is what would be stored, with what it keeps of `known`."""
    found = defaultdict(list)
    for event_id, now, was in _moved(new["events"], known).rows():
        found[event_id].append(f"move from {was} to {now}")
    stored = new["events"].join(known.events, on="event_id", how="semi")["event_id"]
    lost = (
        each
        for some in in_batches(stored, known.cards.height)
        for each in _lost(new, known.only(some, pl.lit(False))).items()
    )
    for what, rows in lost:
        by_event = rows.group_by("event_id").agg(
            pl.len(),
            pl.col("round").unique().sort(),
            pl.col("player_id").drop_nulls().unique().sort(),
        )
        for event_id, count, rounds, players in by_event.rows():
            whose = f"; player {', '.join(players)}" if 0 < len(players) <= 3 else ""
            where = f"round {', '.join(map(str, rounds))}{whose}"
            found[event_id].append(f"lose {what.format(counted(count, 'card'))} ({where})")
    if found:
        raise ConflictError(
            "Nothing was imported, because stored results would be lost:\n"
            + "".join(f"  {id_} would {' and '.join(found[id_])}\n" for id_ in sorted(found))
            + "Give another event an id of its own, and give all the rounds of a stored one. "
            "Or import with --replace, which keeps nothing of the stored events that the folder "
            "has cards for."
        )


def without_replaced(known: History, given: Tables) -> History:
    """Less the events that the folder gives anew. One that it merely lists is not among them."""
    ids = pl.concat([given["cards"]["event_id"], _moved(given["events"], known)["event_id"]])
    return known.only(~pl.col("event_id").is_in(ids.unique().implode()), pl.lit(True))


def _moved(events: pl.DataFrame, known: History, days: int = MOVE_DAYS) -> pl.DataFrame:
    return (
        events.select("event_id", now="start_date")
        .join(known.events.select("event_id", was="start_date"), on="event_id")
        .filter((pl.col("now") - pl.col("was")).dt.total_days().abs() > days)
    )


def _lost(new: Tables, old: History) -> dict[str, pl.DataFrame]:
    """The stored rows that would go, or be blanked or overwritten, by how to speak of them."""
    scored = pl.col("total").is_not_null() | (HOLES_PLAYED > 0)
    again = new["cards"].filter(pl.col("event_id").is_in(old.events["event_id"].implode()))
    cards, kept = old.cards.filter(scored), again.filter(scored)
    both = cards.join(kept.with_columns(bare=HOLES_PLAYED == 0), on=_CARD, suffix="_new")
    blanked = pl.any_horizontal(
        pl.col(name).is_not_null() & pl.col(f"{name}_new").is_null()
        for name in (*HOLE_COLUMNS, "total")
    )
    # Holes that do not add up to a corrected total are wrong, and no loss. But where most totals
    # change, and take holes with them or come with another date, they are no corrections.
    corrected = pl.col("bare") & pl.col("total").ne_missing(pl.col("total_new"))
    changed = (pl.col("total") != pl.col("total_new")).fill_null(False)
    mostly = changed.sum().over("event_id") > (pl.len().over("event_id") / 2).clip(1)
    redated = pl.col("event_id").is_in(_moved(new["events"], old, 0)["event_id"].implode())
    overwritten = changed & mostly & (blanked | redated)
    gained = old.strokes_gained.join(new["strokes_gained"], on=_CARD, how="anti")
    pars = (
        old.holes.select("event_id", "round", player_id=pl.lit(None, pl.String))
        .join(again, on=["event_id", "round"], how="semi")
        .join(new["holes"], on=["event_id", "round"], how="anti")
    )
    return {
        "{}": cards.join(kept, on=_CARD, how="anti"),
        "scores on {}": both.filter((blanked & ~corrected) | overwritten),
        "the strokes gained of {}": gained,
        "its pars": pars,
    }
