"""Results as people keep them."""

from dataclasses import replace

import polars as pl
import pytest

from cutline.errors import InvalidError
from cutline.history.folder import read_folder
from sim_core.history import HOLE_COLUMNS
from tests.history_files import assert_same_history, write_folder

WIDE = "event_id,player_id,Pos,R1,R2,R3,Total\ne1,ann,1,66,71,69,206\n"
LONG = "event_id,player_id,round,total\ne1,ann,1,66\n"
SPELLINGS = {
    "wd": "WD,W/D,w.d.,DQ,DSQ,DNS,DNF,RTD,Retired,Withdrew,NR,Disqualified",
    "cut": "MC,CUT,M/C,Missed Cut",
    "mdf": "MDF",
}


def totals(history, player_id):
    return history.cards.filter(player_id=player_id)["total"].to_list()


def finish(history, player_id):
    return history.entries.filter(player_id=player_id).select("status", "position").row(0)


@pytest.mark.parametrize("heading", ["R{}", "Rd {}", "Round {}", "round_{}", "Rnd. {}"])
def test_a_column_for_each_round_reads_as_a_row_for_each(history, tmp_path, heading):
    cards = history.cards.drop_nulls("total").select("event_id", "player_id", "round", "total")
    write_folder(replace(history, cards=cards), tmp_path, ["events", "cards"])
    expected = read_folder(tmp_path)
    wide = cards.with_columns(pl.col("round").map_elements(heading.format, pl.String))
    wide = wide.pivot("round", values="total")
    wide = wide.with_columns(Total=pl.sum_horizontal(wide.columns[2:]))
    wide.write_csv(tmp_path / "cards.csv", null_value="--")
    assert_same_history(read_folder(tmp_path), expected)


@pytest.mark.parametrize("total", ["141", "-3", "E", "+110", "70", ""])
def test_the_events_total_is_no_round(read, total):
    history = read(cards=WIDE + f"e1,bea,T2,70 (-2),71,0,{total}")
    assert (totals(history, "bea"), finish(history, "bea")) == ([70, 71], (None, 2))


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("R1,R2", "79,{}"),
        ("R1,Total", "79,{}"),
        ("R1,Position", "79,{}"),
        ("R1,Status", "79,{}"),
        ("round,total,status", "1,79,{}"),
        ("round,total", "1,79\ne1,{0},2,{0}"),
    ],
)
def test_every_spelling_of_a_status_in_any_column(read, header, row):
    words = {word: status for status, text in SPELLINGS.items() for word in text.split(",")}
    rows = "".join(f"e1,{word},{row.format(word)}\n" for word in words)
    history = read(cards=f"event_id,player_id,{header}\n{rows}")
    assert dict(history.entries.select("player_id", "status").rows()) == words
    assert history.cards.select("round", "total").rows() == [(1, 79)] * len(words)


def test_entries_may_have_a_status_for_a_position_and_the_reverse(read):
    history = read(entries="event_id,player_id,status,position\ne1,p1,T5,\ne1,p2,CUT,W/D\n")
    assert (finish(history, "p1"), finish(history, "p2")) == ((None, 5), ("wd", None))


@pytest.mark.parametrize(
    ("cells", "counted"),
    [
        ("WD,75,41,,116", [75]),
        ("WD,75,58,,133", [75]),
        (",75,41,WD,", [75]),
        (",75,41 (WD),,", [75]),
        ("DQ,75,65,,140", [75, 65]),
        ("WD,79,,,79", [79]),
        ("WD,12,,,12", []),
        ("DNS,,,,", []),
    ],
)
def test_the_part_round_of_one_who_withdrew_is_no_round(read, cells, counted):
    history = read(cards=WIDE + f"e1,cy,{cells}")
    assert (totals(history, "cy"), finish(history, "cy")) == (counted, ("wd", None))


def test_a_part_round_is_judged_by_its_field_and_named(read, tmp_path):
    history = read(
        cards="event_id,player_id,round,total\ne1,ann,1,82\ne1,cy,1,68\ne1,di,1,80\n",
        entries="event_id,player_id,position\ne1,ann,1\ne1,cy,RTD\ne1,di,RTD\n",
    )
    assert history.cards["player_id"].to_list() == ["ann", "di"]
    said = []
    read_folder(tmp_path, on_step=said.append)
    assert "row 3: cy withdrew, and his 68 in round 1 is left out" in said[-1]


def test_a_full_field_shows_up_a_part_round_that_is_nearly_complete(read):
    field = "".join(f"e1,p{n},{67 + n},\n" for n in range(11))
    history = read(cards=f"event_id,player_id,R1,R2\n{field}e1,cy,68,WD\ne1,di,69,WD\n")
    assert (totals(history, "cy"), totals(history, "di")) == ([], [69])


def test_the_holes_of_one_who_withdrew_are_kept(read):
    header = f"event_id,player_id,round,total,{','.join(HOLE_COLUMNS)}\n"
    history = read(cards=header + "e1,cy,1,WD,4,5")
    assert history.cards.select("h2", "total").rows() == [(5, None)]
    assert finish(history, "cy") == ("wd", None)


def test_what_is_said_of_one_round_is_not_the_finish(read):
    header = "event_id,player_id,round,total,position,status\n"
    history = read(cards=header + "e1,p1,1,70,T9,in progress\ne1,p1,2,68,3,complete\n")
    assert finish(history, "p1") == (None, 3)


def test_a_sheet_with_a_few_statuses_clears_no_others(read):
    cards = "event_id,player_id,R1,R2\ne1,p1,70,71\ne1,p2,80,"
    known = read(cards=cards, entries="event_id,player_id,status\ne1,p1,finished\ne1,p2,\n")
    history = read(known, cards=cards + "WD", entries="event_id,player_id\ne1,p1\ne1,p2\n")
    assert history.entries["status"].to_list() == ["finished", "wd"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"cards": WIDE + "e1,cy,2,70,71,72,214"}, "row 3: total is 214, but .* add up to 213"),
        ({"cards": WIDE + "e1,cy,CUT,70,41,,111"}, "row 3: total is 41, too low"),
        ({"cards": WIDE + "e1,cy,WD,41,70,,111"}, "row 3: total is 41, too low"),
        ({"cards": WIDE + "e1,cy,2,70,-2,,"}, "row 3: R2 is '-2', not a whole number"),
        ({"cards": WIDE + "e1,cy,2,70,gone,,"}, "row 3: R2 is 'gone', not a whole number"),
        ({"cards": WIDE + "e1,ann,1,70,,,"}, "row 3: .* round 1 is already in row 2"),
        ({"cards": WIDE + "e2,cy,DNS,,,,"}, "row 3: event_id 'e2' is not in events.csv"),
        ({"cards": WIDE.replace("Pos", "Round")}, "row 1: the header has both round and a column"),
        ({"cards": WIDE + "e1,,DNS,,,,"}, "row 3: player_id is blank"),
        (
            {"cards": WIDE, "entries": "event_id,player_id,position\ne1,ann,2"},
            "row 2: player 'ann' is given both position 2 and position 1",
        ),
        (
            {"cards": LONG + "e1,ann,2,WD", "entries": "event_id,player_id,status\ne1,ann,F"},
            "row 2: player 'ann' is given both as finished and as wd",
        ),
    ],
)
def test_a_bad_sheet_is_explained(read, files, message):
    with pytest.raises(InvalidError, match=message):
        read(**files)
