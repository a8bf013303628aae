import asyncio
import signal
import subprocess

import psutil
import redis
from docket import Worker

from app.forecasts.workers import dispatcher
from app.forecasts.workers.jobs import forecast, job_queue
from tests.cluster import running_cluster
from tests.services import wait_until
from tests.serving import CUTLINE, Api, definition, metric, score, server_thread


def test_a_dead_workers_job_is_taken_over_and_a_stopping_one_finishes_its_own():
    with running_cluster(1, 2) as cluster, redis.Redis.from_url(cluster.redis_url) as store:
        api = Api(cluster.clients["server 0"])

        def holder():
            """The worker that Redis shows to have the job."""
            (stream,) = store.keys("*:jobs:stream")
            for consumer in store.xpending(stream, "docket-workers")["consumers"]:
                pid = int(consumer["name"].rpartition(b"#")[2])
                return next(name for name, each in cluster.processes.items() if each.pid == pid)
            return None

        api.put(**definition(156, sims=400_000))
        cluster.kill(first := wait_until(holder))
        second = cluster.processes[wait_until(lambda: (name := holder()) != first and name)]
        assert api.snapshot()["seq"] == 1
        wait_until(lambda: not holder())
        cpu = psutil.Process(second.pid).cpu_times
        idle = cpu().user
        api.post(scores=[score()])
        wait_until(lambda: cpu().user > idle + 0.1 and holder())  # begun, not merely claimed
        second.send_signal(signal.SIGTERM)
        assert second.wait(30) == 0
        assert [store.hget(key, "seq") for key in store.keys("*:tournament:*")] == [b"2"]
        assert not store.keys("*:jobs:runs:*")


def test_a_server_forecasts_for_itself_when_a_live_worker_does_not_deliver(redis_url, monkeypatch):
    monkeypatch.setattr(dispatcher, "PATIENCE_SECONDS", 0.3)

    async def run(client, namespace):
        async with job_queue(redis_url, namespace) as queue:
            queue.register(forecast)  # which does nothing
            async with Worker(queue) as worker:
                working = asyncio.create_task(worker.run_forever())
                await asyncio.to_thread(wait_until, lambda: metric(client, "workers") == 1)
                api.post(scores=[score()])
                assert (await asyncio.to_thread(api.snapshot))["seq"] == 2
                working.cancel()

    with server_thread(redis_url=redis_url) as client, redis.Redis.from_url(redis_url) as store:
        api = Api(client)
        api.put(**definition())
        (key,) = wait_until(store.keys)
        asyncio.run(run(client, key.decode().split(":")[1]))


def test_a_worker_without_redis_says_what_it_needs():
    run = subprocess.run([CUTLINE, "worker"], capture_output=True, text=True, timeout=60)
    assert (run.returncode, "CUTLINE_REDIS_URL" in run.stderr) == (1, True)
