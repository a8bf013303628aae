"""Replaying a real event from a history folder."""

from datetime import UTC, datetime, time
from pathlib import Path

from rich.console import Console
from rich.progress import track

from app.errors import InvalidError, NotFoundError
from app.history.folder import read_folder
from app.replay import script
from app.replay.leaderboard import leaderboard
from app.replay.sender import sending, server_key
from app.settings import Settings
from sim_core.model import Model
from sim_core.past_event import past_event

_UNPACED_STEP_SECONDS = 600  # of the event's time: a few hundred snapshots in all


def replay_event(
    settings: Settings,
    folder: Path,
    event_id: str,
    tournament_id: str,
    url: str,
    speed: float | None,
) -> None:
    key = server_key(settings, url)
    history = read_folder(folder).event(event_id)
    if history.events.is_empty():
        raise NotFoundError(f"{folder} has no event '{event_id}'; events.csv lists those it has")
    try:
        # The skills are not sent: the server has its own ratings.
        tournament, facts = past_event(history, event_id, Model().newcomer)
    except ValueError as error:
        raise InvalidError(f"Event '{event_id}' cannot be replayed: {error}") from None
    name, tour, day = history.events.select("name", "tour", "start_date").row(0)
    names = dict(history.entries.select("player_id", "player_name").rows())
    definition = {"name": name, "tour": tour, "start_date": day.isoformat()}
    start = datetime.combine(day, time(12), UTC).timestamp()
    steps = script.steps(tournament, facts, start, 1 if speed else _UNPACED_STEP_SECONDS)

    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    with sending(url, key, tournament_id) as sender:
        created = sender.put(definition | script.opening(tournament, names, with_skills=False))
        console.print(f"Playing {name} into {url}/v1/tournaments/{tournament_id}/predictions")
        if unrated := len(created["skills"]["newcomer"]):
            console.print(f"{unrated} of {len(names)} players are unrated, and start as newcomers")
        if created["seq"] > 1:
            console.print("The server has this tournament already; --id plays it afresh as another")
        *_, seq = track(sender.play(steps, speed), "", len(steps), console=console, transient=True)
        console.print(leaderboard(sender.predictions(seq)), soft_wrap=False)
