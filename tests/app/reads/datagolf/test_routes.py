import logging
import re
import threading

import pytest

from app.forecasts import forecaster
from app.reads.datagolf import routes
from sim_core.simulate import kernel
from tests.app.reads.datagolf.reading import by_name, pick, table
from tests.services import wait_until
from tests.serving import Api, by_id, card, definition, score

MARKETS = ("win", "top_5", "top_10", "top_20", "make_cut")
OF_AN_EVENT = [
    "/preds/in-play",
    "/preds/pre-tournament",
    "/preds/live-hole-stats",
    "/preds/player-decompositions",
    "/field-updates",
    "/preds/live-tournament-stats",
]


def test_in_play_has_the_leaderboard_in_data_golfs_terms(get, saturday):
    reply = get("/preds/in-play", saturday, **{"?": "", "stats": "all", "odds_format": ""}).json()
    assert pick(reply["info"], "event_name current_round dead_heat_rules") == ("Test Open", 3, "no")
    assert re.fullmatch(r"\d{4}-\d\d-\d\d 1?\d:\d\d [AP]M", reply["info"]["last_update"])
    rows, fields = by_name(reply["data"]), "current_pos current_score round thru today end_hole"
    assert {id_: pick(row, f"{fields} R1 R2 R3") for id_, row in rows.items()} == {
        "p0": ("1", -3, 3, 1, -1, 9, 70, 72, None),
        "p1": ("T2", -1, 3, 0, 0, 18, 71, 72, None),
        "p2": ("T2", -1, 3, 0, 0, 18, 71, 72, None),
        "p3": ("CUT", 3, 2, 18, 0, 18, 75, 72, None),
        "p4": ("WD", 0, 1, 1, 0, 18, None, None, None),
        "p5": ("WD", 0, 1, 0, 0, 18, None, None, None),
    }
    decimal = get("/preds/in-play", saturday, odds_format="decimal").json()["data"][0]
    assert decimal["win"] == pytest.approx(1 / rows["p0"]["win"], 1e-3)


def test_stableford_is_in_points(client, get):
    api = Api(client)
    api.put(**definition(scoring="stableford"))
    api.post(scores=card("p2", 1, -2))
    assert pick(get("/preds/in-play", api).json()["data"][0], "current_score today R1") == (
        5,
        5,
        70,
    )


@pytest.mark.parametrize(
    ("path", "part", "default"),
    [("/preds/in-play", "data", False), ("/preds/pre-tournament", "baseline_history_fit", True)],
)
def test_chances_are_the_snapshots_with_each_routes_own_dead_heat(get, rated, path, part, default):
    for query, dead_heat in ("", default), ("yes", True), ("no", False), ("true", True):
        rows = by_name(get(path, rated, dead_heat=query).json()[part])
        for id_, player in by_id(rated.snapshot(dead_heat=dead_heat)).items():
            assert [rows[id_][each] for each in MARKETS] == [player[each] for each in MARKETS]


def test_in_play_never_simulates_and_is_built_once_a_write(get, saturday, monkeypatch):
    saturday.snapshot()
    built, build = [], routes.in_play
    monkeypatch.setattr(routes, "in_play", lambda *given: built.append(1) or build(*given))
    with monkeypatch.context() as broken:
        broken.setattr(kernel, "play_blocks", None)
        first = get("/preds/in-play", saturday).raise_for_status()
        assert get("/preds/in-play", saturday, cache_buster=1).content == first.content
    headers = {"If-None-Match": first.headers["ETag"]}
    again = saturday.client.get(f"/preds/in-play?event={saturday.id}", headers=headers)
    assert (again.status_code, len(built)) == (304, 1)
    saturday.post(scores=[score("p1", 3)])
    assert get("/preds/in-play", saturday).content != first.content


def test_in_play_keeps_cards_and_prices_of_one_write_while_the_next_is_simulated(
    get, api, monkeypatch
):
    before, release, real = get("/preds/in-play", api), threading.Event(), forecaster.forecast_of
    monkeypatch.setattr(forecaster, "forecast_of", lambda *given: release.wait(20) and real(*given))
    api.post(scores=card("p0", 1))
    try:
        assert get("/preds/in-play", event=api.id).content == before.content
    finally:
        release.set()


def test_pre_tournament_stays_as_it_was_before_play(get, rated):
    rated.put(name="Renamed")
    before = get("/preds/pre-tournament", rated).json()
    assert (before["event_name"], before["dead_heats"]) == ("Renamed", "yes")
    assert before["models_available"] == ["baseline", "baseline_history_fit"]
    assert before["baseline"] != before["baseline_history_fit"]
    rated.post(scores=[score(rated.snapshot()["players"][-1]["id"], strokes=1)])
    assert get("/preds/pre-tournament", rated).json() == before


def test_added_positions_leave_the_other_markets_alone(get, rated):
    plain = get("/preds/pre-tournament", rated).json()["baseline"]
    rows = get("/preds/pre-tournament", rated, add_position="1, 3,5,12").json()["baseline"]
    assert [{name: row[name] for name in plain[0]} for row in rows] == plain
    for places in 1, 3, 12:
        assert sum(row[f"top_{places}"] for row in rows) == pytest.approx(places, abs=0.01)


def test_hole_stats_count_strokes_in_the_rounds_begun(get, saturday):
    (course,) = get("/preds/live-hole-stats", saturday).json()["courses"]
    assert [each["round_num"] for each in course["rounds"]] == [1, 2, 3]
    first = course["rounds"][0]["holes"][0]
    assert (course["course_code"], *pick(first, "hole par yardage")) == ("north", 1, 4, 0)
    assert first["total"] == {"avg_score": 3.8, "players_thru": 5, "eagles_or_better": 1} | {
        "birdies": 2,
        "pars": 1,
        "bogeys": 0,
        "doubles_or_worse": 1,
    }
    assert course["rounds"][2]["holes"][0]["afternoon_wave"]["avg_score"] is None
    rows = table(get("/preds/live-hole-stats", saturday, file_format="csv"))
    assert (len(rows), rows[0]["total_avg_score"]) == (54, "3.8")


def test_field_updates_have_tee_times_in_both_layouts(get, saturday):
    reply = get("/field-updates", saturday).json()
    assert pick(reply, "current_round tz_offset date_end") == (3, 0, "2021-04-04")
    rows = by_name(reply["field"])
    assert list(rows) == ["p0", "p1", "p2", "p3", "p4"]
    assert pick(rows["p0"], "r1_teetime r3_teetime start_hole") == (None, "2021-04-03 14:25", 10)
    assert pick(*rows["p0"]["teetimes"], "round_num teetime") == (3, "2021-04-03 14:25")


def test_waves_agree_between_the_field_and_the_holes(client, get):
    api, hours = Api(client), (12, 12, 12, 17, 17)
    tees = [
        {"player_id": f"p{n}", "round": 1, "time": f"2021-04-01T{hour}:0{n}:00Z"}
        for n, hour in enumerate(hours)
    ]
    api.put(**definition(5, tee_times=tees))
    api.post(scores=[score(f"p{n}") for n in range(5)])
    field = get("/field-updates", api).json()["field"]
    assert [row["early_late"] for row in field] == [1, 1, 1, 0, 0]
    hole = get("/preds/live-hole-stats", api).json()["courses"][0]["rounds"][0]["holes"][0]
    assert [hole[wave]["players_thru"] for wave in ("morning_wave", "afternoon_wave")] == [3, 2]


def test_decompositions_add_up_to_the_logged_skill(get, rated):
    rows = by_name(get("/preds/player-decompositions", rated).json()["players"])
    for player in rated.read("decompositions")["players"]:
        row, skill = rows[player["id"]], player["skill"]
        parts = pick(row, "baseline_pred total_fit_adjustment total_course_history_adjustment")
        assert sum(parts) == pytest.approx(skill["mean"])
        assert pick(row, "final_pred std_deviation age") == (skill["mean"], skill["sd"], 0)
        assert row["course_history_adjustment"] == player["parts"]["course_history"]
    assert any(row["total_fit_adjustment"] for row in rows.values())


def test_skill_ratings_as_values_and_as_ranks(client, get):
    values = by_name(get("/preds/skill-ratings").json()["players"])
    for player in client.get("/v1/ratings").json()["players"]:
        expected = [player["skill"]["mean"], *player["skill"]["categories"]]
        expected += [player["driving_dist"], player["driving_acc"]]
        names = "sg_total sg_ott sg_app sg_arg sg_putt driving_dist driving_acc"
        assert pick(values[player["id"]], names) == pytest.approx(expected, abs=5e-4)
    ranks = by_name(get("/preds/skill-ratings", display="rank").json()["players"])
    assert [row["sg_total"] for row in ranks.values()] == list(range(1, len(values) + 1))
    longest = max(values, key=lambda id_: values[id_]["driving_dist"])
    assert (ranks[longest]["driving_dist"], ranks["p1"]["dg_id"]) == (1, 101)
    assert len(table(get("/preds/skill-ratings", file_format="csv"))) == len(values)


@pytest.mark.parametrize("path", OF_AN_EVENT)
def test_users_text_stays_text_in_a_spreadsheet(client, get, path):
    api, names = Api(client), ["Ann =1+1", '@SUM(1,"2")', "\uff1d2+2", "-2+3"]
    players = [{"id": f"p{n}", "name": name, "country": " +A1"} for n, name in enumerate(names)]
    fields = {"name": "=A1", "courses": [{"id": "@x", "holes": [{"par": 4}] * 18}]}
    api.put(**definition() | fields | {"players": players})
    rows = table(get(path, api, file_format="csv"))
    assert rows[0]["event_name"] == "'=A1"
    for cell in (cell for row in rows for cell in row.values()):
        assert not re.match(r"\s*[=@+-]", cell) or float(cell) < 0


def test_negative_numbers_stay_numbers_and_null_is_blank(get, saturday):
    rows = table(get("/preds/in-play", saturday, file_format="CSV", odds_format="american"))
    assert pick(rows[0], "player_name current_score today R4") == ("0, Player", "-3", "-1", "")
    assert all(re.fullmatch(r"[+-]\d+", row["win"]) for row in rows[:3])


@pytest.mark.parametrize(
    "query",
    [
        {"odds_format": "hex"},
        {"dead_heat": "maybe"},
        {"file_format": "xml"},
        {"add_position": "0"},
        {"add_position": "3,x"},
        {"add_position": ",".join(map(str, range(1, 52)))},
        {"tour": "none such"},
        {"event": "a/b"},
    ],
)
def test_a_bad_option_gets_400_and_is_named(get, query):
    refusal = get("/preds/pre-tournament", **query)
    assert (refusal.status_code, refusal.json()["field"]) == (400, *query)


@pytest.mark.parametrize("path", OF_AN_EVENT)
def test_an_unknown_event_and_a_key_for_other_events_are_refused(client, get, api, path):
    assert get(path, event="nowhere").status_code == 404
    limited = client.post("/v1/keys", json={"name": "one", "tournaments": ["other"]}).json()["key"]
    assert get(path, api, key=limited).status_code == get(path, api, key="").status_code == 403


def test_a_key_in_the_query_reaches_no_log(client, get, api, caplog, monkeypatch):
    """The records are read before the formatter that would hide a key."""
    good, foreign = client.post("/v1/keys", json={"name": "sheet"}).json()["key"], "f0re1gn-k3y"
    for logger in None, "uvicorn.error", "uvicorn.access", "app":
        caplog.set_level(logging.DEBUG, logger)
    for path in *OF_AN_EVENT, "/preds/skill-ratings":
        assert get(path, api, key=good).status_code == 200
        assert get(path, api, key=good, file_format="xml").status_code == 400
        assert get(path, api, key=foreign).status_code == 403

    def fail(request, _options):
        raise RuntimeError(f"Failed at {request.url}")

    monkeypatch.setattr(routes, "chosen", fail)
    assert get("/preds/in-play", key=good, tour="kft").status_code == 500

    def logged():
        servers = [each for each in caplog.records if each.thread != threading.get_ident()]
        return "\n".join(map(logging.Formatter().format, servers))

    wait_until(lambda: "/preds/in-play?tour=kft" in logged(), 5)
    assert good not in logged()
    assert foreign not in logged()
