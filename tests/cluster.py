"""A whole deployment on loopback, whose every part can be stopped and started again."""

import os
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx

from tests.services import free_port, postgres_folder, running_postgres, running_redis, wait_until
from tests.serving import COMPILING_SECONDS, CUTLINE, KEY, metric


class Cluster:
    """Parts are named "postgres", "redis", "server 0", "worker 0" and so on."""

    def __init__(self, stack, servers, settings):
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.processes, self._running, self._stack = {}, {}, stack
        self._postgres = free_port(), stack.enter_context(postgres_folder())
        self._redis_port = free_port()
        self.redis_url = f"redis://127.0.0.1:{self._redis_port}/0"
        self.database_url = f"postgresql://cutline@127.0.0.1:{self._postgres[0]}/postgres"
        self._environment = {
            **{
                name: value for name, value in os.environ.items() if not name.startswith("CUTLINE_")
            },
            "CUTLINE_DATA_DIR": str(self.folder),
            "CUTLINE_API_KEY": KEY,
            "CUTLINE_DATABASE_URL": self.database_url,
            "CUTLINE_REDIS_URL": self.redis_url,
            "CUTLINE_THREADS": "1",
            **settings,
        }
        options = {"headers": {"Authorization": f"Bearer {KEY}"}, "timeout": 60, "trust_env": False}
        self.clients = {
            f"server {n}": stack.enter_context(
                httpx.Client(base_url=f"http://127.0.0.1:{free_port()}", **options)
            )
            for n in range(servers)
        }

    def live_clients(self):
        return [client for name, client in self.clients.items() if name in self._running]

    def start(self, *names):
        """Start them together, and wait until all is ready."""
        for name in names:
            self._running[name] = self._stack.enter_context(ExitStack())
            self._running[name].enter_context(self._part(name))
        if set(names) & self.processes.keys():
            wait_until(self._is_ready, COMPILING_SECONDS, ignoring=httpx.TransportError)

    def kill(self, name):
        self._running.pop(name).close()

    def log(self):
        """All that the servers and workers have written."""
        return "".join(path.read_text() for path in sorted(self.folder.glob("*.log")))

    def _is_ready(self):
        for name in self._running.keys() & self.processes.keys():
            assert self.processes[name].poll() is None, self.log()
        workers = sum(name.startswith("worker") for name in self._running)
        return all(
            client.get("/readyz").is_success and metric(client, "workers") == workers
            for client in self.live_clients()
        )

    def _part(self, name):
        if name == "postgres":
            return running_postgres(*self._postgres)
        return running_redis(self._redis_port) if name == "redis" else self._process(name)

    @contextmanager
    def _process(self, name):
        client = self.clients.get(name)
        arguments = ["serve", "--port", str(client.base_url.port)] if client else ["worker"]
        with (
            (self.folder / f"{name}.log").open("a") as log,
            subprocess.Popen(
                [CUTLINE, *arguments], env=self._environment, stdout=subprocess.DEVNULL, stderr=log
            ) as process,
        ):
            self.processes[name] = process
            try:
                yield
            finally:
                process.kill()


@contextmanager
def running_cluster(servers, workers, **settings):
    """The servers and workers start together, on an empty database."""
    with ExitStack() as stack:
        cluster = Cluster(stack, servers, settings)
        cluster.start("postgres", "redis")
        cluster.start(*cluster.clients, *(f"worker {n}" for n in range(workers)))
        yield cluster
