import httpx
import pytest

from tests.serving import Api, by_id, card, course, definition, score

TEE = {"player_id": "p0", "round": 1, "time": "2024-04-01T12:10:00Z", "start_hole": 10}


def stored(api):
    return api.client.get(api.path).json()


def refusal(api, **fields):
    with pytest.raises(httpx.HTTPStatusError) as raised:
        api.put(**fields)
    return raised.value.response.status_code, raised.value.response.json()["field"]


def test_the_least_definition_is_forecast_and_listed(client):
    api = Api(client)
    players = [{"id": "a", "name": "A"}, {"id": "b", "name": "B", "skill": {"mean": 3}}]
    reply = api.put(name="Least", courses=[{"holes": [{"par": 4}] * 18}], players=players)
    assert reply["seq"] == 1
    assert reply["skills"] == {"given": ["b"], "rating": [], "newcomer": ["a"]}
    snapshot = api.snapshot()
    assert (snapshot["status"], snapshot["sims"]) == ("scheduled", 20_000)
    assert by_id(snapshot)["b"]["win"] > 0.8
    distributions = by_id(client.get(f"{api.path}/players").json())
    assert (distributions["b"]["skill"]["mean"], distributions["b"]["source"]) == (3, "given")
    latest = client.get("/v1/tournaments").json()["tournaments"][0]
    assert (latest["id"], latest["name"], latest["seq"]) == (api.id, "Least", 1)


def test_a_put_that_changes_nothing_answers_the_current_seq(api):
    assert api.put(**definition(tee_times=[TEE]))["seq"] == 2
    assert api.put(**definition(tee_times=[TEE]))["seq"] == 2
    assert api.put()["seq"] == 2
    assert api.put(**stored(api))["seq"] == 2


def test_omitted_fields_stay_null_clears_and_tee_times_merge(api):
    api.put(cut={"size": 2}, tour="pga", tee_times=[TEE, TEE | {"round": 2}])
    api.put(tee_times=[TEE | {"start_hole": 1}, TEE | {"player_id": "p1"}])
    sheet = {(t["player_id"], t["round"]): t["start_hole"] for t in stored(api)["tee_times"]}
    assert sheet == {("p0", 1): 1, ("p0", 2): 10, ("p1", 1): 10}
    assert api.snapshot()["cut_line"]
    api.put(cut=None)
    assert (stored(api)["cut"], stored(api)["tour"]) == (None, "pga")
    assert api.snapshot()["cut_line"] == []


def test_a_new_time_alone_keeps_the_course_and_the_tee(api):
    api.put(courses=[course("north"), course("south")], tee_times=[TEE | {"course": "south"}])
    api.put(tee_times=[{"player_id": "p0", "round": 1, "time": "2024-04-11T15:00:00Z"}])
    (tee,) = stored(api)["tee_times"]
    assert (tee["course"], tee["start_hole"], tee["time"]) == ("south", 10, "2024-04-11T15:00:00Z")


def test_an_alternate_replaces_a_player_and_his_tee_time_goes(api):
    api.put(tee_times=[TEE])
    api.post(statuses=[{"player_id": "p0", "status": "dns"}])
    api.put(players=[*definition()["players"][1:], {"id": "alt", "name": "Alternate"}])
    assert set(by_id(api.snapshot())) == {"p1", "p2", "p3", "alt"}
    assert stored(api)["tee_times"] == []


def test_what_has_scores_cannot_be_removed_until_they_are_retracted(api):
    others = definition()["players"][1:]
    api.put(courses=[course("north"), course("south")], tee_times=[TEE | {"course": "south"}])
    api.post(scores=[score()])
    assert refusal(api, players=others) == (409, "players")
    assert refusal(api, courses=[course("north")]) == (409, "courses")
    api.post(scores=[score(strokes=None)])
    api.put(players=others, courses=[course("north")])
    assert len(api.snapshot()["players"]) == 3


def test_shortening_sets_later_scores_aside_and_keeps_them(api):
    whole = definition(cut={"after_round": 3, "size": 4}, tee_times=[TEE | {"round": 4}])
    api.put(**whole)
    api.post(scores=[s for n in range(4) for r in (1, 2, 3) for s in card(f"p{n}", r, n)])
    api.post(scores=[score("p0", 4, 1, 9)])
    before = api.snapshot()["players"]
    api.put(**whole, rounds=3)
    leader = api.snapshot()["players"][0]
    assert (leader["id"], leader["to_par"], leader["win"]) == ("p0", 0, 1)
    api.put(rounds=4)
    assert api.snapshot()["players"] == before


def test_scores_count_against_the_par_of_the_course_played(api):
    api.put(courses=[course("north"), course("south", par=5)])
    api.post(scores=[score("p0"), score("p1")])
    api.put(tee_times=[{"player_id": "p1", "round": 1, "course": "south"}])
    players = by_id(api.snapshot())
    assert (players["p0"]["to_par"], players["p1"]["to_par"]) == (0, -1)


def player(**fields):
    return {"players": [{"id": "p0", "name": "P", **fields}]}


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"nmae": "x"}, "nmae"),
        ({"name": None}, "name"),
        ({"name": " "}, "name"),
        ({"rounds": 9}, "rounds"),
        ({"sims": 2_000_001}, "sims"),
        ({"sims": True}, "sims"),
        ({"scoring": "match"}, "scoring"),
        ({"start_date": "01/04/2027"}, "start_date"),
        ({"cut": {"after_round": 4, "size": 2}}, "cut.after_round"),
        ({"players": []}, "players"),
        ({"players": definition(2001)["players"]}, "players"),
        ({"players": definition()["players"] * 2}, "players[4].id"),
        (player(name="a\x00b"), "players[0].name"),
        (player(name="\x1b[2J"), "players[0].name"),
        (player(skill={"mean": 0, "sd": 0}), "players[0].skill.sd"),
        ({"courses": [course("a"), course("a")]}, "courses[1].id"),
        ({"courses": [{"holes": [{"par": 4}] * 17}]}, "courses[0].holes"),
        ({"tee_times": [TEE, TEE]}, "tee_times[1]"),
        ({"tee_times": [TEE | {"player_id": "nobody"}]}, "tee_times[0].player_id"),
        ({"tee_times": [TEE | {"course": "nowhere"}]}, "tee_times[0].course"),
        ({"tee_times": [TEE | {"round": 5}]}, "tee_times[0].round"),
        ({"tee_times": [TEE | {"time": "2024-04-01T12:10"}]}, "tee_times[0].time"),
        ({"tee_times": [TEE | {"time": "0001-01-01T00:00+05:00"}]}, "tee_times[0].time"),
    ],
)
def test_a_bad_amendment_names_its_field_and_changes_nothing(api, fields, field):
    assert refusal(api, **fields) == (422, field)
    assert api.put()["seq"] == 1


def test_a_refused_creation_leaves_no_tournament(client):
    api = Api(client)
    assert refusal(api, name="No field", courses=[course("a")]) == (422, "players")
    assert api.get().status_code == client.get(api.path).status_code == 404
    assert api.id not in client.get("/v1/tournaments").text
