import polars as pl
import pytest

import cutline
from tests.serving import card, definition, whole_round


def price(market, player, odds, **terms):
    return {"market": market, "player": player, "odds": odds, **terms}


def valued(forecast, *prices, loaded_at=None):
    """In the order given."""
    book = (loaded_at or forecast).book({"prices": list(prices)})
    rows = forecast.value({"north": book}).to_dicts()
    odds = [each.decimal_odds for each in book.book.prices]
    assert len(set(odds)) == len(rows) == len(prices)
    return sorted(rows, key=lambda row: odds.index(row["decimal_odds"]))


def of(frame, column, player="p0"):
    return frame.filter(id=player)[column].item()


def test_each_market_is_priced_as_its_own_route_prices_it(before):
    board, shared = before.to_frame(), before.to_frame(dead_heat=True)
    match = before.matchup(["p0", "p1"], round=1, handicaps=[0, 1.5])
    ours = [
        (price("win", "p0", 9.0), of(board, "win")),
        (price("top 5", "p0", 8.0), of(shared, "top_5")),
        (price("top 5 incl. ties", "p0", 7.0), of(board, "top_5")),
        (price("top 3", "p0", 6.0), of(before.top(3), "dead_heat")),
        (price("top 3", "p0", 5.5, ties="in_full"), of(before.top(3), "ties_in_full")),
        (price("make cut", "p0", 5.0), of(board, "make_cut")),
        (price("miss cut", "p0", 4.0), 1 - of(board, "make_cut")),
        (price("frl", "p0", 3.0), of(before.round_leader(1), "dead_heat")),
        (price("3 ball", "p0", 2.5), of(before.groups(1), "dead_heat")),
        (price("r1 h2h", "p0", 2.2, opponents=["p1"], handicap=-1.5), of(match.players, "win")),
        (price("r1 h2h", "p1 (+1.5)", 2.1, opponents=["p0"]), of(match.players, "win", "p1")),
    ]
    rows = valued(before, *(each for each, _ in ours))
    assert [row["probability"] for row in rows] == pytest.approx([chance for _, chance in ours])
    assert [row["handicap"] for row in rows[-2:]] == [-1.5, 1.5]


def test_expected_profit_and_the_stake_follow_the_rule_for_ties(before):
    match = before.matchup(["p0", "p1"], round=1)
    win, tie = of(match.players, "win"), match.tie["probability"]
    lose = 1 - win - tie
    void, dead_heat, offered = valued(
        before,
        *(
            price("round 1 matchup", "p0", odds, opponents=["p1"], ties=ties)
            for odds, ties in [(3.0, "void"), (4.0, "dead heat"), (5.0, "lose")]
        ),
    )
    assert void["expected_value"] == pytest.approx(2 * win - lose, abs=1e-6)
    assert void["kelly"] == pytest.approx(0.25 * (2 * win - lose) / (2 * (win + lose)), abs=1e-6)
    assert dead_heat["expected_value"] == pytest.approx(3 * win + tie - lose, abs=1e-6)
    assert offered["expected_value"] == pytest.approx(4 * win - tie - lose, abs=1e-6)


def test_the_margin_is_taken_out_only_where_the_list_is_whole(before):
    wins, threes = before.to_frame()["id", "win"].rows(), before.top(3)["id", "dead_heat"].rows()
    whole = [price("win", id_, 1 / (1.2 * chance)) for id_, chance in wins]
    whole += [price("top 3", id_, 1 / (1.1 * chance)) for id_, chance in threes]
    whole += [price("make cut", "p0", 1.25), price("miss cut", "p0", 4.0)]
    frame = before.value({"whole": {"prices": whole}, "part": {"prices": whole[:3]}})
    sums = (
        frame.filter(book="whole")
        .group_by(pl.col("market").str.slice(-3))
        .agg(pl.sum("no_margin_probability"), pl.mean("book_margin"))
    )
    expected = [("cut", 1, 0.05), ("p_3", 3, 0.1), ("win", 1, 0.2)]
    assert sorted(sums.rows()) == [pytest.approx(each, abs=0.01) for each in expected]
    assert frame.filter(book="part")["book_margin", "no_margin_odds"].rows() == [(None, None)] * 3


def test_a_list_that_leaves_out_a_long_shot_still_shows_its_margin(before):
    *listed, (_, left_out) = before.to_frame().sort("win", descending=True)["id", "win"].rows()
    prices = [price("win", id_, 1 / (1.3 * chance)) for id_, chance in listed]
    frame = before.value({"north": {"prices": prices}})
    assert frame["book_margin"][0] == pytest.approx(0.3)
    assert frame["no_margin_probability"].sum() == pytest.approx(1 - left_out)


def test_only_an_edge_that_can_be_trusted_is_ranked_and_staked(before):
    fair = {id_: 1 / chance for id_, chance in before.to_frame()["id", "win"].rows()}
    edges = {"p0": 1.5, "p1": 2, "p2": 1.01, "p3": 0.5, "p7": 9}
    book = {"prices": [price("win", id_, fair[id_] * times) for id_, times in edges.items()]}
    frame = before.value({"north": book}, kelly=0.5)
    assert frame["player_id", "rank", "cautions"].rows() == [
        *[("p1", 1, ""), ("p0", 2, ""), ("p3", None, "")],
        *[("p7", None, "thinly_rated"), ("p2", None, "within_error")],
    ]
    assert frame["expected_value"].to_list() == pytest.approx([1, 0.5, -0.5, 8, 0.01])
    assert frame["kelly"][0] == pytest.approx(0.5 / (2 * fair["p1"] - 1))
    assert frame["kelly"][2:].to_list() == [0, 0, 0]


def test_a_price_is_stale_once_play_has_moved_ours_but_not_when_a_rating_has(field, before):
    prices = price("win", "p0", 20.0), price("r1 2 ball", "p6", 3.0)
    played = cutline.forecast(field, {"scores": card("p0", 1, -3)})
    cautions = [row["cautions"] for row in valued(played, *prices, loaded_at=before)]
    assert cautions == ["stale", "thinly_rated"]
    assert valued(played, prices[0])[0]["rank"] == 1

    best, *rest = field["players"]
    rerated = cutline.forecast(field | {"players": [best | {"skill": {"mean": 3}}, *rest]})
    assert valued(rerated, prices[0], loaded_at=before)[0]["rank"] == 1


def test_nothing_is_ranked_in_a_market_that_is_suspended_settled_or_void(field, before):
    tied = [*card("p0", 1, -1), *card("p1", 1, -1), *whole_round(8)[2 * 18 : 6 * 18]]
    out = [{"player_id": "p6", "status": "dns"}, {"player_id": "p7", "status": "dns"}]
    batch = {"scores": tied, "statuses": out, "event": {"status": "suspended"}}
    prices = [price("win", "p0", 9.0), price("frl", "p0", 8.0), price("win", "p6", 7.0)]
    prices += [price("r1 h2h", "p0", 6.0, opponents=["p1"]), price("r1 3 ball", "p2", 5.0)]
    rows = valued(cutline.forecast(field, batch), *prices)
    assert [row["market_status"] for row in rows] == ["suspended", *["settled"] * 4]
    assert [row["cautions"] for row in rows] == ["suspended", *["settled"] * 4]
    assert [row["expected_value"] for row in rows[1:]] == [3, 0, 0, -1]
    assert {(row["rank"], row["kelly"]) for row in rows} == {(None, 0)}

    without = field | {"players": field["players"][1:], "tee_times": [], "cut": None}
    prices = price("win", "p0", 9.0), price("make cut", "p1", 2.0)
    rows = valued(cutline.forecast(without), *prices, loaded_at=before)
    assert [(row["name"], row["void"]) for row in rows] == [
        ("Anders Højlund", 1),
        ("Tom Weaver", 1),
    ]


@pytest.mark.parametrize("market", ["win", "top 3"])
def test_an_old_sheet_that_is_loaded_during_play_is_stale(market):
    players = [{"id": f"p{n}", "name": f"Player {n}", "skill": {"mean": n / 6}} for n in range(12)]
    event = definition(sims=4000) | {"players": players}
    first = [each for n in range(12) for each in card(f"p{n}", 1, n * 5 % 7)]
    second = [each for n in range(12) for each in card(f"p{n}", 2, n * 3 % 5)]
    wednesday, thursday, friday = (
        cutline.forecast(event, {"scores": scores}) for scores in ([], first, first + second)
    )

    def loaded(given, **options):
        chances = given.top(1 if market == "win" else 3)["id", "dead_heat"].rows()
        book = friday.book(
            {"prices": [price(market, id_, 1.5 / p) for id_, p in chances]}, **options
        )
        return " ".join(book.notes), friday.value({"north": book})["rank"].count()

    for number, given in enumerate((wednesday, thursday), 1):
        note, ranked = loaded(given)
        assert (f"before round {number}" in note, ranked) == (True, 0)
    for note, ranked in loaded(friday), loaded(wednesday, dated=True):
        assert (note, ranked > 0) == ("", True)


@pytest.mark.parametrize("listed", [1, 12])
def test_an_undated_sheet_has_no_edge_from_the_last_few_holes(listed):
    players = [{"id": f"p{n}", "name": f"Player {n}", "skill": {"mean": n / 6}} for n in range(12)]
    event = definition(sims=4000) | {"players": players}
    scores = [each for n in range(12) for each in card(f"p{n}", 1, 0)]
    scores = [each | {"at": 1.7e9 + 900 * each["hole"]} for each in scores if each["hole"] < 17]
    earlier = cutline.forecast(event, {"scores": scores})
    birdie = card("p11", 1, 0)[16]
    birdie |= {"strokes": birdie["strokes"] - 1, "at": 1.7e9 + 900 * 17}
    now = cutline.forecast(event, {"scores": [*scores, birdie]})

    # The book has a margin on the favourite, and its own opinion of the rest.
    chances = [of(earlier.to_frame(), "win", f"p{n}") for n in range(12)]
    opinions = [1.5, 0.3, 1.4, 0.9, 1.6, 1.1, 1.3, 1.8, 1.2, 1.5, 1.1, 1.02]
    prices = [price("win", f"p{n}", 1 / (opinions[n] * chances[n])) for n in range(12)]

    def loaded(**options):
        book = now.book({"prices": prices[-listed:]}, **options)
        frame = now.value({"north": book})
        return book.notes, dict(frame["player_id", "cautions"].rows())

    notes, cautions = loaded()
    assert [id_ for id_, each in cautions.items() if "stale" in each] == ["p11"]
    assert "1 price as stale" in notes[0]
    notes, cautions = loaded(dated=True)
    assert (notes, cautions["p11"]) == ([], "")


def test_a_list_stands_without_a_non_starter_whose_own_bet_is_void(field):
    played = cutline.forecast(field, {"statuses": [{"player_id": "p4", "status": "dns"}]})
    ids = [f"p{n}" for n in range(5)]
    best, absent = valued(
        played,
        price("matchup", "p0", 3.0, opponents=ids[1:]),
        price("matchup", "p4", 9.0, opponents=ids[:4]),
    )
    assert best["probability"] == of(played.matchup(ids).players, "dead_heat")
    assert (absent["void"], absent["expected_value"]) == (1, 0)
