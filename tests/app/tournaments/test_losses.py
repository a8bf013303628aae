import pytest

from tests.serving import Api, by_id, card, course, definition, score

NORTH, SOUTH = course("north"), course("south", par=3)


@pytest.mark.parametrize(
    ("field", "kept", "refused"),
    [(144, 1, True), (144, 129, True), (144, 130, False), (4, 1, True), (4, 2, False)],
)
def test_a_list_that_drops_much_of_the_field_must_say_that_it_means_to(
    client, field, kept, refused
):
    (api := Api(client)).put(**definition(field, sims=10))
    players = definition(field)["players"]
    body = {"players": players[:kept]}
    reply = client.put(api.path, json=body)
    if refused:
        assert (reply.status_code, reply.json()["field"]) == (409, "players")
        assert f"{field - kept} of the {field}" in reply.json()["detail"]
        assert len(client.get(api.path).json()["players"]) == field
        reply = client.put(api.path, json=body, params={"remove_players": True})
    assert reply.json()["removed"] == {"players": [p["id"] for p in players[kept:]], "courses": []}
    assert client.put(api.path, json=body).json()["removed"]["players"] == []


def test_a_removed_course_is_named(api):
    api.put(courses=[NORTH, SOUTH])
    assert api.put(courses=[NORTH])["removed"] == {"players": [], "courses": ["south"]}


@pytest.mark.parametrize("first", [[NORTH, SOUTH], [NORTH]], ids=["reordered", "put in front"])
def test_a_new_host_moves_no_round_that_has_begun(api, first):
    tee = {"player_id": "p1", "round": 1, "time": "2024-04-01T12:10:00Z", "start_hole": 10}
    api.put(courses=first, tee_times=[tee])
    api.post(scores=[*card("p0", 1), score("p1", hole=10)])
    api.put(courses=[SOUTH, NORTH], tee_times=[{"player_id": "p2", "round": 1, "start_hole": 10}])
    api.post(scores=[score("p2", hole=10), score("p3")])
    api.post(
        scores=[score("p0", round=2, hole=hole, strokes=3 + (hole == 1)) for hole in (1, 2, 3)]
    )
    assert [by_id(api.snapshot())[f"p{n}"]["to_par"] for n in range(4)] == [1, 0, 0, 0]
    sheet = api.client.get(api.path).json()["tee_times"]
    assert tee | {"course": "north"} in sheet
    assert [each["start_hole"] for each in sheet if each["player_id"] == "p2"] == [10]


def test_a_tournament_that_is_read_reordered_and_put_back_twice_moves_no_card(api):
    api.put(courses=[NORTH, SOUTH], tee_times=[{"player_id": "p0", "round": 1, "start_hole": 1}])
    api.post(scores=card("p0", 1))
    whole = api.client.get(api.path).json() | {"courses": [SOUTH, NORTH]}
    assert api.put(**whole)["seq"] == api.put(**whole)["seq"]
    assert by_id(api.snapshot())["p0"]["to_par"] == 0
    api.put(tee_times=[{"player_id": "p0", "round": 1, "course": None}])
    assert by_id(api.snapshot())["p0"]["to_par"] == 18


def test_a_card_moves_when_its_own_course_is_stated(api):
    api.post(scores=card("p0", 1) + card("p1", 1))
    moved = {"player_id": "p0", "round": 1, "course": "south"}
    api.put(courses=[SOUTH, NORTH], tee_times=[moved])
    assert [by_id(api.snapshot())[each]["to_par"] for each in ("p0", "p1")] == [18, 0]
