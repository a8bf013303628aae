"""A made-up history in a server's database, and its events as requests."""

from collections import defaultdict

from app.history.store import load_history, save_history
from cutline.replay import script
from sim_core.model import Model
from sim_core.past.event import past_event


def store(engine, history):
    with engine.begin() as connection:
        save_history(connection, history)


def stored(engine):
    with engine.connect() as connection:
        return load_history(connection)


def opening(history, event_id, **fields):
    """The PUT that creates the event, with every tee time and no skills."""
    event = history.event(event_id)
    tournament, facts = past_event(event, event_id, Model().newcomer)
    name, tour, day = event.events.select("name", "tour", "start_date").row(0)
    names = dict(event.entries.select("player_id", "player_name").rows())
    body = script.opening(tournament, names, with_skills=False)
    body["tee_times"] += [
        tee for step in script.steps(tournament, facts, 0) for tee in step.tee_times
    ]
    return body | {"name": name, "tour": tour, "start_date": str(day), "sims": 200} | fields


def whole_event(history, event_id):
    """One batch that plays the event to its end."""
    *play, result = script.steps(*past_event(history, event_id, Model().newcomer), 0)
    batch = defaultdict(list)
    for step in play:
        for part, reports in step.batch.items():
            batch[part] += reports
    return batch | result.batch
