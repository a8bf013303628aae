from dataclasses import replace

import pytest

from cutline.errors import InvalidError
from cutline.history.folder import read_folder
from sim_core.history import HOLE_COLUMNS, SCHEMAS
from tests.history_files import assert_same_history, write_folder

TOTALS = "event_id,player_id,round,total\n"
BY_HOLE = f"event_id,player_id,round,total,{','.join(HOLE_COLUMNS)}\n"
PARS = "event_id,hole,par\n" + "".join(f"e1,{hole},4\n" for hole in range(1, 19))


def test_events_and_totals_are_enough(read):
    history = read(cards=TOTALS + "e1,p1,1,70\ne1,p1,2,68\n")
    event = history.events.select("name", "tour", "course", "rounds", "cut_size", "major")
    assert event.rows() == [("e1", "unknown", "e1", 2, None, False)]
    assert history.entries.rows() == [("e1", "p1", "p1", None, 0, None, None)]
    cards = history.cards.select("course", "start_hole", "h1", "total")
    assert cards.rows() == [("e1", 1, None, 70), ("e1", 1, None, 68)]
    assert {table: getattr(history, table).schema for table in SCHEMAS} == SCHEMAS


def test_totals_come_from_the_holes(history, tmp_path):
    write_folder(replace(history, cards=history.cards.drop("total")), tmp_path)
    assert_same_history(read_folder(tmp_path), history)


def test_a_total_of_part_of_a_card_is_no_finished_round(read):
    cards = read(cards=BY_HOLE + "e1,p1,1,60" + ",4" * 15 + "\ne1,p2,1,72" + ",4" * 15).cards
    assert cards["total"].to_list() == [None, 72]


def test_the_host_and_the_names_come_from_the_cards(read):
    history = read(
        cards="event_id,player_id,player_name,round,course,total\n"
        "e1,p1,Ann,1,Old,70\ne1,p2,Bea,1,St. Anne's,70\n"
        "e1,p1,,2,St. Anne's,70\ne1,p2,,2,ST ANNES,70\n"
    )
    assert history.events["course"].to_list() == ["St. Anne's"]
    assert set(history.cards["course"]) == {"Old", "St. Anne's"}
    assert history.entries["player_name"].to_list() == ["Ann", "Bea"]


def test_holes_without_a_round_or_a_course_are_the_hosts_in_every_round(read):
    holes = read(events="event_id,start_date,course,rounds\ne1,2024-04-11,Old,3", holes=PARS).holes
    assert holes.group_by("course", "round").len().sort("round").rows() == [
        ("Old", round_, 18) for round_ in (1, 2, 3)
    ]


def test_a_player_without_a_price_has_no_odds(read):
    odds = read(odds="event_id,player_id,decimal_odds\ne1,p1,\ne1,p2,7.5\n").odds
    assert odds.rows() == [("e1", "p2", 7.5)]


@pytest.mark.parametrize(
    ("table", "text", "message"),
    [
        ("cards", TOTALS + "e2,p1,1,70", "row 2: event_id 'e2' is not in events.csv"),
        ("cards", TOTALS + "e1,,1,70", "row 2: player_id is blank"),
        ("cards", TOTALS + "e1,p1,1,70\ne1,p1,1,71", "row 3: .* round 1 is already in row 2"),
        ("cards", TOTALS + "e1,p1,1,36", "row 2: total is 36, too low"),
        ("cards", TOTALS + "e1,p1,1,284", "row 2: total is 284, too high"),
        ("cards", BY_HOLE + "e1,p1,1,52" + ",4" * 9, "row 2: total is 52, .* add up to 36"),
        ("cards", BY_HOLE + "e1,p1,1,71" + ",4" * 18, "row 2: total is 71, .* add up to 72"),
        ("cards", BY_HOLE + "e1,p1,1,65" + ",4" * 16, "row 2: total is 65, .* add up to 64"),
        ("cards", BY_HOLE + "e1,p1,1,,4,31", "row 2: h2 is '31'"),
        (
            "cards",
            "event_id,player_id,round,total,tee_time\ne1,p1,1,70,1970-01-01 14:30",
            "row 2: tee_time is on 1970-01-01, but event e1 starts on 2024-04-11",
        ),
        ("cards", "event_id,player_id,round\ne1,p1,1", "neither h1 to h18 nor total"),
        ("cards", "event_id,player_id,round,h1\ne1,p1,1,4", "lacks h2, h3"),
        ("events", "event_id,start_date,cut_size\ne1,2024-04-11,65", "row 2: a cut needs both"),
        ("events", "event_id,start_date\ne1,2024-04-11\ne1,2024-04-18", "already in row 2"),
        ("holes", PARS.replace("e1,18,4\n", ""), "row 2: e1 has 17 of its 18 holes"),
        ("odds", "event_id,player_id,decimal_odds\ne9,p1,3", "row 2: event_id 'e9' is not in"),
    ],
)
def test_a_bad_row_is_named(read, table, text, message):
    with pytest.raises(InvalidError, match=f"{table}.csv.*{message}"):
        read(**{table: text})


def test_a_card_needs_its_entry_where_the_field_is_listed(read):
    with pytest.raises(InvalidError, match=r"cards.csv, row 2: player_id 'p1' is not in entries"):
        read(entries="event_id,player_id\ne1,p01\n")


def test_a_card_cannot_follow_the_last_round(read):
    with pytest.raises(InvalidError, match=r"cards.csv, row 2: round is 4, but event e1 has 3"):
        read(events="event_id,start_date,rounds\ne1,2024-04-11,3", cards=TOTALS + "e1,p1,4,70")


def test_a_folder_needs_one_file_of_events_and_one_of_cards(history, tmp_path):
    with pytest.raises(InvalidError, match="cannot be read as a folder"):
        read_folder(tmp_path / "absent")
    with pytest.raises(InvalidError, match=r"has no cards.csv"):
        read_folder(write_folder(history, tmp_path, ["events"]))
    (tmp_path / "events.xlsx").touch()
    with pytest.raises(InvalidError, match=r"events.csv and events.xlsx; keep one"):
        read_folder(tmp_path)


@pytest.mark.parametrize(
    "name", ["entries (1).csv", "entries - Copy.csv", "Copy of Entries 2024.CSV", "entries.csv.csv"]
)
def test_a_copy_of_a_file_is_read_unless_it_has_a_rival(read, tmp_path, name):
    (tmp_path / name).write_text("event_id,player_id,player_name\ne1,p1,Ann\n")
    (tmp_path / "~$entries.xlsx").touch()
    assert read().entries["player_name"].to_list() == ["Ann"]
    with pytest.raises(InvalidError, match=r"entries\.csv.*keep one"):
        read(entries="event_id,player_id\ne1,p1\n")


def test_no_table_is_passed_over_in_silence(read, tmp_path):
    read(cards_old=TOTALS, prizes="place,money", odds="event_id,player_id,decimal_odds\ne1,P1,3")
    said = []
    read_folder(tmp_path, on_step=said.append)
    assert "Files not used: cards_old.csv, prizes.csv" in said
    assert "odds.csv, row 2: player_id 'P1' is not in the event's field" in said[-1]
    with pytest.raises(InvalidError, match=r"pga_entries.csv may hold the entries; name it"):
        read(pga_entries="event_id,player_id\ne1,p1\n")


def test_ids_that_were_saved_as_fractions_match(read):
    history = read(
        events="event_id,start_date\n7.0,2024-04-11",
        cards=TOTALS + "7,318,1,70",
        rankings="date,player_id,rank\n2024-04-07,318.0,1",
        odds="event_id,player_id,decimal_odds\n7.0,318.0,3",
    )
    assert history.odds.rows() == [("7", "318", 3)]
    assert history.rankings["player_id"].to_list() == ["318"]


def test_the_real_folder(pga_folder):
    history = read_folder(pga_folder)
    assert (history.events.height, history.cards.height) == (280, 108_786)
    assert history.cards.select(HOLE_COLUMNS).count().sum_horizontal().item() == 1_956_376
