import gzip
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime

import polars as pl
import pytest
from sqlalchemy import text

from app.history import store
from app.history.store import (
    StoredHistory,
    load_history,
    save_history,
)
from app.history.tables import history_version
from app.history.writing import delete_event
from sim_core.history import History
from tests.history_files import assert_same_history


@pytest.fixture
def connection(engine):
    with engine.begin() as connection:
        yield connection


def test_what_is_saved_loads_exactly(connection, history):
    assert_same_history(load_history(connection), History.empty())
    awkward = pl.Series(['Love, "D"\nIII', "", "Åberg"] * 100)[: history.entries.height]
    history = replace(history, entries=history.entries.with_columns(player_name=awkward))
    save_history(connection, history)
    assert_same_history(load_history(connection), history)


def test_the_version_rises_only_with_a_change(connection, history):
    assert {"e0", "e3", "2021-01-03"} < save_history(connection, history)
    assert save_history(connection, replace(history, cards=history.cards.reverse())) == set()
    assert not delete_event(connection, "absent")
    assert not delete_event(connection, "2021-01-03")  # a ranking's date is no event
    assert history_version(connection) == 1
    assert delete_event(connection, "e1")
    assert not delete_event(connection, "e1")
    assert history_version(connection) == 2
    assert load_history(connection).event("e1").events.is_empty()


def test_an_event_is_replaced_whole(connection, history):
    save_history(connection, history)
    event = history.event("e1")
    again = replace(event, cards=event.cards.filter(round=1), odds=event.odds.clear())
    assert save_history(connection, again) == {"e1"}
    cards = history.cards.filter((pl.col("event_id") != "e1") | (pl.col("round") == 1))
    odds = history.odds.filter(pl.col("event_id") != "e1")
    assert_same_history(load_history(connection), replace(history, cards=cards, odds=odds))


def test_a_copy_reads_only_what_changed(connection, history, monkeypatch):
    save_history(connection, history)
    copy = StoredHistory().refreshed(connection)
    assert copy.refreshed(connection) is copy

    delete_event(connection, "e1")
    copy = copy.refreshed(connection)
    assert_same_history(copy.history, history.only(pl.col("event_id") != "e1", pl.lit(True)))

    read, unpack = [], store.unpack
    monkeypatch.setattr(store, "unpack", lambda *args: read.append(unpack(*args)) or read[-1])
    save_history(connection, history)
    copy = copy.refreshed(connection)
    assert_same_history(copy.history, history)
    assert set(pl.concat(rows["event_id"] for rows in read)) == {"e1"}
    assert copy.version == history_version(connection) == 3


def test_writers_at_the_same_time_take_turns(engine, history):
    def save(event_id):
        with engine.begin() as connection:
            save_history(connection, history.event(event_id))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(save, ["e0", "e0", "e1", "e1", "e2", "e2", "e3", "e3"]))
    with engine.connect() as connection:
        assert history_version(connection) == 4
        assert load_history(connection).cards.height == history.cards.height


def test_the_released_format_stays_readable(connection):
    """Columns go by name, and one that a part lacks is null."""
    part = b"round,event_id,player_id,tee_time,h1\n1,e1,p1,2024-04-11T14:30:00.000000+0000,4\n"
    connection.execute(
        text(
            "INSERT INTO history_parts (key, table_name, version, digest, csv_gz) "
            "VALUES ('e1', 'cards', 1, '', :part)"
        ),
        {"part": gzip.compress(part)},
    )
    card = load_history(connection).cards.select("player_id", "tee_time", "h1", "h2").rows()
    assert card == [("p1", datetime(2024, 4, 11, 14, 30, tzinfo=UTC), 4, None)]
