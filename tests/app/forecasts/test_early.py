import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError

from app.forecasts import forecaster
from tests.services import wait_until
from tests.serving import by_id, score


@pytest.mark.parametrize("commits", [True, False])
def test_a_forecast_is_made_during_its_commit_and_seen_only_after_it(api, monkeypatch, commits):
    api.snapshot()
    made, may_commit, writer = [], threading.Event(), threading.local()
    forecast_of, begin, commit = (
        forecaster.forecast_of,
        forecaster.Forecaster.begin,
        Connection.commit,
    )

    def noting_the_writer(self, inputs):
        writer.began = True
        return begin(self, inputs)

    def counted(inputs, threads):
        forecast = forecast_of(inputs, threads)
        made.append(inputs.seq)
        return forecast

    def slow_commit(connection):
        if vars(writer).pop("began", False) and may_commit.wait(30) and not commits:
            raise OperationalError("COMMIT", None, OSError("the disk is full"))
        commit(connection)

    with monkeypatch.context() as patched, ThreadPoolExecutor() as pool:
        patched.setattr(forecaster, "forecast_of", counted)
        patched.setattr(forecaster.Forecaster, "begin", noting_the_writer)
        patched.setattr(Connection, "commit", slow_commit)
        posting = pool.submit(api.client.post, f"{api.path}/scores", json={"scores": [score()]})
        wait_until(lambda: made)
        assert api.snapshot()["seq"] == 1
        may_commit.set()
        assert posting.result().status_code == (200 if commits else 503)
        assert api.snapshot(min_seq=1 + commits)["seq"] == 1 + commits
    assert made == [2]

    api.post(scores=[score("p1")])  # after a failure, this has the seq that the other would have
    thru = {id_: each["thru"] for id_, each in by_id(api.snapshot()).items()}
    assert (thru["p0"], thru["p1"]) == (commits, 1)
