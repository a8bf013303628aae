import numpy as np
import polars as pl
import pytest

import cutline
from tests.serving import Api, definition, score

MARKETS = "win", "top_5", "top_10", "top_20", "make_cut"
PAIR = ["p1", "p2"]


@pytest.fixture(scope="module", params=["stroke", "stableford"])
def both(request, server, friday):
    api, tournament = Api(server), friday[0] | {"scoring": request.param}
    api.put(**tournament)
    api.post(**friday[1])
    return cutline.forecast(tournament, friday[1]), api


@pytest.fixture(params=[{}, {"odds_format": "fractional"}, {"odds_format": "american"}])
def odds(request):
    return request.param


def flat(rows):
    """A reply's nested prices, under the names of the library's columns."""

    def cells(name, value):
        if not isinstance(value, dict):
            return {name: value}
        if "win" in value:
            return {f"{market}_{name}": value[market] for market in MARKETS}
        main = "probability", "expected"
        return {name if part in main else f"{name}_{part}": value[part] for part in value}

    return [{k: v for item in row.items() for k, v in cells(*item).items()} for row in rows]


def long(players, listed, key, rest):
    return [
        {"id": player["id"], "name": player["name"], key: None} | price
        for player in players
        for price in (*player[listed], player[rest])
    ]


def test_the_board_and_the_cut_line(both, odds):
    found, api = both
    served = api.snapshot(standard_error=True, **odds)
    assert found.to_frame(standard_error=True, **odds).to_dicts() == flat(served["players"])
    assert found.cut_line(**odds).to_dicts() == served["cut_line"] != []


def test_placings(both, odds):
    found, api = both
    assert found.top(3, **odds).to_dicts() == flat(api.read("markets/top/3", **odds)["players"])
    served = api.read("markets/round-leader/2", **odds)["players"]
    assert found.round_leader(np.int64(2), **odds).to_dicts() == flat(served)


def test_distributions(both, odds):
    found, api = both
    served = api.read("markets/finish", **odds)["players"]
    assert found.finish(**odds).to_dicts() == long(served, "positions", "position", "no_position")
    served = api.read("markets/score", player="p12", round=3, **odds)["players"]
    expected = long(served, "scores", "score", "unfinished")
    assert found.score("p12", round=3, **odds).to_dicts() == expected


def test_the_winning_score_and_a_matchup(both, odds):
    found, api = both
    ours, served = found.winning_score(**odds), api.read("markets/winning-score", **odds)
    assert (ours.scores.to_dicts(), ours.margins.to_dicts()) == (
        served["scores"],
        served["margins"],
    )
    assert ours.playoff == served["playoff"]
    ours = found.matchup(pl.Series(PAIR), round=2, **odds)
    served = api.read("markets/matchup", player=PAIR, round=2, **odds)
    assert ours.players.to_dicts() == flat(served["players"])
    assert (ours.tie, ours.void, ours.rule) == (served["tie"], served["void"], served["rule"])


def test_prize_money_and_a_pool(both, odds):
    found, api = both
    served = api.ask("markets/prize-money", {"payouts": [50, 30]})["players"]
    assert found.prize_money(np.array([50, 30])).to_dicts() == served
    entries = [{"id": "a", "players": PAIR}, {"id": "b", "players": ["p3", "p4"]}]
    api.client.put(f"{api.path}/pools/office", json={"entries": entries}).raise_for_status()
    served = api.read("pools/office", **odds)["entries"]
    picks = "players", "counts", "withdrawn", "winning_score"  # a frame of lists makes no CSV
    served = [{key: each[key] for key in each if key not in picks} for each in served]
    assert found.pool({"entries": pl.DataFrame(entries)}, **odds).to_dicts() == flat(served)


def test_a_pool_is_priced_again_when_it_or_its_quotes_change(friday):
    found = cutline.forecast(*friday)
    pool = {"entries": [{"id": "a", "players": ["p1", "p2"]}, {"id": "b", "players": ["p3", "p4"]}]}
    first = found.pool(pool)
    assert "win_odds" in found.pool(pool, odds_format="decimal").columns
    assert "win_quote" in found.with_margin(0.05).pool(pool).columns
    assert found.pool(pool).equals(first)
    pool["entries"][1]["players"][1] = "p9"
    assert found.pool(pool).equals(cutline.forecast(*friday).pool(pool))
    assert set(found.pool_golfers(pool)["id"]) == {"p1", "p2", "p3", "p9"}


def test_a_large_simulated_field_has_no_namesakes():
    tournament, _ = cutline.simulated_event(players=400, rounds_played=0)
    assert len({player["name"] for player in tournament["players"]}) == 400


def test_holes(both):
    found, api = both
    (served,) = api.read("holes", round=2)["rounds"]
    expected = [
        {"course": "simulated", "round": 2, "wave": "late", **hole["late"]}
        | {name: hole[name] for name in ("hole", "par", "yards", "expected", "estimate")}
        for hole in served["holes"]
    ]
    assert found.holes(2).filter(wave="late").to_dicts() == expected


def test_what_if(both, odds):
    (found, api), batch = both, {"scores": [score("p1", 3, 4, 1)]}
    before, served = found.to_frame(), api.ask("what-if", batch, dead_heat=True, **odds)
    assert found.what_if(batch, dead_heat=True, **odds).to_dicts() == flat(served["players"])
    assert found.to_frame().equals(before)


def test_reprs_are_short(both):
    found = both[0]
    for each in found, found.winning_score(), found.matchup(PAIR):
        assert "%" in repr(each)
        assert len(repr(each)) < 200


def test_a_void_matchup_has_null_prices():
    found = cutline.forecast(definition(), {"statuses": [{"player_id": "p1", "status": "dns"}]})
    matchup = found.matchup(PAIR)
    assert (repr(matchup), matchup.players["win"].to_list()) == ("<Matchup: void>", [None, None])
    assert matchup.players.schema == found.matchup(["p0", "p2"]).players.schema


@pytest.mark.parametrize(
    ("ask", "field"),
    [
        (lambda found: found.top(0), "places"),
        (lambda found: found.top(True), "places"),
        (lambda found: found.top(3, odds_format="Decimal"), "odds_format"),
        (lambda found: found.to_frame(dead_heat="no"), "dead_heat"),
        (lambda found: found.round_leader(5), "round"),
        (lambda found: found.score(round=0), "round"),
        (lambda found: found.holes(0), "round"),
        (lambda found: found.finish("nobody"), "players"),
        (lambda found: found.matchup(["p1"]), "players"),
        (lambda found: found.matchup(["p1", "p1"]), "players"),
        (lambda found: found.prize_money([-1]), "payouts[0]"),
        (lambda found: found.what_if({"scores": [score("x")]}), "scores[0].player_id"),
        (lambda f: f.pool({"entries": [{"id": "a", "players": ["x"]}]}), "entries[0].players[0]"),
    ],
)
def test_arguments_are_refused_by_name(ask, field):
    with pytest.raises(cutline.InvalidError) as raised:
        ask(cutline.forecast(definition()))
    assert str(raised.value).startswith(f"{field}: ")
