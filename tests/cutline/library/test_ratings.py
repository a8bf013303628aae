import pytest

import cutline
from app.platform.database import open_database
from app.platform.settings import Settings
from cutline.library import ratings
from tests.history_files import write_folder
from tests.served_history import opening, store
from tests.serving import Api, server_thread


@pytest.fixture
def folder(history, tmp_path):
    return write_folder(history, tmp_path / "results")


def test_ratings_and_a_rated_forecast_are_the_services(history, folder, tmp_path):
    url = f"sqlite:///{tmp_path / 'test.db'}"
    engine = open_database(Settings(database_url=url))
    store(engine, cutline.read_folder(str(folder)))
    engine.dispose()
    tournament = opening(history, "e3")
    with server_thread(database_url=url, redis_url=None) as server:
        for query in {}, {"as_of": tournament["start_date"]}:
            served = server.get("/v1/ratings", params=query).json()["players"]
            found = cutline.rate(folder, **query).cast({"last_played": str}).to_dicts()
            assert found == [each.pop("skill") | each for each in served] != []
        api = Api(server)
        api.put(**tournament)
        found = cutline.forecast(tournament, history=str(folder))
        assert found.to_frame().to_dicts() == api.snapshot()["players"]
        assert "rating" in found.skills()["source"]


def test_a_history_is_prepared_again_only_when_it_changes(history, folder):
    model = cutline.load_model()
    for given in history, folder:
        first = ratings.rated_history(given, model)
        assert ratings.rated_history(given, cutline.load_model()) is first
    write_folder(history.event("e0"), folder)
    second = ratings.rated_history(folder, model)
    assert second is not first
    assert ratings.rated_history(folder, cutline.Model()) is not second


def test_an_empty_history_rates_nobody(history):
    found = cutline.rate(cutline.History.empty())
    assert (found.height, found.schema) == (0, cutline.rate(history).schema)


def test_a_bad_day_or_folder_is_refused(history, tmp_path):
    with pytest.raises(ValueError, match=r"^as_of: "):
        cutline.rate(history, "Monday")
    with pytest.raises(ValueError, match="cannot be read as a folder"):
        cutline.rate(tmp_path / "missing")
