from dataclasses import replace

import numpy as np

from app.reads.timeline.point import FIGURES, Point
from app.reads.timeline.store import as_rows, read_marks, read_points, save_points


def test_a_slot_keeps_its_latest_point_in_whatever_order_servers_save(engine):
    figures = np.random.default_rng(0).random((len(FIGURES), 2), np.float32)
    late = Point(5, 20, 500, "live", 1.5, 1e9, None, ["Åberg", "p2"], figures)
    with engine.begin() as connection:
        save_points(
            connection, as_rows("open", [replace(late, seq=10), replace(late, slot=4, seq=9)])
        )
        save_points(connection, as_rows("open", [late]))
        save_points(connection, as_rows("open", [replace(late, seq=15, figures=0 * figures)]))
        save_points(connection, as_rows("another", [replace(late, seq=30)]))
        assert [mark[:2] for mark in read_marks(connection, "open")] == [(9, 4), (20, 5)]
        kept = read_points(connection, "open")[-1]
    assert replace(kept, figures=None) == replace(late, figures=None)
    assert (kept.figures == figures).all()
