import gc
import os
import ssl
import uuid
from functools import cache

import psycopg
import pytest
import redis
import scipy.linalg  # noqa: F401  (loaded now, so that its BLAS is limited too)
from threadpoolctl import threadpool_limits

from app.platform.database import open_database
from app.platform.settings import Settings
from tests.made_up_history import made_up_history
from tests.real_data import real_data
from tests.services import free_port, running_postgres, running_redis

threadpool_limits(1)  # as the commands do: on busy cores, BLAS threads cost many times over
gc.set_threshold(50_000)  # as a server does: full collections would take much of the run
ssl.create_default_context = cache(ssl.create_default_context)  # 15 ms for each HTTP client

# The folders whose files are quickest run last, so that no process is left with a long one.
_LAST = "tests/sim_core/", "tests/cutline/"


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [item.nodeid.startswith(folder) for folder in reversed(_LAST)])


@pytest.fixture(autouse=True)
def _own_settings(monkeypatch, tmp_path):
    """Keep every test away from the settings and data of whoever runs it."""
    for name in [name for name in os.environ if name.startswith("CUTLINE_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("CUTLINE_DATA_DIR", str(tmp_path / "cutline-data"))


@pytest.fixture(scope="session")
def pga_folder():
    """A history folder of real events."""
    return real_data("pga")


@pytest.fixture(scope="session")
def history():
    return made_up_history(events=4, players=10)


@pytest.fixture(scope="session")
def redis_server():
    with running_redis(free_port()) as url:
        yield url


@pytest.fixture
def redis_url(redis_server):
    """An empty Redis."""
    with redis.Redis.from_url(redis_server) as client:
        client.flushall()
    return redis_server


@pytest.fixture(scope="session")
def postgres_server():
    with running_postgres(free_port()) as url:
        yield url


@pytest.fixture
def postgres_url(postgres_server):
    """An empty PostgreSQL database."""
    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(f"{postgres_server}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{postgres_server}/{name}"


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    """An empty database of each kind in turn."""
    if request.param == "postgres":
        return request.getfixturevalue("postgres_url")
    return f"sqlite:///{tmp_path / 'test.db'}"


@pytest.fixture
def engine(database_url):
    """A migrated database of each kind in turn."""
    engine = open_database(Settings(database_url=database_url))
    yield engine
    engine.dispose()
