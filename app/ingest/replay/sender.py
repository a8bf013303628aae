"""Sending a script to a server."""

import time
from collections.abc import Iterable, Iterator

from cutline.client import Client
from cutline.replay.script import Step

_LONGEST_LULL_SECONDS = 15 * 60  # of the event's time: nights and stoppages are cut to this


def play(
    client: Client, tournament_id: str, steps: Iterable[Step], speed: float | None
) -> Iterator[int]:
    """Yield the seq after each step.

    With a `speed`, the event's clock runs that many times faster than ours. Without one, a
    step waits only for the forecast of the one before, so that watchers see each.
    """
    due, previous, seq = time.monotonic(), None, 0
    for step in steps:
        if speed is None:
            client.predictions(tournament_id, min_seq=seq)
        elif previous is not None:
            due += min(step.time - previous, _LONGEST_LULL_SECONDS) / speed
            time.sleep(max(0, due - time.monotonic()))
        previous = step.time
        if step.tee_times:
            seq = client.put_tournament(tournament_id, {"tee_times": step.tee_times}).seq
        if step.batch:
            seq = client.send_scores(tournament_id, step.batch).seq
        yield seq
