"""A server's memory: alone, with a history, and with a history and many live events."""

from contextlib import ExitStack
from datetime import timedelta

from benchmarks.bench import megabytes, report, seconds
from benchmarks.events import Play
from benchmarks.latency import LIVE_EVENTS, arrival
from tests.services import wait_until
from tests.serving import Api

WEEKS, FORECASTS = 22, 80
FRIDAY_HOLES = 30  # that the average player has finished by Friday afternoon


def peaks(bench):
    """A server's resident memory after each step, and its peak so far."""
    with bench.server() as server:
        report("No history: idle", megabytes(server.process))
        _play_out(Play(server.client, bench.event()))
        report("No history: after an event", megabytes(server.process))

    last_day = bench.history.events["start_date"].max()
    definition = bench.past_event.definition | {"start_date": str(last_day + timedelta(weeks=4))}
    event = bench.past_event._replace(definition=definition)
    with bench.server(with_history=True) as server, ExitStack() as stack:
        live = []

        def step(name, work, /, *arguments, **options):
            took = seconds(work, *arguments, **options)
            report(f"With a history: {name}", megabytes(server.process), f"{took:.2f} s")

        def ratings(weeks_ago):
            day = last_day - timedelta(weeks=weeks_ago)
            server.client.get("/v1/ratings", params={"as_of": str(day)}).raise_for_status()

        def play_to_friday():
            for _ in range(LIVE_EVENTS):
                play = Play(server.client, event)
                play.skip(FRIDAY_HOLES * len(definition["players"]))
                live.append((play, stack.enter_context(play.subscribe()), play.scores()))

        def score_in_each():
            for play, _, scores in live:
                play.post(scores=[next(scores)])
            for play, heard, _ in live:
                arrival(heard, play.seq)

        def end_one():
            _play_out(live.pop()[0])

        step("the first PUT, which loads it", Api(server.client).put, **definition)
        step("a later PUT", Api(server.client).put, **definition)
        step("ratings for a new week", ratings, 0)
        step("the same again", ratings, 0)
        step(f"those of {WEEKS} weeks", lambda: [ratings(ago) for ago in range(1, WEEKS)])
        step(f"{LIVE_EVENTS} rated events, live on Friday", play_to_friday)
        step("a score in each at once", score_in_each)
        step("one of them ends", end_one)
        step("the next ratings, which read it all again", ratings, 0)
        step("a score in each of the others", score_in_each)


def _play_out(play):
    for score in play.scores(every=8000 // FORECASTS):
        play.post(scores=[score])
    wait_until(lambda: play.read("history")["complete"], 120)
