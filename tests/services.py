"""Real Redis and PostgreSQL servers on free loopback ports, for the length of a test run."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, nullcontext
from pathlib import Path

import psycopg
import pytest
import redis


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


def wait_until(condition, seconds=30, ignoring=()):
    """Return the first true value of `condition()`."""
    began = time.monotonic()
    deadline = began + seconds
    while True:
        try:
            if value := condition():
                return value
        except ignoring:
            if time.monotonic() > deadline:
                raise
        assert time.monotonic() <= deadline, f"still not so after {seconds} s"
        # Less often as it goes on, since asking takes the cores from whatever is awaited.
        time.sleep(min(0.01 + (time.monotonic() - began) / 20, 0.2))


def find_program(program, package, folders=()):
    path = os.pathsep.join([*map(str, folders), os.environ["PATH"]])
    found = shutil.which(program, path=path)
    if not found:
        # CI sets this, so that a missing server cannot pass as a skip.
        give_up = pytest.fail if os.environ.get("REQUIRE_SERVICES") else pytest.skip
        give_up(f"{program} is not installed (Debian package: {package})")
    return found


@contextmanager
def running_redis(port):
    command = [
        find_program("redis-server", "redis-server"),
        "--bind",
        "127.0.0.1",
        "--port",
        str(port),
    ]
    url = f"redis://127.0.0.1:{port}/0"
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen([*command, "--save", ""], cwd=folder, stdout=subprocess.DEVNULL) as server,
    ):
        try:
            with redis.Redis.from_url(url) as client:
                wait_until(client.ping, ignoring=redis.ConnectionError)
            yield url
        finally:
            server.kill()


def _postgres_program(name):
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    return Path(find_program("initdb", "postgresql", installed)).with_name(name)


def _as_postgres_needs(folder):
    user = {"user": "nobody"} if os.geteuid() == 0 else {}  # it refuses to run as root
    return {"cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, **user}


@contextmanager
def postgres_folder():
    setup = ["-D", "data", "-U", "cutline", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
    with tempfile.TemporaryDirectory() as folder:
        if os.geteuid() == 0:
            shutil.chown(folder, "nobody")
        subprocess.run(
            [_postgres_program("initdb"), *setup], check=True, **_as_postgres_needs(folder)
        )
        yield folder


@contextmanager
def running_postgres(port, folder=None):
    """Yield the URL of the server, without a database's name. It ends as a crash would end it."""
    url = f"postgresql://cutline@127.0.0.1:{port}"
    command = [
        _postgres_program("postgres"),
        "-D",
        "data",
        "-h",
        "127.0.0.1",
        "-p",
        str(port),
        "-k",
        "",
    ]
    with (
        nullcontext(folder) if folder else postgres_folder() as folder,
        subprocess.Popen(command, **_as_postgres_needs(folder)) as server,
    ):
        try:
            wait_until(
                lambda: psycopg.connect(f"{url}/postgres").close() is None,
                ignoring=psycopg.OperationalError,
            )
            yield url
        finally:
            server.send_signal(signal.SIGQUIT)
