"""Reads a history folder."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path

from cutline.errors import InvalidError
from cutline.history.cells import typed
from cutline.history.checks import check_completed, check_file, check_references
from cutline.history.defaults import spell_courses_alike, with_defaults
from cutline.history.layout import ALIASES, ESSENTIAL, HEADER_KEYS, LAYOUTS, RANGES, in_order
from cutline.history.merge import with_known
from cutline.history.table_file import Sheet, read_sheet
from sim_core.history import SCHEMAS, History

SUFFIXES = (".csv", ".tsv", ".xlsx")
_UNREAD = (".xls", ".xlsm", ".ods", ".numbers", ".gz", ".zip", ".parquet")  # never skipped silently


def read_folder(
    path: str | PathLike[str],
    known: History | None = None,
    on_step: Callable[[str], None] = lambda step: None,
) -> History:
    """The history in a folder, or an `InvalidError` that names the file, the row and the cause.

    What the folder leaves out is taken from `known`, else derived. Events come in order of start
    date, and the other tables in order of their keys.
    """
    sheets = {}
    for table, file in _find_files(Path(path)).items():
        on_step(f"Reading {file.name}")
        sheets[table] = _read_table(table, file)
        if unread := sheets[table].unread:
            on_step(f"  Columns not used: {', '.join(repr(heading[:40]) for heading in unread)}")
    on_step("Checking")
    check_references(sheets)
    given = spell_courses_alike({table: sheet.rows for table, sheet in sheets.items()}, known)
    tables = with_defaults(given if known is None else with_known(given, known))
    check_completed(
        {
            table: Sheet(sheets[table].file if table in sheets else table, rows)
            for table, rows in tables.items()
        }
    )
    return History(**{table: in_order(table, rows) for table, rows in tables.items()})


def _find_files(folder: Path) -> dict[str, Path]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise InvalidError(f"{folder} cannot be read as a folder: {error.strerror}") from error
    files: dict[str, Path] = {}
    for path in paths:
        table = _table_name(path)
        if table in LAYOUTS and "".join(path.suffixes).lower() in SUFFIXES:
            if table in files:
                raise InvalidError(f"{folder} has {files[table].name} and {path.name}; keep one")
            files[table] = path
    for path in paths:
        if _table_name(path) in LAYOUTS.keys() - files.keys() and path.suffix.lower() in _UNREAD:
            table = _table_name(path)
            raise InvalidError(f"{path.name} cannot be read; save it as {table}.csv or .xlsx")
    for table in ESSENTIAL:
        if table not in files:
            raise InvalidError(f"{folder} has no {table}.csv or {table}.xlsx")
    return {table: files[table] for table in LAYOUTS if table in files}


def _table_name(path: Path) -> str:
    return path.name.partition(".")[0].lower().replace(" ", "_").replace("-", "_")


def _read_table(table: str, file: Path) -> Sheet:
    layout, schema = LAYOUTS[table], SCHEMAS[table]
    text = read_sheet(file, [*schema, *layout.extra], layout.required, HEADER_KEYS, ALIASES)
    sheet = typed(text, schema, RANGES)
    if layout.value:
        sheet = sheet.with_rows(sheet.rows.drop_nulls(layout.value))
    check_file(table, sheet)
    return sheet
