"""A server's memory through an event, and what a history adds to it."""

from datetime import timedelta

from benchmarks.bench import megabytes, report, seconds
from benchmarks.events import Play
from tests.services import wait_until
from tests.serving import Api

WEEKS, FORECASTS = 22, 80


def peaks(bench):
    """A server's resident memory after each step, and its peak so far."""
    with bench.server() as server:
        report("No history: idle", megabytes(server.process))
        _play_out(Play(server.client, bench.event()))
        report("No history: after an event", megabytes(server.process))

    event = bench.past_event
    last_day = bench.history.events["start_date"].max()
    definition = event.definition | {"start_date": str(last_day + timedelta(weeks=4))}
    with bench.server(with_history=True) as server:

        def step(name, work, /, *arguments, **options):
            took = seconds(work, *arguments, **options)
            report(f"With a history: {name}", megabytes(server.process), f"{took:.2f} s")

        def ratings(weeks_ago):
            day = last_day - timedelta(weeks=weeks_ago)
            server.client.get("/v1/ratings", params={"as_of": str(day)}).raise_for_status()

        step("the first PUT, which loads it", Api(server.client).put, **definition)
        step("a later PUT", Api(server.client).put, **definition)
        step("ratings for a new week", ratings, 0)
        step("the same again", ratings, 0)
        for weeks_ago in range(1, WEEKS):
            ratings(weeks_ago)
        play = Play(server.client, event._replace(definition=definition))
        step("after those of a season, and an event", _play_out, play)
        step("the first ratings after an event ends", ratings, 0)


def _play_out(play):
    for score in play.scores(every=8000 // FORECASTS):
        play.post(scores=[score])
    wait_until(lambda: play.read("history")["complete"], 120)
