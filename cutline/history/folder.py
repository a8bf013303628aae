"""Reads a history folder."""

import dataclasses
from collections.abc import Callable
from os import PathLike
from pathlib import Path

import polars as pl

from cutline.history.cells import typed
from cutline.history.checks import check_completed, check_file, check_references, check_scores
from cutline.history.defaults import Tables, spell_courses_alike, with_defaults
from cutline.history.file_names import find_files
from cutline.history.finishes import agreed, part_rounds, with_finishes
from cutline.history.layout import ALIASES, HEADER_KEYS, LAYOUTS, RANGES, in_order
from cutline.history.losses import refuse_losses, without_replaced
from cutline.history.merge import with_known, with_known_ranks
from cutline.history.people import refuse_taken_ids, with_names_for_rankings
from cutline.history.prefix import with_source
from cutline.history.results_sheet import read_cards, read_entries
from cutline.history.shots import read_shots_sheet, shots_table
from cutline.history.table_file import Sheet, read_sheet
from sim_core.history import SCHEMAS, History
from sim_core.reprs import counted

_WITH_FINISHES = {"entries": read_entries, "cards": read_cards}
_OF_ANYONE = "strokes_gained", "odds", "shots"  # tables that may name a player with no entry


def read_folder(
    path: str | PathLike[str],
    known: History | None = None,
    on_step: Callable[[str], None] = lambda step: None,
    *,
    replace: bool = False,
    source: str | None = None,
) -> History:
    """The history in a folder, or an `InvalidError` that names the file, the row and the cause.

    What the folder leaves out is taken from `known`, else derived. To lose rounds of a known event,
    or to move it far, is a `ConflictError`; with `replace`, the folder's events owe nothing to the
    known ones. Events come in order of start date, and the other tables in order of their keys.
    `source` names where the ids come from, and prefixes them so that they are no other source's.
    """
    return read_beside(Path(path), lambda _: known, on_step, replace, source)


def read_beside(
    folder: Path,
    known_of: Callable[[Tables], History | None],
    on_step: Callable[[str], None],
    replace: bool,
    source: str | None,
) -> History:
    """Like `read_folder`. `known_of` is shown the folder's tables, and can load what they need."""
    sheets, finishes = _read_sheets(folder, on_step)
    if source is not None:
        sheets = {table: s.with_rows(with_source(s.rows, source)) for table, s in sheets.items()}
        finishes = with_source(finishes, source)
    shots = sheets.pop("shots", None)
    given = {table: sheet.rows for table, sheet in sheets.items()}
    files = {table: sheet.file for table, sheet in sheets.items()}
    # From here on each step lets go of the tables before it, since they may be long.
    sheets = {table: sheet for table, sheet in sheets.items() if table in _OF_ANYONE}
    known = known_of(given)
    if known is not None and replace:
        known = without_replaced(known, given)
    given = spell_courses_alike(given, known)
    if known is not None:
        if "rankings" in given:
            given["rankings"] = with_known_ranks(given["rankings"], known.rankings)
            known = with_names_for_rankings(known)
        given = with_known(given, known)
    entries = with_finishes(given.get("entries", pl.DataFrame()), finishes)
    tables = with_defaults(given | {"entries": entries})
    del given, entries
    check_completed({table: Sheet(files.get(table, table), rows) for table, rows in tables.items()})
    for table in tables:
        tables[table] = in_order(table, tables[table])
    history = History(**tables)
    if shots:
        history = _with_shots(history, shots, on_step)
    if known is not None:
        refuse_losses(tables | {"strokes_gained": history.strokes_gained}, known)
        if not replace:
            refuse_taken_ids(history, known)
    _note_strangers(sheets | ({"shots": shots} if shots else {}), tables, on_step)
    return history


def _with_shots(history: History, sheet: Sheet, on_step: Callable[[str], None]) -> History:
    from cutline.model_file import load_model
    from sim_core.past.shots import with_gains_from_shots  # it loads numba and scipy

    read = with_gains_from_shots(
        dataclasses.replace(history, shots=shots_table(sheet)), load_model()
    )
    gained, before = (each.strokes_gained["sg_putt"].count() for each in (read, history))
    on_step(f"  {sheet.file} gives strokes gained to {counted(gained - before, 'more round')}")
    return read


def _read_sheets(
    folder: Path, on_step: Callable[[str], None]
) -> tuple[dict[str, Sheet], pl.DataFrame]:
    """The folder's tables as it gives them, and its players' finishes."""
    files, others = find_files(folder)
    sheets, said = {}, {}
    for table, file in files.items():
        on_step(f"Reading {file.name}")
        if table == "shots":
            sheet = read_shots_sheet(file)
        else:
            layout, schema = LAYOUTS[table], SCHEMAS[table]
            text = read_sheet(file, [*schema, *layout.extra], layout.header, HEADER_KEYS, ALIASES)
            if table in _WITH_FINISHES:
                sheet, said[table] = _WITH_FINISHES[table](text)
            else:
                sheet = typed(text, schema, RANGES)
            if layout.value:
                sheet = sheet.with_rows(sheet.rows.drop_nulls(layout.value))
            del text
            check_file(table, sheet)
        sheets[table] = sheet
        if sheet.unread:
            on_step(f"  Columns not used: {', '.join(repr(name[:40]) for name in sheet.unread)}")
    if others:
        on_step(f"Files not used: {', '.join(path.name for path in others)}")
    on_step("Checking")
    check_references(sheets, said["cards"])
    finishes = agreed(list(said.values()))
    sheets["cards"] = _without_part_rounds(sheets["cards"], finishes, on_step)
    check_scores(sheets["cards"])
    return sheets, finishes


def _without_part_rounds(
    cards: Sheet, finishes: pl.DataFrame, on_step: Callable[[str], None]
) -> Sheet:
    parts = part_rounds(cards.rows, finishes)
    if parts.is_empty():
        return cards
    for row, player_id, number, total in parts["row", "player_id", "round", "total"].rows():
        on_step(
            f"  {cards.file}, row {row}: {player_id} withdrew, "
            f"and his {total} in round {number} is left out as part of a round"
        )
    return cards.with_rows(cards.rows.join(parts, on=LAYOUTS["cards"].key, how="anti"))


def _note_strangers(
    sheets: dict[str, Sheet], tables: Tables, on_step: Callable[[str], None]
) -> None:
    """One who was priced may not have played, so this is no error. But it may be a misspelt id."""
    for table in _OF_ANYONE:
        if sheet := sheets.get(table):
            rows = sheet.rows.join(tables["entries"], on=LAYOUTS["entries"].key, how="anti")
            if rows.height:
                row, player_id = rows.sort("row")["row", "player_id"].row(0)
                on_step(
                    f"  {sheet.file}, row {row}: player_id {player_id!r} is not in the event's "
                    f"field ({rows.height:,} of {sheet.rows.height:,} rows)"
                )
