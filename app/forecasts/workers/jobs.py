"""What servers and workers must agree on."""

from datetime import timedelta

from docket import Docket

BEAT = timedelta(seconds=0.5)
LEASE = 3 * BEAT  # a worker that is silent for this long is dead, and its jobs are taken over


async def forecast(tournament_id: str) -> None:
    """The one task, as servers call it. A worker registers its own under this name."""


def job_queue(redis_url: str, namespace: str) -> Docket:
    return Docket(
        f"cutline:{namespace}:jobs",
        redis_url,
        heartbeat_interval=BEAT,
        missed_heartbeats=LEASE // BEAT,
        execution_ttl=timedelta(),  # a finished job leaves nothing in Redis
    )
