import json
import pickle
import signal
import subprocess

import psutil
import redis

from app.forecasts.hub import redis as hub
from cutline import limits
from tests.cluster import running_cluster
from tests.services import wait_until
from tests.serving import CUTLINE, Api, definition, metric, score


def cpu_seconds(process):
    return psutil.Process(process.pid).cpu_times().user


def first_to_work(cluster, names, write):
    """Make the write, and name the worker that is then in the middle of a forecast."""
    idle = {name: cpu_seconds(cluster.processes[name]) for name in names}
    write()
    (name,) = wait_until(
        lambda: [name for name in names if cpu_seconds(cluster.processes[name]) > idle[name] + 0.1]
    )
    return name


def published(store):
    """The seq of each snapshot in the hub."""
    return [seq for key in store.keys("*:tournament:*") if (seq := store.hget(key, hub._SEQ))]


def test_a_dead_workers_job_is_taken_over_and_a_stopping_one_finishes_its_own():
    with running_cluster(1, 2) as cluster, redis.Redis.from_url(cluster.redis_url) as store:
        api, workers = Api(cluster.clients["server 0"]), {"worker 0", "worker 1"}
        long_job = definition(156, sims=limits.SIMS)
        first = first_to_work(cluster, workers, lambda: api.put(**long_job))
        cluster.kill(first)
        assert published(store) == [], "the job ended before its worker was killed"
        assert api.snapshot()["seq"] == 1
        assert metric(api.client, "forecast_seconds_count") == 0

        second = first_to_work(cluster, workers - {first}, lambda: api.post(scores=[score()]))
        cluster.kill("server 0")  # so that only the worker can have made the snapshot
        cluster.processes[second].send_signal(signal.SIGTERM)
        assert published(store) == [b"1"], "the job ended before its worker was told to stop"
        assert cluster.processes[second].wait(30) == 0
        assert published(store) == [b"2"]
        assert [key for key in store.keys("*") if b":tournament:" not in key] == []


class CreatesFile:
    """When it is unpickled."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return self.path.touch, ()


def message(**fields):
    job = {"task_id": "1", "task_name": "forecast", "labels": {}, "args": [], "kwargs": {}}
    return json.dumps(job | fields)


def test_a_worker_runs_no_pickle_and_outlives_jobs_that_make_no_sense(tmp_path):
    proof = tmp_path / "unpickled"
    pickles = [pickle.dumps(CreatesFile(proof), protocol) for protocol in (0, 5)]
    nonsense = [
        *pickles,
        message(args=[pickles[0].decode()] * 2),
        b"",
        b"[]",
        b'{"task_name": "forecast"',
        message(task_name="pathlib:Path.touch", args=[str(proof)]),
        message(),
        message(args=[{}, None]),
        message(args=["missing", "token"]),
        message(labels={"ack_type": "never"}),
    ]
    with running_cluster(1, 1) as cluster, redis.Redis.from_url(cluster.redis_url) as store:
        (heartbeats,) = store.keys("cutline:*:jobs:workers")
        prefix = heartbeats.decode().removesuffix(":workers")
        store.set(f"{prefix}:lease:missing", "token")
        store.lpush(f"{prefix}:queue", *nonsense)
        api = Api(cluster.clients["server 0"])
        api.put(**definition())
        assert api.snapshot()["seq"] == 1
        assert metric(api.client, "forecast_seconds_count") == 0  # so the worker made it
        wait_until(lambda: store.keys(f"{prefix}:*") == [heartbeats])
        assert "Cannot parse message" in cluster.log()
    assert not proof.exists()
    pickle.loads(pickles[0])
    assert proof.exists()  # as it would have, in a worker that unpickled


def test_a_worker_without_redis_says_what_it_needs():
    run = subprocess.run([CUTLINE, "worker"], capture_output=True, text=True, timeout=60)
    assert (run.returncode, "CUTLINE_REDIS_URL" in run.stderr) == (1, True)
