import asyncio
import inspect
import threading
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from cutline.client import AsyncClient, Client, connection, watching
from cutline.retry import backoff
from tests.serving import KEY, Api, definition, server_thread

SECRET = "whsec_" + "Y2xpZW50" * 4


class Awaited:
    """An `AsyncClient` behind a `Client`'s face, so that each test runs on both."""

    def __init__(self, client, runner):
        self._client, self._runner = client, runner

    def __getattr__(self, name):
        def method(*args, **kwargs):
            result = getattr(self._client, name)(*args, **kwargs)
            return self._each(result) if inspect.isasyncgen(result) else self._runner.run(result)

        return method

    def _each(self, items):
        try:
            while True:
                yield self._runner.run(anext(items))
        finally:
            self._runner.run(items.aclose())


@pytest.fixture(params=["sync", "async"])
def connect(request):
    with ExitStack() as stack:
        runner = stack.enter_context(asyncio.Runner())

        def connect(url, key=KEY, **options):
            if request.param == "sync":
                return stack.enter_context(Client(str(url), key, **options))
            client = Awaited(AsyncClient(str(url), key, **options), runner)
            stack.callback(client.aclose)
            return client

        yield connect


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    for module in connection, watching:
        monkeypatch.setattr(module, "_BACKOFF", backoff(0.01, 0.05))


@pytest.fixture(scope="session")
def secret():
    return SECRET


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A plain httpx client of a real server."""
    where = {"data_dir": tmp_path_factory.mktemp("server"), "database_url": None, "redis_url": None}
    with server_thread(webhook_secret=SECRET, **where) as server:
        yield server


@pytest.fixture
def client(connect, server):
    return connect(server.base_url)


@pytest.fixture
def api(server):
    api = Api(server)
    api.put(**definition())
    return api


class Scripted(BaseHTTPRequestHandler):
    """Gives each of `answers` in turn: a status, headers and a body, or None to hang up."""

    def answer(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append(self)
        answer = self.server.answers.pop(0)
        if answer := answer(self) if callable(answer) else answer:
            status, headers, body = answer
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    do_GET = do_POST = answer

    def log_message(self, *_):
        pass


@pytest.fixture
def scripted():
    """A stand-in, for the faults that a real server does not give on demand."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Scripted) as server:
        server.requests, server.answers = [], []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()
