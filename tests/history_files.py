"""Writes histories as folders, and compares them."""

from polars.testing import assert_frame_equal

from cutline.history.layout import in_order
from sim_core.history import SCHEMAS


def write_folder(history, folder, tables=SCHEMAS, **csv_options):
    folder.mkdir(exist_ok=True)
    for table in tables:
        getattr(history, table).write_csv(folder / f"{table}.csv", **csv_options)
    return folder


def assert_same_history(actual, expected, tolerance=0):
    """`actual` must also be in the standard order."""
    for table in SCHEMAS:
        assert_frame_equal(
            getattr(actual, table),
            in_order(table, getattr(expected, table)),
            rel_tol=0,
            abs_tol=tolerance,
        )
