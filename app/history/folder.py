"""Reads a history folder."""

from collections.abc import Callable
from pathlib import Path

from app.errors import InvalidError
from app.history.cells import typed
from app.history.checks import check_completed, check_file, check_references
from app.history.defaults import with_defaults
from app.history.layout import ESSENTIAL, LAYOUTS, in_order
from app.history.merge import with_known
from app.history.sheet import Sheet, read_sheet
from sim_core.history import SCHEMAS, History

SUFFIXES = (".csv", ".tsv", ".xlsx")


def read_folder(
    path: Path, known: History | None = None, on_step: Callable[[str], None] = lambda step: None
) -> History:
    """The history in a folder, or an `InvalidError` that names the file, the row and the cause.

    What the folder leaves out is taken from `known`, else derived. Events come in order of start
    date, and the other tables in order of their keys.
    """
    sheets = {}
    for table, file in _find_files(path).items():
        on_step(f"Reading {file.name}")
        sheets[table] = _read_table(table, file)
    on_step("Checking")
    check_references(sheets)
    given = {table: sheet.rows for table, sheet in sheets.items()}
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
        table = path.stem.lower().replace(" ", "_").replace("-", "_")
        if table in LAYOUTS and path.suffix.lower() in SUFFIXES:
            if table in files:
                raise InvalidError(f"{folder} has {files[table].name} and {path.name}; keep one")
            files[table] = path
    for table in ESSENTIAL:
        if table not in files:
            raise InvalidError(f"{folder} has no {table}.csv or {table}.xlsx")
    return {table: files[table] for table in LAYOUTS if table in files}


def _read_table(table: str, file: Path) -> Sheet:
    layout, schema = LAYOUTS[table], SCHEMAS[table]
    sheet = typed(read_sheet(file, [*schema, *layout.extra], layout.required), schema)
    check_file(table, sheet)
    return sheet
