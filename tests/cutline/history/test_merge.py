"""A second folder over what is already known."""

from dataclasses import replace
from datetime import date

import polars as pl
import pytest

from cutline.errors import InvalidError
from cutline.history.folder import read_folder
from sim_core.history import History
from tests.history_files import assert_same_history, write_folder


def _thin(history, folder):
    thin = replace(
        history,
        events=history.events.select("event_id", "start_date"),
        cards=history.cards.select("event_id", "player_id", "round", "total"),
    )
    return write_folder(thin, folder, ["events", "cards"])


def test_a_thinner_folder_erases_nothing(history, tmp_path):
    merged = read_folder(_thin(history, tmp_path), history)
    assert_same_history(merged, replace(history, rankings=History.empty().rankings))


def test_an_event_listed_without_cards_keeps_them(history, tmp_path):
    one = replace(history.event("e1"), events=history.events, rankings=history.rankings.head(2))
    merged = read_folder(write_folder(one, tmp_path), history)
    first_week = history.rankings.filter(date=history.rankings["date"][0])
    assert_same_history(merged, replace(history, rankings=first_week))


def test_a_corrected_total_drops_its_holes_and_the_events_finishes(history, tmp_path):
    first = pl.int_range(pl.len()) == 0
    cards = history.cards.with_columns(pl.when(first).then(99).otherwise("total").alias("total"))
    merged = read_folder(_thin(replace(history, cards=cards), tmp_path), history)
    assert merged.cards.filter(pl.col("h1").is_null(), event_id="e0")["total"].to_list() == [99]
    assert set(merged.entries.filter(pl.col("status").is_null())["event_id"]) == {"e0"}


def test_a_blank_cell_clears_and_a_missing_column_does_not(history, tmp_path):
    events = history.events.with_columns(cut_after=None, cut_size=None).drop("name")
    merged = read_folder(write_folder(replace(history, events=events), tmp_path), history)
    assert merged.events["cut_size"].is_null().all()
    assert merged.events["name"].equals(history.events["name"])


def test_a_player_whose_blank_card_is_gone_leaves_the_field(read):
    known = read(cards="event_id,player_id,round,total\ne1,p1,1,\n")
    merged = read(known, cards="event_id,player_id,round,total\ne1,p2,1,70\n")
    assert merged.entries["player_id"].to_list() == ["p2"]


def test_what_was_only_derived_is_derived_again(read):
    cards = "event_id,player_id,player_name,round,course,total\n"
    cards += "e1,p1,Ann,1,Old,70\ne1,p1,Ann,2,Old,70\n"
    merged = read(read(), cards=cards)
    assert merged.events.select("course", "rounds").rows() == [("Old", 2)]
    assert merged.entries["player_name"].to_list() == ["Ann"]


def test_a_renamed_host_takes_its_cards_and_holes_along(history, tmp_path):
    _thin(history, tmp_path)
    history.events.with_columns(course=pl.lit("New")).write_csv(tmp_path / "events.csv")
    merged = read_folder(tmp_path, history)
    assert set(merged.cards["course"]) == set(merged.holes["course"]) == {"New"}
    assert merged.holes.height == history.holes.height


def test_a_new_event_uses_known_names_and_spellings(read, history):
    merged = read(
        history,
        events="event_id,start_date,course\nnew,2024-04-11,HEATH\n",
        cards="event_id,player_id,round,total\nnew,p1,1,70\n",
    )
    assert merged.events.select("start_date", "course").rows() == [(date(2024, 4, 11), "Heath")]
    assert merged.entries["player_name"].to_list() == ["Player 1"]


def test_a_folder_that_contradicts_kept_rows_says_so(read, history):
    events = "event_id,start_date,rounds\ne0,2021-01-07,3\nnew,2024-04-11,1\n"
    with pytest.raises(InvalidError, match="as imported before: round is 4, but event e0 has 3"):
        read(history, events=events, cards="event_id,player_id,round,total\nnew,p1,1,70\n")
