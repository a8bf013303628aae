"""Real bodies, against what each says of itself and against the history of real events."""

import numpy as np
import polars as pl
import pytest

from app.ingest.feeds.formats import format_of
from cutline.errors import InvalidError
from tests.feeding import Log, capture
from tests.real_data import REAL_DATA

REFUSED = {
    "espn-scoreboard/2022-zozo_r4-mid_no-cut": "Not a layout that Cutline can read",
    "espn-scoreboard/2023-zurich_final_teams": "is a team event",
}
TWO_EVENTS = "espn-leaderboard/2022-open-and-barracuda_two-events"
HOLES = [f"h{hole}" for hole in range(1, 19)]


def names(folder):
    found = {f"{folder}/{path.name[:-8]}" for path in REAL_DATA.glob(f"feeds/{folder}/*.json.gz")}
    return sorted(found - REFUSED.keys()) or [folder]


def number(text):
    return 0 if text in ("E", "-", "") else int(text)


def fed(*bodies, **options):
    log = Log()
    for body in bodies:
        log.feed(body, **options)
    return log


@pytest.mark.parametrize("name", REFUSED)
def test_what_cannot_be_read_is_refused_with_its_reason(name):
    with pytest.raises(InvalidError, match=REFUSED[name]):
        fed(capture(name))


def test_stableford_totals_alone_are_refused():
    with pytest.raises(InvalidError, match="cannot be forecast from totals"):
        fed(capture(TWO_EVENTS), event="401353216")


@pytest.mark.parametrize("name", names("espn-leaderboard"))
def test_a_leaderboard_alone_gives_its_own_scores_statuses_and_positions(name):
    body = capture(name)
    event = body["events"][0]
    log = fed(body, event=event["id"])
    to_par, status, position = map(log.column, ("to_par", "player_status", "position"))
    for player in event["competitions"][0]["competitors"]:
        id_, label = player["id"], player["status"]["type"]["shortDetail"]
        assert to_par[id_] == sum(each.get("value", 0) for each in player["statistics"][:1])
        if "farmers" not in name:  # whose CUT marks lag
            assert status[id_] == {"CUT": "cut", "WD": "wd"}.get(label, "active")
        if "final" in name and status[id_] == "active":
            assert position[id_] == int(player["status"]["position"]["displayName"].lstrip("T"))
    assert (log.standings.status == "final") == ("final" in name)


@pytest.mark.parametrize("name", names("espn-scoreboard"))
def test_a_scoreboard_alone_gives_its_own_scores_and_order(name):
    body = capture(name)
    log, players = fed(body), body["events"][0]["competitions"][0]["competitors"]
    score, position = (
        log.column("points" if "stableford" in name else "to_par"),
        log.column("position"),
    )
    for player in players:
        extra = [number(r["displayValue"]) for r in player["linescores"] if r["period"] == 5]
        assert number(player["score"]) in (score[player["id"]], score[player["id"]] + sum(extra))
    placed = [position[player["id"]] for player in players if position[player["id"]]]
    assert log.standings.gaps == []
    if final := body["events"][0]["status"]["type"]["name"] == "STATUS_FINAL":
        assert (placed, placed[1] > 1) == (sorted(placed), True)
    assert log.standings.status == ("final" if final else "suspended")


@pytest.mark.parametrize("name", names("masters"))
def test_masters_gives_its_own_scores_statuses_and_positions(name):
    body = capture(name)
    log = fed(body)
    to_par, status, position = map(log.column, ("to_par", "player_status", "position"))
    for player in body["data"]["player"]:
        id_ = player["id"]
        assert status[id_] == {"C": "cut", "W": "wd"}.get(player["status"], "active")
        if status[id_] != "wd":  # whose part round is blanked
            assert to_par[id_] == number(player["topar"])
        if "final" in name and status[id_] == "active":
            assert position[id_] == int(player["pos"].lstrip("T"))
    assert (log.standings.gaps, log.definition.start_date.weekday()) == ([], 3)


@pytest.mark.parametrize("name", ["2021-sony_11", "2022-sony_playoff", "2026-valero"])
def test_the_two_kinds_of_body_agree(name):
    holes = fed(capture(f"espn-scoreboard/{name.partition('_')[0]}_final"))
    totals = fed(capture(f"espn-leaderboard/{name}"))
    for column in "position", "player_status", "to_par":
        assert holes.column(column) == totals.column(column)
    assert holes.facts.official_cut == totals.facts.official_cut
    times = [{tee.card: tee.time for tee in log.definition.tee_times} for log in (holes, totals)]
    assert {times[0][card] == time for card, time in times[1].items() if time} == {True}


@pytest.mark.parametrize(
    "name",
    ["2021-sony", "2022-sony", "2024-sony", "2024-amex", "2024-pebble", "2024-tour", "masters"],
)
def test_a_final_body_agrees_with_the_history(name, pga_folder):
    masters = name == "masters"
    body = capture("masters/2020" if masters else f"espn-scoreboard/{name}")
    event_id, log = "401219478" if masters else body["events"][0]["id"], fed(body)
    events, entries, cards = (
        pl.scan_csv(pga_folder / f"{table}.csv", infer_schema=False)
        .filter(event_id=event_id)
        .collect()
        .to_dicts()
        for table in ("events", "entries", "cards")
    )
    cut = log.definition.cut
    assert (cut and (str(cut.after_round), str(cut.size))) == (
        events[0]["cut_size"] and (events[0]["cut_after"], events[0]["cut_size"])
    )
    rows = {p.name if masters else p.id: row for row, p in enumerate(log.definition.players)}
    rows = {e["player_id"]: rows.get(e["player_name" if masters else "player_id"]) for e in entries}
    assert sum(row is None for row in rows.values()) <= 12 * masters  # spelt differently
    if masters:  # the history has four who missed the cut as withdrawals
        rows |= {entry["player_id"]: None for entry in entries if entry["status"] == "wd"}
    standings, strokes, sheet = (
        log.standings,
        log.facts.strokes,
        log.state.tournament.tee_sheet,
    )
    for entry in entries:
        if (row := rows[entry["player_id"]]) is not None:
            assert standings.player_status[row] == entry["status"].replace("finished", "active")
            assert str(standings.position[row]) == str(entry["position"])
            assert log.definition.players[row].starting_strokes == int(entry["starting_strokes"])
    for card in cards:
        row, index = rows[card["player_id"]], int(card["round"]) - 1
        if row is not None:
            assert strokes[row, index].tolist() == [int(card[hole] or 0) for hole in HOLES]
            assert sheet.start_hole[row, index] == int(card["start_hole"])
            if not masters:
                time = np.datetime64(card["tee_time"].rstrip("Z"), "s").astype(float)
                assert sheet.time[row, index] == time


def test_the_table_has_every_real_cut(pga_folder):
    sizes = dict(pl.read_csv(pga_folder / "entries.csv").group_by("event_id").len().rows())
    wrong = []
    for event in pl.read_csv(pga_folder / "events.csv", try_parse_dates=True).to_dicts():
        known = format_of(event["name"], "pga", event["start_date"], sizes[event["event_id"]])
        rule = known.cut and (known.cut.after_round, known.cut.size, known.cut.within)
        real = event["cut_size"] and (event["cut_after"], event["cut_size"], event["cut_within"])
        if (rule, known.major) != (real, event["major"]):
            wrong.append((event["name"], event["start_date"]))
    assert wrong == []
