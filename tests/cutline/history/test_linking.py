from dataclasses import replace
from itertools import permutations
from pathlib import Path

import polars as pl
import pytest

import cutline
from cutline.history.several import linked_history, read_folders
from tests.history_files import write_folder
from tests.made_up_history import COURSES, made_up_history
from tests.real_data import real_data
from tests.sources import NAMES, event, numbered, ranking

ESPN = event("1", numbered("", ["Matt Moorland/England", "Ivo Fen"]))


def links(*histories, **options):
    table = cutline.link(*histories, **options).links()
    return {(id_, other): basis for id_, _, other, _, basis in table.rows()}


def forecast(history, names, **fields):
    holes = [{"par": par} for par in COURSES["Heath"]]
    players = [{"id": id_, "name": name} for id_, name in names.items()]
    body = {"name": "Open", "courses": [{"holes": holes}], "players": players, "sims": 200}
    return cutline.forecast(body | {"start_date": "2024-02-01"} | fields, history=history)


def found(*args, **fields):
    return dict(forecast(*args, **fields).matched().select("id", "history_id").rows())


def test_sources_in_any_order_give_one_player_all_his_rounds():
    owgr = event("owgr-1", {"owgr-7": "Matthew Moorland"}, week=1)
    club = event("club-1", {"club-7": "MOORLAND, Matt/ENG"}, week=2)
    first, *others = (cutline.link(*each) for each in permutations([ESPN, owgr, club]))
    assert all(each.history.cards.equals(first.history.cards) for each in others)
    (row,) = cutline.rate(first, "2024-02-01").filter(id="1").to_dicts()
    assert (row["other_ids"], first.history.cards.filter(player_id="1").height) == (
        ["club-7", "owgr-7"],
        12,
    )


def test_two_ids_of_one_source_are_two_people():
    slugs = {"moor": "Ivo Moor", "fen": "Ann Fen", "dale": "Bo Dale"}
    for ids in ("8", "9"), ("owgr-8", "owgr-9"), ("moor", "moor-2"):
        more = {k: v for k, v in slugs.items() if "moor" in ids and k != "moor"}
        fields = [event(id_, {id_: "Ivo Moor"} | more, week) for week, id_ in enumerate(ids)]
        assert links(*fields) == {}


def test_the_same_players_under_other_numbers_are_another_source():
    own = event("2", numbered("", NAMES[:5], 501), week=1)
    assert links(event("1", numbered("", NAMES)), own) == {(f"50{n}", n): "name" for n in "12345"}


def test_nobody_plays_two_events_at_once_or_on_both_sides():
    names = {"owgr-7": "Ivo Fen", "owgr-8": "Ann Dale"}
    assert links(ESPN, event("owgr-1", names, seed=1)) == {}
    assert links(ESPN, event("owgr-1", names, week=1)) == {("owgr-7", "2"): "name"}
    women = event("2", {"5": "Ivo Fen"}, week=1, tour="lpga")
    assert links(women, ranking(names)) == {("owgr-7", "5"): "unsure"}
    assert found(ESPN, {"a": "Ivo Fen", "b": "Bo Dale"}, tour="LPGA") == {}


@pytest.mark.parametrize(("worse_by", "linked"), [(10, {("club-7", "2"): "name"}), (14, {})])
def test_a_club_golfer_is_not_the_professional_whose_name_he_has(worse_by, linked):
    club = event("club-1", {"club-7": "Ivo Fen"}, week=1)
    totals = ESPN.cards.filter(player_id="2")["total"] + worse_by
    club = replace(club, cards=club.cards.with_columns(totals))
    assert links(ESPN, club) == linked


def test_copies_of_an_event_link_other_names_and_part_namesakes_by_their_cards():
    espn = event("1", numbered("", [*NAMES, "Tom Kim", "Ivo Moor", "Ivo Moor"]), rounds=2)
    names = numbered("owgr-", [*NAMES, "Joohyung Kim", "Ivo Moor", "Ivo Moor"])
    namesake = event("owgr-2", {"owgr-99": "Tom Kim"}, week=1)
    every = {(f"owgr-{n}", str(n)): "cards" for n in range(1, 10)}
    assert links(espn, event("owgr-1", names, rounds=2), namesake) == every


def test_a_copy_with_other_scores_is_no_second_place_to_be():
    points = event("owgr-1", numbered("owgr-", NAMES), seed=1)
    assert set(links(event("1", numbered("", NAMES)), points).values()) == {"name"}


def test_an_alias_makes_moves_or_forbids_a_link():
    owgr = event("owgr-1", {"owgr-7": "Matt Moorland", "owgr-8": "Buzz Moorland"}, week=1)
    assert links(ESPN, owgr, aliases={"owgr-8": "1"}) == {("owgr-8", "1"): "alias"}
    assert (
        links(ESPN, owgr, aliases={"owgr-7": None}) == links(ESPN, owgr, aliases={"1": None}) == {}
    )
    assert links(ESPN, owgr, aliases={"owgr-7": "2", "2": "owgr-7"}) == {("2", "owgr-7"): "alias"}
    with pytest.raises(cutline.InvalidError, match="1 and 2 played in one event"):
        cutline.link(ESPN, aliases={"1": "2"})


def test_a_field_with_its_own_ids_is_rated_by_name_and_offered_the_nearest():
    result = forecast(ESPN, {"2": "Matthew Moorland", "x": "Ivo Fenn", "y": "Ann Dale"})
    assert result.matched().rows() == [("2", "Matthew Moorland", "Matt Moorland", "1")]
    assert result.skills().filter(source="rating")["id"].to_list() == ["2"]
    (row,) = result.unmatched().to_dicts()
    assert row["nearest"] == [{"history_id": "2", "name": "Ivo Fen"}]
    assert row["remedy"] == 'If he is Ivo Fen, give him "history_id": "2"'


def test_where_a_field_has_the_historys_ids_a_new_id_is_a_new_player():
    history = event("1", numbered("", NAMES))
    field = numbered("", NAMES[:4])
    assert found(history, field | {"77": NAMES[5]}) == {}
    assert found(history, field | {"fintan": NAMES[5]}) == {"fintan": "6"}
    both = cutline.link(history, ranking({"owgr-9": "Ivo Moor"}))
    assert found(both, field | {"77": "Ivo Moor"}) == {"77": "owgr-9"}


def test_a_ranking_alone_rates_a_field():
    skills = forecast(ranking(numbered("owgr-", NAMES)), numbered("", NAMES[::-1])).skills()
    assert set(skills["source"]) == {"rating"}
    assert skills.sort("mean")["name"].to_list() == NAMES[::-1]


def test_a_course_keeps_its_record_across_spellings_in_the_history_too():
    history = made_up_history(events=4, players=8)
    spelt = (
        pl.when(event_id="e3").then(pl.lit("The Heath G.C.")).otherwise("course").alias("course")
    )
    tables = {t: getattr(history, t).with_columns(spelt) for t in ("events", "holes", "cards")}
    respelt = cutline.link(replace(history, **tables))
    assert respelt.history.cards.equals(history.cards)
    courses = [{"name": "Heath Golf Club", "holes": [{"par": par} for par in COURSES["Heath"]]}]
    inputs = forecast(respelt, {"a": "A", "b": "B"}, courses=courses)._pricer.inputs
    assert (inputs.priors.known_as, [*inputs.priors.courses]) == ({"host": "Heath"}, ["host"])


def test_a_folder_whose_ids_are_taken_comes_in_as_a_source(tmp_path):
    club = event("1", numbered("", ["Ivo Fen", "Ann Dale"]), week=1)
    espn, own = write_folder(ESPN, tmp_path / "espn"), write_folder(club, tmp_path / "own")
    with pytest.raises(cutline.ConflictError, match="same ids"):
        cutline.link(espn, own)
    history = linked_history(read_folders([espn, Path(f"club={own}")], print))
    assert history.entries.filter(event_id="club-1")["player_id"].to_list() == ["2", "club-2"]


def test_the_real_folders_share_some_700_players():
    table = cutline.link(real_data("pga"), real_data("other-tours")).links()
    sure = dict(table.filter(basis="name").select("name", "same_as_name").rows())
    assert 680 < len(sure) < 720
    assert sure["Matthew Fitzpatrick"] == "Matt Fitzpatrick"
    assert "S.H. Kim" not in sure.values()
