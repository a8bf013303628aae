"""Cards and entries as people keep them: a column a round, and a status in place of a number."""

from dataclasses import replace

import polars as pl

from cutline.errors import InvalidError
from cutline.history.cells import typed
from cutline.history.layout import LAYOUTS, RANGES, ROUND_COLUMNS
from cutline.history.statuses import position_in, status_in
from cutline.history.table_file import Sheet
from sim_core.history import HOLE_COLUMNS, SCHEMAS
from sim_core.rules.totals import FEWEST_STROKES
from sim_core.tournament import HOLES

FINISH = ("status", "position")

_ENTRY = LAYOUTS["entries"].key
_TYPES = {**SCHEMAS["cards"], **SCHEMAS["entries"], **dict.fromkeys(ROUND_COLUMNS, pl.Int16())}
_OF_ALL_ROUNDS = ("row", *_ENTRY, "player_name", "course")
_FINISHES = pl.Schema(
    {"row": pl.UInt32(), **{name: _TYPES[name] for name in (*_ENTRY, "player_name", *FINISH)}}
)


def read_entries(text: Sheet) -> tuple[Sheet, Sheet]:
    """The entries, and the finishes in them."""
    entries = typed(text, _TYPES, RANGES)
    return entries, _finishes(entries, _crossed(text, entries))


def read_cards(text: Sheet) -> tuple[Sheet, Sheet]:
    """A row for each card, and the finishes that the file gives beside or among its scores."""
    rounds = [name for name in ROUND_COLUMNS if name in text.rows.columns]
    if "round" in text.rows.columns:
        if rounds and "h1" not in text.rows.columns:  # its total may be a round's or the event's
            raise InvalidError(
                f"{text.file}, row {text.header_row}: the header has both round and a column "
                f"for round {ROUND_COLUMNS[rounds[0]]}; keep one or the other"
            )
        return _by_row(_without(text, rounds))
    if not rounds:
        raise InvalidError(
            f"{text.file}, row {text.header_row}: the header lacks round, "
            "or else a column for each round (R1, R2 and so on)"
        )
    read = [*_OF_ALL_ROUNDS, *FINISH, *rounds, "total"]
    return _by_column(_without(text, [n for n in text.rows.columns if n not in read]), rounds)


def _by_row(text: Sheet) -> tuple[Sheet, Sheet]:
    for name in [name for name in FINISH if name in text.rows.columns]:
        try:
            typed(text.with_rows(text.rows.select("row", name)), _TYPES, RANGES)
        except InvalidError:  # beside one round, it may be about the round: "in progress"
            text = _without(text, [name])
    text, left = _split_scores(text, [name for name in ["total"] if name in text.rows.columns])
    cards = typed(text, _TYPES, RANGES)
    if said := _crossed(text, cards):
        # A card that is not his last may give his position after that round, or call it finished.
        last = cards.rows.filter(pl.col("round") == pl.col("round").max().over(_ENTRY))["row"]
        final = pl.col("row").is_in(last.implode()) & ~pl.col("row").is_in(left["row"].implode())
        rows = pl.concat([pl.DataFrame(schema=_FINISHES), *said], how="diagonal")
        said = [rows.filter(final | (pl.col("status") != "finished"))]
    scores = [name for name in ("total", *HOLE_COLUMNS) if name in cards.rows.columns]
    rows = cards.rows.drop(FINISH, strict=False)
    if left.height:
        unplayed = pl.all_horizontal(pl.col(scores).is_null())
        rows = rows.filter(~(pl.col("row").is_in(left["row"].implode()) & unplayed))
    return cards.with_rows(rows), _finishes(cards, [*said, left])


def _by_column(text: Sheet, rounds: list[str]) -> tuple[Sheet, Sheet]:
    # A round that was not played may be given as 0.
    played = ~pl.col(rounds).str.contains(r"(?i)^(0([.,]0+)?|dnp|x|-+)$")
    text = text.with_rows(text.rows.with_columns(pl.when(played).then(pl.col(rounds))))
    totals = [name for name in ["total"] if name in text.rows.columns]
    text, left = _split_scores(text, [*rounds, *totals])
    sheet = typed(text.with_rows(text.rows.drop(totals)), _TYPES, RANGES)
    for name in _ENTRY:
        sheet.refuse(pl.col(name).is_null(), f"{name} is blank")
    finishes = _finishes(sheet, [sheet.rows.select("row"), *_crossed(text, sheet), left])
    if totals:
        withdrew = finishes.rows.filter(status="wd")["row"].implode()
        rows = sheet.rows.with_columns(text.rows["total"]).filter(~pl.col("row").is_in(withdrew))
        _check_totals(sheet.with_rows(rows), rounds)
    shared = [name for name in _OF_ALL_ROUNDS if name in sheet.rows.columns]
    cards = (
        sheet.rows.unpivot(rounds, index=shared, variable_name="round", value_name="total")
        .drop_nulls("total")
        .with_columns(pl.col("round").replace_strict(ROUND_COLUMNS, return_dtype=pl.Int16))
    )
    return sheet.with_rows(cards.sort("row", "round")), finishes


def _check_totals(sheet: Sheet, rounds: list[str]) -> None:
    """A total in strokes must be the sum of the rounds. Any other, as one to par, is set aside."""
    strokes = pl.col("total").str.extract(r"^(\d{1,4})(?:[.,]0+)?$").cast(pl.Int32)
    played = pl.sum_horizontal(pl.col(rounds).is_not_null())
    sheet.with_rows(sheet.rows.with_columns(sum=pl.sum_horizontal(rounds))).refuse(
        (strokes >= int(FEWEST_STROKES[HOLES]) * played.clip(1)) & (strokes != pl.col("sum")),
        "total is {total}, but the rounds add up to {sum}; "
        "if it is not their sum, as with a net score, give it another heading",
    )


def _split_scores(text: Sheet, columns: list[str]) -> tuple[Sheet, pl.DataFrame]:
    """The sheet with only the strokes of `WD`, `41 (WD)` or `70 (-2)`, and the rows' statuses."""
    rows, found = text.rows, [pl.DataFrame(schema={"row": pl.UInt32, "status": pl.String})]
    for name in columns:
        cell = pl.col(name).str.replace(r"^(\d+)\s*\((E|[+\-\u2212]\d+)\)$", "$1")
        status = status_in(cell.str.replace(r"\d+", "")).replace("finished", None)
        found.append(rows.select("row", status=status).drop_nulls())
        strokes = pl.when(status.is_null()).then(cell).otherwise(cell.str.extract(r"(\d+)"))
        rows = rows.with_columns(strokes.alias(name))
    return text.with_rows(rows), pl.concat(found)


def _crossed(text: Sheet, sheet: Sheet) -> list[pl.DataFrame]:
    """What each row says under `status` and `position`. Either may hold what the other should."""
    given = [name for name in FINISH if name in sheet.rows.columns]
    said = [sheet.rows.select("row", *given)] if given else []
    if "position" in given:
        said.append(text.rows.select("row", status=status_in(pl.col("position"))).drop_nulls())
    if "status" in given:
        places = text.rows.select("row", position=position_in(pl.col("status"))).drop_nulls()
        said.append(typed(text.with_rows(places), _TYPES, RANGES).rows)
    return said


def _finishes(sheet: Sheet, said: list[pl.DataFrame]) -> Sheet:
    """Each thing `said` of a row, with whose row it is."""
    rows = pl.concat([pl.DataFrame(schema=_FINISHES), *said], how="diagonal").select("row", *FINISH)
    whose = [name for name in (*_ENTRY, "player_name") if name in sheet.rows.columns]
    rows = rows.join(sheet.rows.select("row", *whose), on="row")
    return sheet.with_rows(pl.concat([pl.DataFrame(schema=_FINISHES), rows], how="diagonal"))


def _without(text: Sheet, columns: list[str]) -> Sheet:
    return replace(text, rows=text.rows.drop(columns), unread=(*text.unread, *columns))
