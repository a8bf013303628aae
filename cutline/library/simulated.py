"""A tournament to try the library on. Nobody in it is real."""

from collections.abc import Iterator
from itertools import count
from math import ceil, inf
from typing import Any

import numpy as np

from cutline.library.arguments import EventArguments, chosen_model
from cutline.library.bodies import checked
from cutline.replay import script
from cutline.replay.invented import invented_names
from sim_core import generate
from sim_core.facts import Facts


def simulated_event(
    seed: int = 0, *, players: int = 156, rounds_played: float = 4, shots: bool = False
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The `tournament` and `batch` of a four-round event. 1.5 rounds is halfway through Friday.

    With `shots`, the batch has every stroke too, and the same scores.
    """
    asked = {"seed": seed, "players": players, "rounds_played": rounds_played, "shots": shots}
    arguments = checked(EventArguments, asked)
    model = chosen_model(None)
    tournament, facts = generate.simulated_event(model, arguments.seed, arguments.players)
    if arguments.shots:
        facts = generate.with_made_up_shots(tournament, facts, model, arguments.seed)
    names = dict(zip(tournament.player_index, _names(arguments.seed), strict=False))
    body: dict[str, Any] = {"name": "The Simulated Open", "simulated": True}
    body |= script.opening(tournament, names, with_skills=True)
    batch: dict[str, Any] = {}
    until = _time_after(facts, arguments.rounds_played)
    for step in script.steps(tournament, facts, float(np.nanmin(tournament.tee_sheet.time))):
        if step.time <= until:
            body["tee_times"] += step.tee_times
            for part, reports in step.batch.items():
                if part == "event":
                    batch.setdefault(part, {}).update(reports)
                else:
                    batch.setdefault(part, []).extend(reports)
    return body, batch


def _names(seed: int) -> Iterator[str]:
    """No two the same, so that a sheet or a book can go by names in a field of any size."""
    seen = set()
    for each in count(seed):
        for name in invented_names(each):
            if name not in seen:
                seen.add(name)
                yield name


def _time_after(facts: Facts, rounds: float) -> float:
    if rounds == 0:
        return -inf
    number = ceil(rounds) - 1
    times = facts.at[:, number][facts.strokes[:, number] > 0]
    if rounds == facts.at.shape[1] or not times.size:
        return inf
    return float(np.quantile(times, rounds - number))
