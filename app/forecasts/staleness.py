"""When a tournament is stale for want of news. It follows from the log, with no clock."""

import numpy as np

from cutline.inputs.to_core import Inputs
from sim_core.facts import Facts
from sim_core.rules.standings import Standings
from sim_core.tournament import HOLES

NO_NEWS_SECONDS = 30 * 60.0  # two holes' time, so that even one group alone is heard from
# Once the others have played on for so long without a player, he is a gap and is not waited for.
_LEFT_BEHIND_SECONDS = 3600.0


def stale_at(inputs: Inputs, standings: Standings) -> float | None:
    """In Unix seconds, unless news comes first. None while there is no play to wait for."""
    due = _play_due(inputs, standings)
    return None if due is None else max(due, inputs.news_at or inputs.created_at) + NO_NEWS_SECONDS


def _play_due(inputs: Inputs, standings: Standings) -> float | None:
    """From when play should be under way: 0 if it is already."""
    facts = inputs.facts
    active = np.array(standings.player_status) == "active"
    is_stopped = standings.status in ("suspended", "cancelled", "final")
    if is_stopped or _is_totals_only(facts) or not active.any():
        return None
    if standings.status == "playoff":
        return 0 if standings.position.count(1) > 1 else None

    rounds, thru = np.array(standings.round), np.array(standings.thru)
    heard_at = np.fmax.reduce(facts.at.reshape(len(rounds), -1), axis=1)  # NaN if never
    left_behind_at = np.fmax.reduce(heard_at, initial=0) - _LEFT_BEHIND_SECONDS
    field_round = int(np.median(rounds[active]))

    holes_left = HOLES - thru
    for row, number, _ in standings.gaps:
        holes_left[row] -= number == rounds[row]
    on_course = active & (thru > 0) & (rounds >= field_round) & ~(heard_at < left_behind_at)
    if holes_left[on_course].sum() > 1:  # a round's one last hole is more likely lost than unplayed
        return 0

    # A round's first balls are in play, and nobody has finished a hole of it.
    if standings.status == "live" and not thru[rounds == rounds.max()].any():
        return 0

    times = inputs.tournament.tee_sheet.time
    next_round = np.maximum(rounds + (thru > 0), field_round)
    to_start = active[:, None] & (np.arange(1, times.shape[1] + 1) >= next_round[:, None])
    awaited = times[to_start & (times >= left_behind_at)]
    return float(awaited.min()) if awaited.size else None


def _is_totals_only(facts: Facts) -> bool:
    """Such a sender is silent all through each round, and may report it at any time after."""
    return bool(facts.round_strokes.any() and not (facts.strokes.any() or facts.running_totals))
