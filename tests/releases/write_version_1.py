"""Writes `version_1/`: what the first release stored, and what it answered. All of it is made up.

It imports that release and its tests, not today's code. From a checkout of commit 32333ef:

    PYTHONPATH=. .venv/bin/python PATH/TO/write_version_1.py
"""

import gzip
import itertools
import json
import os
import re
import shutil
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest import mock

from tests.feed_bodies import Event
from tests.feeding import mock_espn
from tests.history_files import write_folder
from tests.made_up_history import COURSES, made_up_history
from tests.services import _postgres_program, free_port, running_postgres, wait_until
from tests.serving import CUTLINE, Api, server_thread

OUT = Path(__file__).with_name("version_1")
PLAYERS = [f"p{n}" for n in range(6)]
PARS = COURSES["Heath"]
T = "/v1/tournaments"


class Clock:
    """Stands in for `time.time`, so that both databases hold the same times, all long past."""

    def __init__(self):
        self.now = datetime(2024, 6, 3, tzinfo=UTC).timestamp()

    def __call__(self):
        return self.now

    def tick(self, request):
        if request.method != "GET":
            self.now += 60.25


class Tournament(Api):
    """Two rounds on a course that the history knows. Each write is forecast before the next."""

    def __init__(self, client, tournament_id, **fields):
        super().__init__(client, tournament_id)
        self.day = datetime.fromisoformat(f"{fields.get('start_date', '2024-05-30')}T12:00Z")
        players = [{"id": id_, "name": f"Player {id_[1:]}"} for id_ in PLAYERS]
        players[0]["skill"] = {"mean": 1.5, "sd": 2.6}
        players[5] |= {"country": "Éire", "history_id": "nobody"}
        courses = [{"id": "heath", "name": "Heath", "holes": [{"par": par} for par in PARS]}]
        usual = {"name": tournament_id.title(), "rounds": 2, "players": players, "courses": courses}
        self.put(**usual | fields)

    def _written(self, response):
        reply = super()._written(response)
        self.snapshot()
        return reply

    def score(self, player_id, round, hole, to_par=0, **fields):
        at = self.day + timedelta(days=round - 1, minutes=15 * hole)
        where = {"player_id": player_id, "round": round, "hole": hole, "at": at.isoformat()}
        return where | {"strokes": PARS[hole - 1] + to_par} | fields

    def play(self, round, first=1, last=18, players=PLAYERS):
        """The first two players stay level, and each of the rest drops more shots on the 2nd."""
        scores = [
            self.score(id_, round, hole, max(0, PLAYERS.index(id_) - 1) * (hole == 2))
            for id_ in players
            for hole in range(first, last + 1)
        ]
        self.post(scores=scores)


def write_finished(client):
    cut = {"after_round": 1, "size": 4}
    event = Tournament(client, "finished", start_date="2024-05-23", tour="pga", cut=cut)
    event.play(1, last=9)
    event.play(1, first=10)
    event.post(event={"official_cut": PLAYERS[:4]})
    event.play(2, last=12, players=PLAYERS[:4])
    event.play(2, first=13, players=PLAYERS[:4])
    event.post(playoff=[{"player_id": f"p{n}", "hole": 1, "strokes": 4 - n} for n in (0, 1)])
    event.post(event={"status": "final", "winner_id": "p1"})


def write_live(client):
    event = Tournament(client, "live", start_date="2024-05-30", tour="liv", seed=7)
    event.put(tee_times=[{"player_id": id_, "round": 1, "time": str(event.day)} for id_ in PLAYERS])
    event.post(odds=[{"player_id": id_, "decimal_odds": 3.5 + n} for n, id_ in enumerate(PLAYERS)])
    forecast = {"time": "2024-05-31T15:00:00Z", "mph": 18}
    observed = {"time": "2024-05-30T13:00:00Z", "mph": 7.5, "kind": "observed", "course": "heath"}
    event.post("wind", wind=[forecast, observed])
    event.play(1, players=PLAYERS[:4])
    gained = {"sg_ott": 0.5, "sg_app": 1.25, "sg_arg": -0.5, "sg_putt": 1}
    event.post(
        round_totals=[{"player_id": "p4", "round": 1, "strokes": 71, "at": "2024-05-30T17:00:00Z"}],
        strokes_gained=[{"player_id": "p0", "round": 1, "categories": gained}],
        statuses=[{"player_id": "p5", "status": "wd", "round": 1}],
    )
    event.play(2, last=6, players=PLAYERS[:5])
    event.post(scores=[event.score("p1", 2, 3, -1), event.score("p2", 2, 3, 1, revision=2)])
    event.post(scores=[event.score("p3", 2, 4, strokes=None, revision=1)])
    batch = {"scores": [event.score("p0", 2, 7)]}
    client.post(f"{event.path}/scores", json=batch, headers={"webhook-id": "msg_1"})
    event.post(event={"status": "suspended"})
    entries = [{"id": f"e{n}", "name": f"Entry {n}", "players": PLAYERS[n::2]} for n in (0, 1)]
    pool = {"name": "Office", "count": 2, "payouts": [0.7, 0.3], "entries": entries}
    client.put(f"{event.path}/pools/office", json=pool).raise_for_status()


def write_others(client):
    """Their tours and dates are such that a fact lost from one changes which event a tour means."""
    Tournament(client, "not-begun", start_date="2024-05-30", tour="kft")
    amended = Tournament(client, "amended", start_date="2024-01-04", tour="pga")
    amended.put(tour="eur")
    amended.put(start_date="2024-06-06")

    retracted = Tournament(client, "retracted", start_date="2024-05-09", tour="eur")
    retracted.post(scores=[retracted.score("p0", 1, 1)])
    retracted.post(scores=[retracted.score("p0", 1, 1, strokes=None, revision=1)])
    retracted.put(seed=1)

    reopened = Tournament(client, "reopened", start_date="2024-05-09", rounds=1)
    reopened.play(1)
    reopened.post(event={"status": "final", "winner_id": "p0"})
    wait_until(lambda: "reopened" in client.get("/v1/archive").text)
    reopened.post(event={"status": "live", "revision": 1})

    stableford = Tournament(client, "stableford", tour="kft", scoring="stableford")
    stableford.play(1, last=4)
    stableford.post(scores=[stableford.score("p0", 1, 5, strokes=None, picked_up=True)])

    Tournament(client, "simulated", start_date="2024-05-30", simulated=True).play(1, last=3)


def fed_event(holes):
    return Event(players=6, cut=4).play(1).play(2, holes)


def write_fed(client):
    fed = Api(client, "fed")
    for body in fed_event(3).scoreboard(), fed_event(5).leaderboard():
        fed.post("feeds/espn?cut_size=4", **body)
        fed.snapshot()
    fed.put(name="Named by the operator")
    fed.snapshot()
    assert client.post(f"{fed.path}/feeds/espn", json={"events": 1}).status_code == 422


def write_keys(client):
    wanted = {"reader": {}, "scoped": {"role": "write", "tournaments": ["live"]}}
    wanted["revoked"] = {"role": "admin"}
    numbers = itertools.count(1)
    with mock.patch("secrets.token_hex", lambda size: f"{next(numbers):0{2 * size}}"):
        made = {
            name: client.post("/v1/keys", json={"name": name} | fields).json()
            for name, fields in wanted.items()
        }
    client.delete(f"/v1/keys/{made['revoked']['id']}").raise_for_status()
    return {name: each["key"] for name, each in made.items()}


def ask(client, path, method="GET", **request):
    response = client.request(method, path, **request)
    reply = response.text if path.endswith("/log") else response.json()
    request |= {"method": method, "url": path}
    return {"request": request, "status": response.status_code, "reply": reply}


def reads(client):
    paths = [T, "/v1/keys", "/v1/archive", f"{T}/fed/feeds", "/v1/ratings?as_of=2024-06-10"]
    paths += [f"/v1/players/{id_}/history?as_of=2024-06-10" for id_ in ("p1", "100")]
    paths += [f"{T}/live/{route}" for route in ("pools", "pools/office", "pools/office/definition")]
    paths += [f"{T}/live/predictions?seq=5"]
    paths += [f"/field-updates?tour={tour}" for tour in ("pga", "euro", "kft", "alt")]
    for id_ in sorted(ids(client)):
        routes = ["", "/log", "/predictions", "/players", "/decompositions", "/history"]
        paths += [f"{T}/{id_}{route}" for route in routes]
        paths += [f"/preds/{route}?event={id_}" for route in ("in-play", "pre-tournament")]
    return [ask(client, path) for path in paths]


def ids(client):
    return [each["id"] for each in client.get(T).json()["tournaments"]]


def writes(client):
    """Each one's reply depends on something that was stored."""

    def score(player_id, hole, strokes, at="14:00", **request):
        where = {"player_id": player_id, "round": 2, "hole": hole, "at": f"2024-05-31T{at}:00Z"}
        batch = {"scores": [where | {"strokes": strokes}]}
        return ask(client, f"{T}/live/scores", "POST", json=batch, **request)

    new = client.get(f"{T}/not-begun").json() | {"tour": "opp", "start_date": "2024-06-13"}
    return [
        score("p1", 3, PARS[2], at="12:45"),  # a retry of what was corrected
        score("p2", 3, 9),  # a lower revision
        score("p0", 8, 9, headers={"webhook-id": "msg_1"}),
        score("p0", 8, 3),
        ask(client, f"{T}/fed/feeds/espn", "POST", json=fed_event(3).scoreboard()),
        ask(client, f"{T}/fed/feeds/espn", "POST", json=fed_event(7).scoreboard()),
        ask(client, f"{T}/new", "PUT", json=new),
        *(
            ask(client, f"{T}/{id_}", "PUT", json={"name": f"{id_.title()} again"})
            for id_ in ("finished", "retracted", "simulated", "reopened")
        ),
    ]


def reads_after_writes(client):
    """A write makes an event live again only if it has a score that stands and is not final."""
    time.sleep(1.5)  # the choice of a tour's event may be a second behind
    paths = [f"/field-updates?tour={tour}" for tour in ("pga", "euro", "opp")]
    for id_ in "live", "fed":
        seq = client.get(f"{T}/{id_}/log").text.count("\n") - 1
        paths += [f"{T}/{id_}", f"{T}/{id_}/predictions?min_seq={seq}"]
    return [ask(client, path) for path in paths]


def cutline(*arguments, **settings):
    subprocess.run([CUTLINE, *arguments], env=os.environ | settings, check=True)


def fill_history(folder):
    cutline("import", folder / "history")
    cutline("aliases", folder / "aliases.csv")
    past = Event(players=6, cut=4, id="800", start=datetime(2024, 4, 25, 12, tzinfo=UTC)).finish()
    with mock_espn() as espn:
        espn.play(scoreboard=[past.scoreboard()], leaderboard=[past.leaderboard()])
        dates = "--since", "2024-04-22", "--until", "2024-04-28"
        cutline("sync", "espn", *dates, CUTLINE_ESPN_URL=espn.url)


@contextmanager
def server(clock):
    with mock.patch("time.time", clock), server_thread(model=OUT / "model.json") as client:
        client.event_hooks = {"request": [clock.tick]}
        yield client


def write_database(url, folder, save):
    """Fill it, `save` it, and return what a server then answers, a month later."""
    os.environ["CUTLINE_DATABASE_URL"], clock = url, Clock()
    fill_history(folder)
    with server(clock) as client:
        write_finished(client)
        write_live(client)
        write_others(client)
        write_fed(client)
        keys = write_keys(client)
        time.sleep(3)  # for the price history and the archive, which follow a moment later
    save()
    (OUT / "export.jsonl").unlink(missing_ok=True)
    cutline("export", "live", OUT / "export.jsonl")
    clock.now += timedelta(days=30).total_seconds()
    with server(clock) as client:
        answers = {"keys": keys, "reads": reads(client), "writes": writes(client)}
        return answers | {"reads_after_writes": reads_after_writes(client)}


def save_compressed(name, content):
    (OUT / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))


def save_sqlite(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("VACUUM INTO ?", [f"{path}.copy"])
    save_compressed("sqlite.db", Path(f"{path}.copy").read_bytes())


def save_postgres(url):
    command = [_postgres_program("pg_dump"), "--inserts", "--no-owner", "--no-privileges", url]
    dump = subprocess.check_output(command, text=True)
    # Without psql's own commands and one version's settings, any client can load it anywhere.
    plain = re.sub(r"(?m)^(--|\\|SET |SELECT pg_catalog\.set_config).*\n", "", dump)
    save_compressed("postgres.sql", plain.lstrip().encode())


def main(folder):
    for name in [name for name in os.environ if name.startswith("CUTLINE_")]:
        del os.environ[name]
    os.environ["CUTLINE_DATA_DIR"] = str(folder)
    OUT.mkdir(exist_ok=True)
    (OUT / "model.json").unlink(missing_ok=True)
    larger = write_folder(made_up_history(), folder / "larger")
    cutline("fit", larger, "--out", OUT / "model.json", "--workers", "1")
    history = write_folder(made_up_history(events=4, players=8), folder / "history")
    shutil.make_archive(OUT / "history", "zip", history)
    (folder / "aliases.csv").write_text("player_id,espn_id,dg_id\np1,,18001\np2,102,18002\n")

    path = folder / "cutline.db"
    answers = write_database(f"sqlite:///{path}", folder, lambda: save_sqlite(path))
    with running_postgres(free_port()) as postgres:
        url = f"{postgres}/postgres"
        from_postgres = write_database(url, folder, lambda: save_postgres(url))
    assert from_postgres == answers, "one file of answers has to serve for both databases"
    save_compressed("answers.json", json.dumps(answers, indent=1).encode())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
