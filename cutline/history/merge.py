"""A folder that is silent about something must not erase what is known of it.

Silence is a missing column, or a file with no rows for an event. A blank cell is no silence.
"""

import polars as pl

from cutline.history.batching import in_batches
from cutline.history.checks import HOLES_PLAYED
from cutline.history.defaults import Tables, round_total, widened
from cutline.history.layout import LAYOUTS
from sim_core.history import HOLE_COLUMNS, SCHEMAS, History

_CARD = LAYOUTS["cards"].key
_ENTRY = LAYOUTS["entries"].key


def with_known(given: Tables, known: History) -> Tables:
    """The folder's tables, with what they leave out of its events taken from `known`.

    Rankings belong to no event, so they pass unchanged: see `with_known_ranks`.
    """
    named = known.entries.filter(pl.col("player_name") != pl.col("player_id"))
    names = named.select("player_id", "player_name").unique("player_id", keep="last")
    merged = [
        _with_stored(
            {table: rows.filter(some) for table, rows in given.items() if table != "rankings"},
            _without_defaults(known.only(some, pl.lit(False))),
            names,
        )
        for some in in_batches(given["events"]["event_id"], given["cards"].height)
    ]
    return given | {table: pl.concat(each[table] for each in merged) for table in merged[0]}


def with_known_ranks(given: pl.DataFrame, known: pl.DataFrame) -> pl.DataFrame:
    """The lists of the dates `given`. A player whom one leaves out keeps his known rank."""
    if not known["date"].is_in(given["date"].unique().implode()).any():
        return given  # the joins would copy years of lists
    merged = []
    for some in in_batches(given["date"], given.height):
        new, old = (rows.lazy().filter(some).collect() for rows in (given, known))
        others = old.join(new, on=LAYOUTS["rankings"].key, how="anti")
        merged += [_with_columns("rankings", new, old), others]
    return pl.concat(merged, how="diagonal")


def _with_stored(given: Tables, old: Tables, names: pl.DataFrame) -> Tables:
    """`old` has the same events as `given`. `names` has each known player's latest."""
    cards = _cards(given["cards"], old["cards"])
    tables = {
        "events": _events(given, old["events"]),
        "cards": _with_other_events(cards, old["cards"]),
    }
    tables["entries"] = _entries(given.get("entries"), tables["cards"], old, names)
    for table in "holes", "strokes_gained", "odds", "checkpoints":
        tables[table] = old[table]
        if table in given:
            rows = _with_columns(table, given[table], old[table])
            tables[table] = _with_other_events(rows, old[table])
    return tables


def _without_defaults(old: History) -> Tables:
    """Blank what may have been filled in last time, so that it is worked out afresh."""
    tables: Tables = {table: getattr(old, table) for table in SCHEMAS}
    courses = pl.concat(tables[table].select("event_id", "course") for table in ("cards", "holes"))
    rotating = courses.unique().filter(pl.len().over("event_id") > 1)["event_id"].implode()
    course = pl.col("course")
    for table in "cards", "holes":
        tables[table] = tables[table].with_columns(
            pl.when(pl.col("event_id").is_in(rotating)).then(course)
        )
    tables["events"] = old.events.with_columns(pl.when(course != pl.col("event_id")).then(course))
    return tables


def _with_columns(table: str, rows: pl.DataFrame, old: pl.DataFrame) -> pl.DataFrame:
    key = [name for name in LAYOUTS[table].key if name in rows.columns]
    missing = [name for name in old.columns if name not in [*rows.columns, *LAYOUTS[table].key]]
    old = old.select(*key, *missing).unique(key, keep="first")
    return rows.join(old, on=key, how="left", nulls_equal=True, maintain_order="left")


def _with_other_events(rows: pl.DataFrame, old: pl.DataFrame) -> pl.DataFrame:
    return pl.concat([rows, old.join(rows, on="event_id", how="anti")], how="diagonal")


def _events(given: Tables, old: pl.DataFrame) -> pl.DataFrame:
    """A stored host or length gives way to cards that contradict it."""
    named = pl.concat(
        widened(given.get(table, pl.DataFrame()), table).select("event_id", "course")
        for table in ("cards", "holes")
    )
    courses = named.drop_nulls().unique().group_by("event_id").agg(courses="course")
    played = given["cards"].group_by("event_id").agg(played=pl.col("round").max())
    old = (
        old.join(courses, on="event_id", how="left")
        .join(played, on="event_id", how="left")
        .with_columns(
            course=pl.when(pl.col("courses").list.contains(pl.col("course")).fill_null(True)).then(
                "course"
            ),
            rounds=pl.max_horizontal("rounds", "played"),
        )
        .drop("courses", "played")
    )
    return _with_columns("events", given["events"], old)


def _cards(cards: pl.DataFrame, old: pl.DataFrame) -> pl.DataFrame:
    """A bare total keeps the stored holes that add up to it, and totals leave part rounds be."""
    if "h1" in cards.columns:
        bare = (HOLES_PLAYED == 0) & pl.col("total").is_not_null()
        unfinished = old.clear()
    else:
        bare = pl.lit(True)
        unfinished = old.filter(pl.col("total").is_null(), HOLES_PLAYED > 0)
        unfinished = unfinished.join(cards, on="event_id", how="semi")
    cards = widened(_with_columns("cards", cards, old.drop(*HOLE_COLUMNS, "total")), "cards")
    same = old.join(cards.filter(bare), on=[*_CARD, "total"], how="semi", nulls_equal=True)
    cards = cards.update(same.select(*_CARD, *HOLE_COLUMNS), on=_CARD)
    return pl.concat([cards, unfinished.join(cards, on=_CARD, how="anti")], how="diagonal")


def _entries(
    entries: pl.DataFrame | None, cards: pl.DataFrame, old: Tables, names: pl.DataFrame
) -> pl.DataFrame:
    totals = cards.select(*_CARD, total=round_total())
    differing = pl.concat([totals, old["cards"].select(totals.columns)])
    rescored = differing.filter(differing.is_unique())["event_id"].unique().implode()
    # Finishes that were worked out from other scores no longer hold.
    stored = old["entries"].with_columns(
        pl.when(~pl.col("event_id").is_in(rescored)).then(pl.col("status", "position")).name.keep()
    )
    dropped = old["cards"].join(cards, on=_ENTRY, how="anti")
    rows = stored.drop("player_name").join(dropped, on=_ENTRY, how="anti")
    if entries is not None:
        rows = _with_other_events(
            _with_columns("entries", entries, stored.drop("player_name")), rows
        )
    unlisted = cards.select(_ENTRY).unique().join(rows, on=_ENTRY, how="anti")
    rows = widened(pl.concat([rows, unlisted], how="diagonal"), "entries")

    # A name from the folder comes first, then the one stored here, then one from any event.
    here = old["entries"].filter(pl.col("player_name") != pl.col("player_id"))
    sources = [(here, _ENTRY), (names, ("player_id",))]
    if "player_name" in cards.columns:
        sources.insert(0, (cards, _ENTRY))
    for source, key in sources:
        found = source.select(*key, found="player_name").drop_nulls().unique(key, keep="last")
        rows = rows.join(found, on=key, how="left", maintain_order="left")
        rows = rows.with_columns(pl.coalesce("player_name", "found")).drop("found")
    return rows
