import pytest

import cutline
from tests.serving import server_thread


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    where = {"data_dir": tmp_path_factory.mktemp("server"), "database_url": None, "redis_url": None}
    with server_thread(**where) as server:
        yield server


@pytest.fixture(scope="session")
def friday():
    tournament, batch = cutline.simulated_event(3, players=24, rounds_played=1.5)
    return tournament | {"sims": 1000}, batch
