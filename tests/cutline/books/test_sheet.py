import io
from datetime import date

import pytest
import xlsxwriter

import cutline
from tests.serving import card

LONG = "market,player,odds\nwin,p0,4.5\nwin,p1,11.0\ntop_5,p0,1.25\n"


def prices(forecast, sheet, name="", **options):
    found = forecast.book(sheet, name, **options).book.prices
    return {(*each.selection[:3], *each.selection.players): each.decimal_odds for each in found}


def workbook(**tabs):
    with xlsxwriter.Workbook(file := io.BytesIO(), {"default_date_format": "d-mmm"}) as book:
        for name, rows in tabs.items():
            tab = book.add_worksheet(name)
            for number, row in enumerate(rows):
                tab.write_row(number, 0, row)
    return file.getvalue()


@pytest.mark.parametrize(
    "sheet",
    [
        "\ufeffNorth Bet;;\r\n\r\nGolfer;Market;Price\r\nHOJLUND, Anders;Outright;4,5\r\n"
        "weaver;To win;11\r\nA. Højlund;Top 5;1,25\r\n",
        "Player\tCountry\tWin\tTop 5\nAnders Hojlund\tDEN\t7/2\t1/4\nTom Weaver\tUSA\t10/1\t-\n",
        "Name,Winner,T5\nAnders Højlund,350,-400\nTom Waever,1000,\n",
        "book,market,first name,last name,odds\nNorth,win,Anders,Højlund,4.5\nSouth,win,,p1,9"
        "\nNorth,win,Tom,Weaver,11\nNorth,top 5,Anders,Højlund,1.25",
        workbook(
            Sheet1=[["Player", "Win", "Top 5"], ["p0", "7/2", "1/4"], ["p1", date(2027, 1, 10)]]
        ),
        workbook(
            Win=[["Player", "Odds"], ["p0", 4.5], ["p1", 11]],
            top5=[["Player", "South", "North"], ["p0", 1.3, 1.25]],
            Notes=[["Ask about limits"]],
        ),
    ],
    ids=["semicolons", "pasted", "american", "several books", "dates", "tabs"],
)
def test_a_sheet_as_people_save_it_gives_the_same_prices_as_a_clean_one(before, sheet):
    clean = {("win", "p0", None): 4.5, ("win", "p1", None): 11, ("top_5", "p0", "dead_heat"): 1.25}
    assert prices(before, sheet, "north") == prices(before, LONG) == clean


@pytest.mark.parametrize(
    "sheet",
    [
        "Player 1,Odds 1,Player 2,Odds 2,Tie\nWeaver,2.1,Højlund,1.9,15",
        "Player A,Odds,Player B,Odds,Draw\nWeaver,2.1,Højlund,1.9,15",
        "market,player,opponent,odds\nh2h,p1,p0,2.1\nh2h,p0,p1,1.9\nh2h,Tie,Weaver v Højlund,15",
        "market,group,player,odds\nmatchup,1,p1,2.1\nmatchup,1,p0,1.9\nmatchup,1,Draw,15",
    ],
)
def test_a_matchup_loses_on_a_tie_if_the_tie_is_offered(before, sheet):
    odds = {"p1": 2.1, "p0": 1.9, None: 15}
    assert prices(before, sheet) == {
        ("matchup", id_, "lose", "p0", "p1"): odds[id_] for id_ in odds
    }


def test_a_three_ball_takes_its_players_from_the_tee_sheet(before):
    assert prices(before, "Player,Round 1 3-ball,R1 2-ball\nParedes,2.5,\nMcAllister,,1.8") == {
        ("matchup", "p3", "dead_heat", "p3", "p4", "p5"): 2.5,
        ("matchup", "p6", "void", "p6", "p7"): 1.8,
    }
    with pytest.raises(ValueError, match="needs 3 players"):
        before.book("Player,3 ball\nMcAllister,1.8")


def test_every_problem_is_told_at_once_and_the_rest_can_be_loaded(before):
    sheet = (
        "market,player,odds\nwin,Park,9.0\ntop 5,Park,2.0\ntop swede,Tiger Woods,soon\n"
        "win,p0,4.5\nwin,Højlund,5.0\nwin,p1,6.0\n"
    )
    with pytest.raises(ValueError, match="Park") as refusal:
        before.book(sheet)
    places, causes = zip(*refusal.value.causes, strict=True)
    assert places == ("row 2", "row 4", "row 4", "row 4", "row 6")
    assert "nearest: Jae Park, Min Woo Park (2 prices)" in causes[0]
    assert all(word in " ".join(causes) for word in ["Tiger Woods", "top swede", "soon", "row 5"])
    assert prices(before, sheet, partial=True) == {("win", "p1", None): 6}


def test_a_historys_odds_are_one_events_and_from_before_play(field):
    sheet = "event_id,player_id,decimal_odds\n7,p0,101\n8,p0,3.0\n"
    later = cutline.forecast(field, {"scores": card("p0", 1, -3)})
    with pytest.raises(ValueError, match="rows for 7, 8"):
        later.book(sheet)
    row = later.value({"old": later.book(sheet, event="7")}).row(0, named=True)
    assert (row["market"], row["decimal_odds"], row["cautions"]) == ("win", 101, "stale")


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("\n", "empty"),
        ("player,odds\np0,450\np1,900\n", r"^row 2: [^;]*American.*format \(2 prices\)$"),
        ("p0,4.5\np1,11\n", "is a header"),
        ("market,player,odds\n", "No prices"),
        ("market,player,odds\nwin,p0,4,5\n", "row 2: More cells"),
        ("player,odds,price\np0,4.5,5\n", "Two columns"),
        ("market,player,odds,round\nwin,p0,4.5,1\n", "not for a round"),
        ("market,player,odds\nround 5 leader,p0,4.5\n", "from 1 to 4"),
        ("market,player,odds,handicap\ntop 5,p0,4.5,1.5\n", "Only a matchup"),
        ("market,player,odds\nmatchup,p0,1.9\n", "Name the opponents"),
    ],
)
def test_a_sheet_that_cannot_be_read_is_refused_with_its_cause(before, sheet, cause):
    with pytest.raises(ValueError, match=cause):
        before.book(sheet)


def test_a_historys_ids_find_players_whom_the_feed_numbers_otherwise(field):
    best, *rest = field["players"]
    forecast = cutline.forecast(field | {"players": [best | {"history_id": "9478"}, *rest]})
    assert prices(forecast, "player_id,decimal_odds\n9478.0,5\n") == {("win", "p0", None): 5}


def test_a_json_number_is_decimal_even_among_fractions(before):
    body = [
        {"market": "win", "player": f"p{n}", "odds": odds} for n, odds in enumerate([11, "9/1"])
    ]
    assert list(prices(before, {"prices": body}).values()) == [11, 10]


def test_a_misspelt_name_is_noted_but_a_short_or_turned_one_is_not(before):
    sheet = 'Player,Win,Top 5\nTom Waever,11,2\n"HOJLUND, Anders",4.5,1.25'
    assert before.book(sheet).notes == ["Read 'Tom Waever' as Tom Weaver."]
