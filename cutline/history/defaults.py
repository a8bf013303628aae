"""Fills in what a folder leaves out, from the rest of the folder."""

import polars as pl

from cutline.history.checks import HOLES_PLAYED, HOLES_SUM
from cutline.names import UNKNOWN_TOUR, plain
from sim_core.history import SCHEMAS, History
from sim_core.tournament import HOLES

USUAL_ROUNDS = 4

Tables = dict[str, pl.DataFrame]


def with_defaults(given: Tables) -> Tables:
    """Every table with every column. Columns beyond the schema, such as `row`, are kept."""
    tables = {name: widened(given.get(name, pl.DataFrame()), name) for name in SCHEMAS}
    events = _events(tables)
    hosts = events.select("event_id", "rounds", host="course")
    return tables | {
        "events": events,
        "entries": _entries(tables["entries"], tables["cards"]),
        "holes": _holes(tables["holes"], hosts),
        "cards": _cards(tables["cards"], hosts),
    }


def spell_courses_alike(given: Tables, known: History | None) -> Tables:
    """Names that differ only in case or punctuation are one course.

    It keeps the spelling of other known events, else the commonest in the folder.
    """
    named = {table: rows for table, rows in given.items() if "course" in rows.columns}
    if not named:
        return given
    counts = pl.concat(rows["course"] for rows in named.values()).drop_nulls().value_counts()
    names = counts.sort("count", "course", descending=[True, False])["course"].to_list()
    earlier = []
    if known is not None:
        tables = known.events, known.holes, known.cards
        others = pl.concat(rows.select("event_id", "course").unique() for rows in tables)
        earlier = sorted(set(others.join(given["events"], on="event_id", how="anti")["course"]))
    spellings = {plain(name): name for name in reversed(earlier + names)}
    course = pl.col("course").replace({name: spellings[plain(name)] for name in names})
    return given | {table: rows.with_columns(course) for table, rows in named.items()}


def widened(rows: pl.DataFrame, table: str) -> pl.DataFrame:
    blank = pl.DataFrame(schema={**SCHEMAS[table], "row": pl.UInt32})
    return pl.concat([blank, rows], how="diagonal")


def _events(tables: Tables) -> pl.DataFrame:
    events = tables["events"]
    for source in "cards", "holes":
        busiest = (
            tables[source]
            .select("event_id", "course")
            .drop_nulls("course")
            .group_by("event_id", "course")
            .len()
            .sort("len", "course", descending=[True, False])
            .group_by("event_id")
            .agg(pl.col("course").first().alias(f"course_in_{source}"))
        )
        events = events.join(busiest, on="event_id", how="left")
    rounds = tables["cards"].select("event_id", "round")  # or grouping would copy every column
    played = rounds.group_by("event_id").agg(last_round=pl.col("round").max())
    return events.join(played, on="event_id", how="left").with_columns(
        name=pl.coalesce("name", "event_id"),
        tour=pl.col("tour").fill_null(UNKNOWN_TOUR),
        # An unnamed course is the event's own: events of one name may move between courses.
        course=pl.coalesce("course", "course_in_cards", "course_in_holes", "event_id"),
        rounds=pl.coalesce("rounds", "last_round").fill_null(USUAL_ROUNDS),
        major=pl.col("major").fill_null(False),
    )


def _entries(entries: pl.DataFrame, cards: pl.DataFrame) -> pl.DataFrame:
    key = ["event_id", "player_id"]
    played = cards.lazy().select(key).unique().collect(engine="streaming")
    unlisted = played.join(entries, on=key, how="anti")
    named = [rows for rows in (entries, cards) if "player_name" in rows.columns]
    names = (
        pl.concat(rows.select("player_id", known_as="player_name") for rows in named)
        .drop_nulls()
        .unique("player_id", keep="first")
    )
    return (
        pl.concat([entries, unlisted], how="diagonal")
        .join(names, on="player_id", how="left")
        .with_columns(
            player_name=pl.coalesce("player_name", "known_as", "player_id"),
            starting_strokes=pl.col("starting_strokes").fill_null(0),
        )
    )


def _holes(holes: pl.DataFrame, hosts: pl.DataFrame) -> pl.DataFrame:
    """A hole listed without a round plays the same in all of them."""
    first, last = pl.col("round").fill_null(1), pl.coalesce("round", "rounds")
    return (
        holes.join(hosts, on="event_id")
        .with_columns(
            course=pl.coalesce("course", "host"),
            round=pl.int_ranges(first, last + 1, dtype=pl.Int16),
        )
        .explode("round")
    )


def _cards(cards: pl.DataFrame, hosts: pl.DataFrame) -> pl.DataFrame:
    """Those of the events in `hosts`. A join would copy every column."""
    event_id = pl.col("event_id")
    host = event_id.replace_strict(hosts["event_id"], hosts["host"], return_dtype=pl.String)
    hosted = cards.lazy().filter(event_id.is_in(hosts["event_id"].implode()))
    return hosted.with_columns(
        course=pl.coalesce("course", host),
        start_hole=pl.col("start_hole").fill_null(1),
        total=round_total(),
    ).collect()


def round_total() -> pl.Expr:
    """A total that only adds up part of a card is no finished round's."""
    whole = pl.when(HOLES_PLAYED == HOLES).then(HOLES_SUM)
    return whole.when(pl.col("total") != HOLES_SUM).then("total").cast(pl.Int16)
