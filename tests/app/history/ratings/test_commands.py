"""`cutline import`, `forget` and `replay` beside a server."""

import subprocess
import time
from dataclasses import replace
from datetime import date
from itertools import count

import polars as pl
import pytest

from app.history.commands import forget_event
from app.ingest.replay import past
from app.ingest.replay.past import replay_event
from app.platform.settings import Settings
from cutline.model_file import load_model
from sim_core.live.schedule import DAY
from sim_core.past.event import past_event
from sim_core.past.pre_event import PreEvent
from tests.history_files import write_folder
from tests.served_history import store
from tests.serving import CUTLINE, KEY, by_id, score, whole_round


def test_a_server_takes_scores_during_an_import_and_then_has_its_ratings(
    client, database, api, history, tmp_path, monkeypatch
):
    monkeypatch.setenv("CUTLINE_DATABASE_URL", str(database.url))
    command = [CUTLINE, "import", write_folder(history, tmp_path / "folder")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as importing:
        for revision in count():
            assert api.post(scores=[score(revision=revision)])["seq"] == revision + 2
            if importing.poll() is not None:
                break
            time.sleep(0.01)
        printed = importing.stdout.read().splitlines()
    assert importing.returncode == 0
    assert printed[1].startswith("Rated 20 players")
    best = client.get("/v1/ratings", params={"limit": 10}).json()["players"]
    assert [line.split()[2:4] for line in printed[3:]] == [
        [player["id"], f"{player['skill']['mean']:+.2f}"] for player in best
    ]


@pytest.mark.parametrize("source", ["given", "rating"])
def test_a_replay_is_rated_from_its_folder_where_the_server_cannot(
    client, database, history, tmp_path, capsys, monkeypatch, source
):
    monkeypatch.setattr(past, "_UNPACED_STEP_SECONDS", DAY)  # only its opening is checked
    store(database, history if source == "rating" else history.event("e0"))
    folder, url = write_folder(history, tmp_path / "folder"), str(client.base_url).rstrip("/")
    replay_event(Settings(api_key=KEY), folder, "e7", source, url, None)
    assert ("no history of 16 of 16" in capsys.readouterr().out) == (source == "given")
    tournament, _ = past_event(history, "e7", load_model().newcomer)
    expected = PreEvent(history, load_model()).rated(tournament, date(2021, 2, 25), "pga")
    served = by_id(client.get(f"/v1/tournaments/{source}/decompositions").json())
    for player in expected.players:
        assert served[player.id]["source"] == source
        assert served[player.id]["skill"]["mean"] == pytest.approx(player.skill.mean, abs=1e-6)


def test_a_replay_is_not_rated_from_others_who_have_its_ids(
    client, database, history, tmp_path, capsys
):
    others = history.entries.with_columns(player_name=pl.lit("Somebody Else"))
    store(database, replace(history, entries=others))
    folder, url = write_folder(history, tmp_path / "folder"), str(client.base_url).rstrip("/")
    replay_event(Settings(api_key=KEY), folder, "e7", "others", url, 1e9)
    printed = capsys.readouterr().out
    assert "no history of 16 of 16" in printed
    assert printed.count("is Somebody Else, not Player") == 16


def test_a_forgotten_tournament_stays_out_of_the_history(client, database, api, monkeypatch):
    api.post(scores=whole_round(), event={"status": "final"})
    assert client.get("/v1/ratings").json()["total"] == 4
    monkeypatch.setenv("CUTLINE_DATABASE_URL", str(database.url))
    forget_event(api.id)
    assert client.get("/v1/ratings").json()["total"] == 0
