import pytest

from tests.serving import Api, definition, server_thread

WEBHOOK_SECRET = "whsec_" + "c2VjcmV0" * 4


@pytest.fixture(scope="session")
def webhook_secret():
    return WEBHOOK_SECRET


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    """Of an embedded server that a module's tests share."""
    settings = {"data_dir": tmp_path_factory.mktemp("server"), "webhook_secret": WEBHOOK_SECRET}
    with server_thread(database_url=None, redis_url=None, model=None, **settings) as client:
        yield client


@pytest.fixture
def api(client):
    """A new tournament of four players, with no cut."""
    api = Api(client)
    api.put(**definition())
    return api
