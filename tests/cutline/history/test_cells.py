from datetime import UTC, date, datetime

import polars as pl
import pytest

from cutline.errors import InvalidError
from cutline.history.cells import typed
from cutline.history.layout import RANGES
from cutline.history.table_file import Sheet
from sim_core.history import SCHEMAS

TYPES = {name: dtype for schema in SCHEMAS.values() for name, dtype in schema.items()}


def column(name, *cells):
    rows = pl.DataFrame({name: pl.Series(cells, dtype=pl.String)}).with_row_index("row", 2)
    return typed(Sheet("f.csv", rows, plain_numbers=False), TYPES, RANGES).rows[name].to_list()


@pytest.mark.parametrize(
    "text",
    [
        *["2024-04-11", "2024/4/11", "2024.04.11", "20240411", "2024-04-11 00:00:00"],
        *["11 Apr 2024", "11-APR-24", "April 11, 2024", "Thursday, 11th April 2024"],
        "2024-04-11T23:00:00-05:00",
    ],
)
def test_a_date_with_one_meaning(text):
    assert column("date", text) == [date(2024, 4, 11)]


def test_one_date_settles_the_order_for_its_column():
    assert column("date", "04/11/2024", "04/18/2024")[0] == date(2024, 4, 11)
    assert column("date", "04/11/2024", "18/04/2024")[0] == date(2024, 11, 4)
    assert column("date", "04/04/2024") == [date(2024, 4, 4)]


@pytest.mark.parametrize(
    "cells",
    [
        ["14/04/22"],
        ["14.04.22", "05.05.22"],
        ["14-04-22", "21-04-22"],
        ["14/04/22", "13/04/23", "11/04/24"],
        ["04/14/22", "05/04/22"],
    ],
    ids=" ".join,
)
def test_a_short_year_comes_last(cells):
    assert column("date", *cells)[0] == date(2022, 4, 14)


@pytest.mark.parametrize(
    "text",
    [
        *["2024-04-11T14:30Z", "2024-04-11 14:30", "2024-04-11T10:30:00-04:00"],
        *["2024-04-11 20:00+0530", "Apr 11, 2024 2:30 PM", "2024-04-11 14:29:59.999 UTC"],
    ],
)
def test_a_time_is_read_in_utc(text):
    assert column("tee_time", text, None) == [datetime(2024, 4, 11, 14, 30, tzinfo=UTC), None]


@pytest.mark.parametrize(
    ("name", "cells", "values"),
    [
        ("h1", ["4.0", "5", "-", "N/A", None], [4, 5, None, None, None]),
        ("h1", ["4,0"], [4]),
        ("rank", ["1,234", "7"], [1234, 7]),
        ("rank", ["1.234", "1 000"], [1234, 1000]),
        ("sg_app", ["1,976", "\N{MINUS SIGN}0,5"], [1.976, -0.5]),
        ("sg_app", ["1.976"], [1.976]),
        ("decimal_odds", ["1.001", "7,5"], [1001, 7.5]),
        ("decimal_odds", ["1,001", "7.5"], [1001, 7.5]),
        ("driving_acc", ["86.7%", "0.5"], [0.867, 0.5]),
        ("position", ["T5", "1", "CUT"], [5, 1, None]),
        ("starting_strokes", ["E", "-10", "+1"], [0, -10, 1]),
        ("status", ["DQ", "Finished", "MC", None], ["wd", "finished", "cut", None]),
        ("major", ["Yes", "FALSE", "1", None], [True, False, True, None]),
        ("player_name", ["Na", "A\N{COMBINING RING ABOVE}berg,  L"], ["Na", "Åberg, L"]),
        (
            "player_id",
            ["007", "318.0", "318,00", "1.10", "1.000"],
            ["007", "318", "318", "1.10", "1.000"],
        ),
        ("position", ["=5", "5T", "T-5", "5=", "5.", "5.0", "5th", "Tied 5th"], [5] * 8),
        ("tour", ["PGA"], ["pga"]),
        *((name, [None], [None]) for name in ("tee_time", "status", "sg_app", "country", "major")),
    ],
)
def test_other_spellings(name, cells, values):
    assert column(name, *cells) == values


@pytest.mark.parametrize(
    ("name", "cells", "message"),
    [
        ("date", ["2024-01-04", "04/11/2024"], "row 3: date '04/11/2024' is ambiguous"),
        ("date", ["14-04-11"], "row 2: date '14-04-11' is ambiguous"),
        ("date", ["22/04/14", "22/04/21"], "row 2: date '22/04/14' is ambiguous"),
        ("date", ["04/11/22"], "row 2: date '04/11/22' is ambiguous"),
        ("tee_time", ["2024-04-11 09:00", "1899-12-31 14:30:00"], "row 3: .* time with no date"),
        ("tee_time", ["2024-04-11 00:00:00"], "row 2: tee_time is a date with no time"),
        ("position", ["5th hole"], "not a whole number"),
        ("date", ["13/04/2024", "04/13/2024"], "row 3: .* as the rest of the column"),
        ("date", ["2024-02-30"], "row 2: date is '2024-02-30', not a date"),
        ("date", ["45393"], "not a date"),
        ("tee_time", ["14:30"], "not a date and time"),
        ("tee_time", ["2024-04-11 25:00"], "not a date and time"),
        ("tee_time", ["2024-04-11 14:30 EST"], "not a date and time"),
        ("decimal_odds", ["12", "1.001"], "row 3: decimal_odds '1.001' is ambiguous"),
        ("decimal_odds", ["5/1"], "not a number"),
        ("rank", ["1", "1.000"], "ambiguous"),
        ("h7", ["4", "0", "31"], r"row 3: h7 is '0', not a whole number from 1 to 30 \(2 such"),
        ("h7", ["4.5"], "not a whole number"),
        ("sg_app", ["inf"], "not a number"),
        ("status", ["{gone}"], "status is '{gone}', not one of finished"),
        ("event_id", ["4.01E+08"], "rounded by a spreadsheet"),
        ("name", ["x" * 201], "over 200 characters"),
        ("name", ["a\0b"], "control character"),
    ],
)
def test_a_bad_cell_is_named(name, cells, message):
    with pytest.raises(InvalidError, match=f"f.csv, .*{message}"):
        column(name, *cells)
