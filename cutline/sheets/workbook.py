"""The tabs of an xlsx file as text. Its size is checked before any cell is loaded."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple
from xml.parsers import expat

from cutline.errors import InvalidError, TooLargeError

if TYPE_CHECKING:
    import polars as pl

_DAMAGED = (
    *(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError),  # the last if it has a password
    expat.ExpatError,
)
_ERROR_TYPE = re.compile(rb' t="e"(?=[^<>]*>)')  # in a cell's tag
_CELL = re.compile(r"([A-Za-z]{0,9})(\d{0,18})")


class SheetLimits(NamedTuple):
    size: int  # bytes; of a workbook, once unpacked
    lines: int  # rows, or columns
    cells: int
    tabs: int

    def check_extent(self, rows: int, columns: int) -> None:
        if max(rows, columns) > self.lines or rows * columns > self.cells:
            raise TooLargeError(
                f"A sheet may have {self.lines:,} rows or columns, and {self.cells:,} cells"
            )


class Tab(NamedTuple):
    name: str
    cells: "pl.DataFrame"  # from the first row, and from `first_column`
    first_column: int
    visible: bool


def read_tabs(data: bytes, limits: SheetLimits) -> Iterator[Tab]:
    import fastexcel  # 4 MB, which most servers never need

    try:
        book = fastexcel.read_excel(_checked_copy(data, limits))
        if len(book.sheet_names) > limits.tabs:
            raise TooLargeError(f"A workbook may have {limits.tabs} tabs")
        for name in book.sheet_names:
            tab = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            first_column = tab.selected_columns[0].absolute_index if tab.width else 0
            yield Tab(name, tab.to_polars(), first_column, tab.visible == "visible")
    except (*_DAMAGED, fastexcel.FastExcelError) as error:
        cause = str(error).partition("\n")[0][:200]
        raise InvalidError(f"The workbook is damaged, or is no xlsx file: {cause}") from error


def _checked_copy(data: bytes, limits: SheetLimits) -> bytes:
    """With each formula's error as text. The reader would give a blank, and lose it unnoticed."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(copy, "w") as checked:
        if sum(member.file_size for member in archive.infolist()) > limits.size:
            raise TooLargeError(f"A workbook may hold {limits.size:,} bytes once unpacked")
        for part in set(archive.namelist()):
            if b"sheetData" in (content := archive.read(part)):
                _check_furthest_cell(content, limits)
            checked.writestr(part, _ERROR_TYPE.sub(b' t="str"', content))
    return copy.getvalue()


def _check_furthest_cell(xml: bytes, limits: SheetLimits) -> None:
    """The reader makes room for every cell up to the furthest, and aborts if there is none."""
    row = column = rows = columns = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, column, rows, columns
        kind = tag.rpartition(":")[2]
        if kind in ("row", "c") and (place := _CELL.match(attributes.get("r", ""))):
            row = int(place[2] or row + (kind == "row"))
            column = 0 if kind == "row" else _column_number(place[1]) or column + 1
        elif kind in ("v", "is") and (row > rows or column > columns):
            rows, columns = max(rows, row), max(columns, column)
            limits.check_extent(rows, columns)

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.Parse(xml, True)


@lru_cache(maxsize=1024)
def _column_number(letters: str) -> int:
    return sum(26**n * (ord(letter) - 64) for n, letter in enumerate(letters.upper()[::-1]))
