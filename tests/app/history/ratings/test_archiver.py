"""Finished tournaments joining the history, and leaving it."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime

import polars as pl
import pytest
from polars.testing import assert_frame_equal
from sqlalchemy import event
from sqlalchemy.exc import OperationalError

from app.history.ratings.service import RatingsService
from cutline.errors import UnavailableError
from cutline.history.layout import in_order
from sim_core.history import CATEGORIES
from sim_core.model import Model
from tests.history_files import assert_same_history
from tests.logs import Logs
from tests.served_history import opening, store, stored, whole_event
from tests.services import wait_until
from tests.serving import Api, card, course, definition, score

FINAL = {"status": "final"}


def played(client, history, event_id, tournament_id=None, **fields):
    api = Api(client, tournament_id)
    api.put(**opening(history, event_id, **fields))
    api.post(**whole_event(history, event_id))
    return api


def ratings(client, **query):
    players = client.get("/v1/ratings", params=query).raise_for_status().json()["players"]
    return {player["id"]: player["skill"]["mean"] for player in players}


def test_a_final_tournament_is_stored_as_its_folder_has_it(client, database, history):
    api = played(client, history, "e2")  # it has a cut and a withdrawal
    wait_until(lambda: stored(database).events.height, 20)  # with no request to prompt it
    actual, expected = stored(database), history.event("e2")
    assert actual.events["event_id"].to_list() == [f"tournaments/{api.id}"]
    shown = dict.fromkeys(
        ["events", "cards", "entries", "holes"], pl.exclude("event_id", "country")
    )
    for table, columns in (shown | {"strokes_gained": ["player_id", *CATEGORIES]}).items():
        rows = in_order(table, getattr(expected, table))
        assert_frame_equal(getattr(actual, table).select(columns), rows.select(columns))


def test_ratings_follow_the_end_a_correction_and_a_reopening(client, database):
    api = Api(client)
    api.put(**definition(2, rounds=1, start_date=str(datetime.now(UTC).date())))
    api.post(scores=card("p0", 1, -2) + card("p1", 1, 2))
    assert ratings(client) == {}
    api.post(event=FINAL)
    assert list(ratings(client)) == ["p0", "p1"]
    assert ratings(client, as_of=str(datetime.now(UTC).date())) == {}

    api.post(scores=[score("p0", strokes=12, revision=1)], odds=[odds := _odds("p0", 2)])
    assert list(ratings(client)) == ["p1", "p0"]
    assert stored(database).odds.height == 1
    api.post(odds=[odds | {"decimal_odds": None}])
    ratings(client)
    assert stored(database).odds.is_empty()

    api.post(event={"status": "live", "revision": 1})
    assert ratings(client) == {}
    api.post(event=FINAL | {"revision": 2})
    assert len(Api(client).put(**definition(start_date="2199-01-01"))["skills"]["rating"]) == 2


def _odds(player_id, price):
    return {"player_id": player_id, "decimal_odds": price}


def test_a_simulated_tournament_never_joins(client, history):
    played(client, history, "e0", simulated=True)
    assert ratings(client) == {}


@pytest.mark.parametrize("imported", ["before", "after"])
def test_a_replayed_event_counts_once_and_loses_nothing(client, database, history, imported):
    if imported == "before":
        store(database, history)
    played(client, history, "e7", tour=None, start_date="2021-02-24")
    api = played(client, history, "e7", "e7" if imported == "before" else None)
    ratings(client)
    assert stored(database).events.height == (8 if imported == "before" else 1)
    store(database, history)
    assert_same_history(stored(database), history)
    api.post(event={"status": "live", "revision": 1})
    ratings(client)
    assert_same_history(stored(database), history)


def test_an_import_that_stops_early_gives_way_and_another_event_does_not(client, database, history):
    halfway = history.event("e7")
    store(database, replace(halfway, cards=halfway.cards.filter(pl.col("round") <= 2)))
    same = played(client, history, "e7")
    other = played(client, history, "e6", start_date="2021-02-25")
    ratings(client)
    assert {*stored(database).events["event_id"]} == {f"tournaments/{x.id}" for x in (same, other)}


def test_a_course_keeps_the_historys_spelling(client, database, history):
    store(database, history.event("e0"))
    api = Api(client)
    api.put(**definition(1, rounds=1, courses=[course("a") | {"name": "HEATH "}]))
    api.post(round_totals=[{"player_id": "p0", "round": 1, "strokes": 70}], event=FINAL)
    latest = client.get("/v1/players/p0/history").json()["events"][0]
    assert (latest["course"], latest["rounds"][0]["strokes"]) == ("Heath", 70)


def test_a_hole_picked_up_is_no_score_but_its_round_counts(client, database):
    api = Api(client)
    api.put(**definition(2, rounds=1, scoring="stableford"))
    picked_up = {"player_id": "p0", "round": 1, "hole": 1, "picked_up": True}
    api.post(scores=[picked_up, *card("p0", 1)[1:], *card("p1", 1)], event=FINAL)
    assert list(ratings(client)) == ["p1", "p0"]
    assert stored(database).cards.select("h1", "total").rows() == [(None, 74), (4, 72)]
    assert stored(database).holes.is_empty()


def test_a_result_that_was_logged_but_never_saved_is_saved_once_by_later_servers(engine):
    def fail(_connection):
        raise OperationalError("COMMIT", None, OSError("disk full"))

    async def serve():
        logs = Logs(engine)
        service = RatingsService(engine, logs.store, Model(), logs.budget, logs.priority)
        try:
            return [player.id for player in (await service.table()).players]
        finally:
            await service.close()

    async def run():
        await (logs := Logs(engine)).put(now=1e9, **definition(2, rounds=1))
        await logs.post(now=1e9, scores=card("p0", 1, 2) + card("p1", 1), event=FINAL)
        event.listen(engine, "commit", fail)
        with pytest.raises(UnavailableError):
            await serve()
        event.remove(engine, "commit", fail)
        assert await asyncio.gather(serve(), serve()) == [["p1", "p0"]] * 2

    asyncio.run(run())
    assert stored(engine).cards.height == 2
