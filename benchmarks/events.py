"""Whole events as the requests that play them: real ones from a history folder, or generated."""

from collections.abc import Iterator
from datetime import UTC, datetime, time
from pathlib import Path
from typing import NamedTuple

from app.history.folder import read_folder
from app.model_file import load_model
from app.replay import script
from app.replay.script import Json, Step
from sim_core.generate import simulated_event
from sim_core.past_event import past_event

START = 1.7e9


class Event(NamedTuple):
    definition: Json
    steps: list[Step]


def generated(every: float, seed: int = 0, players: int = 156) -> Event:
    """With a step `every` so many seconds of play."""
    tournament, facts = simulated_event(load_model(), seed, players, START)
    opening = script.opening(tournament, {p.id: p.id for p in tournament.players}, with_skills=True)
    label = {"name": f"Generated {seed}", "simulated": True}
    return Event(label | opening, script.steps(tournament, facts, START, every))


def real(every: float, folder: Path, event_id: str | None = None) -> Iterator[Event]:
    """That event, or each that has hole scores, the latest first."""
    history = read_folder(folder)
    scored = set(history.holes["event_id"])
    listed = history.events.sort("start_date", descending=True)
    for id_, name, day in listed.select("event_id", "name", "start_date").rows():
        if id_ in scored and event_id in (None, id_):
            one = history.event(id_)
            tournament, facts = past_event(one, id_, load_model().newcomer)
            names = dict(one.entries.select("player_id", "player_name").rows())
            start = datetime.combine(day, time(12), UTC).timestamp()
            opening = script.opening(tournament, names, with_skills=False)
            yield Event({"name": name} | opening, script.steps(tournament, facts, start, every))
