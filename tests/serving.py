"""Real servers on loopback, in a thread or in a process, and a client for one tournament."""

import json
import os
import re
import subprocess
import sys
import uuid
from contextlib import contextmanager
from pathlib import Path

import httpx
from prometheus_client.parser import text_string_to_metric_families
from websockets.sync.client import connect

from app.platform.settings import Settings
from app.tournaments.entry import Entry
from app.tournaments.state import State
from app.wiring import create_server
from tests.services import wait_until

KEY = "test-key"
CUTLINE = str(Path(sys.executable).with_name("cutline"))
COMPILING_SECONDS = 300


def definition(players=4, **fields):
    """Players "p0", "p1"... on a course of par 4s."""
    return {
        "name": "Test Open",
        "sims": 500,
        "courses": [course("north")],
        "players": [{"id": f"p{n}", "name": f"Player {n}"} for n in range(players)],
        **fields,
    }


def course(course_id, par=4):
    return {"id": course_id, "holes": [{"par": par}] * 18}


def score(player_id="p0", round=1, hole=1, strokes=4, **fields):
    return {"player_id": player_id, "round": round, "hole": hole, "strokes": strokes, **fields}


def shot(player_id="p0", round=1, hole=1, strokes=2, lie="green", **fields):
    return score(player_id, round, hole, strokes, lie=lie, **fields)


def birdie(player_id="p0", **fields):
    """Every shot of a 3."""
    lies = [("fairway", 150), ("green", 6), ("holed", 0)]
    return [
        shot(player_id, strokes=strokes, lie=lie, yards=yards, **fields)
        for strokes, (lie, yards) in enumerate(lies, 1)
    ]


def card(player_id, round, to_par=0):
    """A whole round, with everything but par on the 1st."""
    return [score(player_id, round, hole, 4 + to_par * (hole == 1)) for hole in range(1, 19)]


def whole_round(players=4, round=1):
    """Everyone's card, with "p0" a stroke ahead of "p1", and so on."""
    return [each for n in range(players) for each in card(f"p{n}", round, n)]


def by_id(snapshot):
    return {player["id"]: player for player in snapshot["players"]}


class Api:
    """One tournament on one server."""

    def __init__(self, client, tournament_id=None):
        self.client = client
        self.id = tournament_id or uuid.uuid4().hex
        self.path = f"/v1/tournaments/{self.id}"
        self.seq = 0

    def put(self, **fields):
        return self._written(self.client.put(self.path, json=fields))

    def post(self, route="scores", **parts):
        return self._written(self.client.post(f"{self.path}/{route}", json=parts))

    def get(self, **params):
        """The snapshot with every write made through this object."""
        params = {"min_seq": self.seq, **params}
        return self.client.get(f"{self.path}/predictions", params=params)

    def snapshot(self, **params):
        return self.get(**params).raise_for_status().json()

    def read(self, route, **params):
        """Any other GET, with every write made through this object."""
        params = {"min_seq": self.seq, **params}
        return self.client.get(f"{self.path}/{route}", params=params).raise_for_status().json()

    def ask(self, route, body, **params):
        """A POST that stores nothing."""
        response = self.client.post(f"{self.path}/{route}", json=body, params=params)
        return response.raise_for_status().json()

    def state(self):
        """Folded from its export, as by a restore or a restart."""
        state = State(self.id)
        for line in self.client.get(f"{self.path}/log").text.splitlines()[1:]:
            state.apply(Entry.from_json(line))
        return state

    def subscribe(self, query="", **options):
        url = self.client.base_url.copy_with(scheme="ws").join(f"{self.path}/live{query}")
        return connect(str(url), proxy=None, **options)

    def _written(self, response):
        reply = response.raise_for_status().json()
        self.seq = max(self.seq, reply["seq"])
        return reply


def next_snapshot(subscription):
    while "players" not in (message := json.loads(subscription.recv(timeout=30))):
        pass
    return message


def apply(held, message):
    """What a subscriber holds after a message, by the rule in docs/reference/forecasts.md."""
    if "players" in message:
        return message
    if message["type"] != "changes":
        return held
    assert message["since"] == held["seq"]
    players = {p["id"]: p | message["changes"].get(p["id"], {}) for p in held["players"]}
    fields = {name: value for name, value in message.items() if name in held}
    return held | fields | {"players": [players[id_] for id_ in message.get("order", players)]}


def events(response):
    """The messages of a stream of server-sent events."""
    lines = response.raise_for_status().iter_lines()
    return (json.loads(line[6:]) for line in lines if line.startswith("data: "))


def metric(client, name, **labels):
    for family in text_string_to_metric_families(client.get("/metrics").text):
        for sample in family.samples:
            if (sample.name, sample.labels) == (f"cutline_{name}", labels):
                return sample.value
    return None


@contextmanager
def ready_client(url, key=KEY):
    headers = {"Authorization": f"Bearer {key}"}
    with httpx.Client(base_url=url, headers=headers, timeout=60, trust_env=False) as client:
        wait_until(lambda: client.get("/readyz").is_success, COMPILING_SECONDS)
        yield client


@contextmanager
def server_thread(**settings):
    """Yield a client that has the key."""
    server = create_server(Settings(api_key=KEY, threads=1, **settings), "127.0.0.1", 0)
    with server.in_background(), ready_client(server.url) as client:
        yield client


@contextmanager
def cutline_process(*arguments, program=CUTLINE, cwd=None, **environment):
    """Yield a process that serves, and the URL that it prints."""
    with subprocess.Popen(
        [program, *arguments, "--port", "0"],
        env=os.environ | environment,
        cwd=cwd,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            urls = (re.search(r"http://127\.0\.0\.1:\d+", line) for line in process.stdout)
            yield process, next(filter(None, urls))[0]
        finally:
            process.kill()
