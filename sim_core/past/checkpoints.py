"""A finished event as it stood at some moment, with nothing that gives away what came next."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sim_core.facts import Facts
from sim_core.live.schedule import HOLE_SECONDS
from sim_core.tournament import HOLES, TeeTime, Tournament

_DRAWN_ROUNDS = 2  # their tee sheets come out before play; later ones follow the scores


class Checkpoint(NamedTuple):
    name: str
    round: int
    clock: float  # Unix seconds; minus infinity is the round's start, and infinity its end


def usual_checkpoints(tournament: Tournament, facts: Facts) -> list[Checkpoint]:
    """Before play, and the middle and end of each round; late in the last, not at its end."""
    moments = [Checkpoint("pre", 1, -np.inf)]
    for number in range(1, tournament.rounds + 1):
        at = facts.at[:, number - 1]
        times = np.sort(at[np.isfinite(at)]).tolist()
        if times:
            moments.append(Checkpoint(f"r{number}_half", number, times[len(times) // 2]))
        if number < tournament.rounds:
            moments.append(Checkpoint(f"r{number}_end", number, np.inf))
        elif times:
            moments.append(Checkpoint(f"r{number}_late", number, times[int(len(times) * 0.9)]))
    return moments


def known_at(tournament: Tournament, whole: Facts, moment: Checkpoint) -> tuple[Tournament, Facts]:
    """Earlier rounds whole, and this round's holes posted by the clock."""
    today, tee = moment.round - 1, tournament.tee_sheet.time
    earlier = np.arange(tournament.rounds) < today

    def by_now(times: np.ndarray) -> np.ndarray:
        known = np.zeros(times.shape, bool)
        known[:, earlier] = True
        known[:, today] = np.nan_to_num(times[:, today], nan=np.finfo(float).max) <= moment.clock
        return known

    posted = by_now(whole.at) & (whole.strokes > 0)
    totals = by_now(tee + HOLES * HOLE_SECONDS) & (whole.round_strokes > 0)
    begun = (whole.strokes[:, today] > 0).any(-1) | (whole.round_strokes[:, today] > 0)
    started = moment.clock == np.inf or bool((tee[:, today] <= moment.clock).any())
    over = started and (posted == (whole.strokes > 0))[:, today].all()
    over = over and (totals == (whole.round_strokes > 0))[:, today].all()

    # A withdrawal is known once the round left unfinished ends, or the round not begun starts.
    exits = {
        player_id: leaving
        for player_id, leaving in whole.exits.items()
        if leaving.round is not None
        if leaving.round < moment.round
        or (
            leaving.round == moment.round
            and (over if begun[tournament.player_index[player_id]] else started)
        )
    }
    finished = np.arange(tournament.rounds) < today + over
    facts = Facts(
        strokes=whole.strokes * posted,
        at=np.where(posted, whole.at, np.nan),
        round_strokes=whole.round_strokes * totals,
        categories=np.where(finished[:, None], whole.categories, np.nan),
        exits=exits,
        wind=whole.wind,
        decimal_odds=whole.decimal_odds,
    )
    return replace(tournament, tee_times=_known_tee_times(tournament, moment.round)), facts


def _known_tee_times(tournament: Tournament, number: int) -> tuple[TeeTime, ...]:
    """The sheets that are out, and the course rotation up to the cut."""
    sheets = max(number, _DRAWN_ROUNDS)
    rotation = tournament.cut.after_round if tournament.cut else _DRAWN_ROUNDS
    tees = {
        (tee.player_id, tee.round): tee
        if tee.round <= sheets
        else replace(tee, time=None, start_hole=None)
        for tee in tournament.tee_times
        if tee.round <= max(sheets, rotation)
    }
    # A missing card must not show: give him a course that he has not played.
    courses, rounds = [course.id for course in tournament.courses], range(1, rotation + 1)
    for player_id in tournament.player_index if len(courses) > 1 else ():
        his = {tees[player_id, n].course for n in rounds if (player_id, n) in tees}
        unplayed = (course for course in courses if course not in his)
        for n in rounds:
            if (player_id, n) not in tees:
                tees[player_id, n] = TeeTime(player_id, n, course=next(unplayed, None))
    return tuple(tees.values())
