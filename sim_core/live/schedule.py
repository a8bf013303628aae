"""When each hole was or will be played, which decides who shares which conditions."""

import numpy as np

from sim_core.arrays import Bools, Floats, Ints
from sim_core.facts import Facts, Wind
from sim_core.jit import lean_kernel
from sim_core.model import ConditionsModel
from sim_core.rules.cards import Cards
from sim_core.tournament import HOLES, Tournament

HOUR = 3600.0
DAY = 24 * HOUR
HOLE_SECONDS = 15 * 60.0
_WIND_REACH = 3 * HOUR  # a reading holds this long, then fades over as long again


def hole_times(tournament: Tournament, facts: Facts, cards: Cards, begun: Bools) -> Floats:
    """Unix seconds by player, round and hole. "Now" is the time of the latest score.

    A hole with no time of its own gets

        start + 15 minutes * its place in the round + max(now - when his next hole was due, 0)

    where the last term is only for holes still ahead of him. A stray score, in a round that he has
    not `begun`, says nothing of when that round is played.
    """
    at = np.where(cards.posted & begun[..., None], facts.at, np.nan).astype(float, "C", copy=False)
    start = tournament.tee_sheet.time.copy()
    now = _start_by_pace(at, cards.nth, start)
    _impute_starts(start, max(now, 0.0))
    _fill_times(at, cards.nth, cards.reached * begun, start, now)
    return at


@lean_kernel
def _start_by_pace(at: Floats, nth: Ints, start: Floats) -> float:
    """A card's own pace outranks its tee time: it restarts the clock at each score. Returns now."""
    now = -np.inf
    for player in range(len(at)):
        for number in range(at.shape[1]):
            paced = -np.inf
            for hole in range(HOLES):
                time = at[player, number, hole]
                if not np.isnan(time):
                    now = max(now, time)
                    paced = max(paced, time - (nth[player, number, hole] + 1) * HOLE_SECONDS)
            if paced > -np.inf:
                start[player, number] = paced
    return now


@lean_kernel
def _fill_times(at: Floats, nth: Ints, reached: Ints, start: Floats, now: float) -> None:
    for player in range(len(at)):
        for number in range(at.shape[1]):
            began, done = start[player, number], reached[player, number]
            delay = max(now - (began + (done + 1) * HOLE_SECONDS), 0.0)
            for hole in range(HOLES):
                if np.isnan(at[player, number, hole]):
                    place = nth[player, number, hole]
                    planned = began + (place + 1) * HOLE_SECONDS
                    at[player, number, hole] = planned + delay * (place >= done)


def _impute_starts(start: Floats, now: float) -> None:
    """Round 2 swaps the waves of round 1; otherwise the unknown go out together, a day on."""
    middle, ordered = now - DAY, np.sort(start, 0)  # the unknown come last
    for number, known in enumerate(np.isfinite(start).sum(0).tolist()):
        middle = _median(ordered[:known, number]) if known else middle + DAY
        if known < len(start):
            unknown = np.isnan(column := start[:, number])
            column[unknown] = middle
            if number == 1:
                first = np.sort(start[:, 0])
                opposite = (np.searchsorted(first, start[:, 0]) + len(first) // 2) % len(first)
                column[unknown] += (first[opposite] - _median(first))[unknown]


def _median(ordered: Floats) -> float:
    return float(ordered[(len(ordered) - 1) // 2] + ordered[len(ordered) // 2]) / 2


def wind_strokes(
    tournament: Tournament,
    wind: tuple[Wind, ...],
    cards: Cards,
    times: Floats,
    model: ConditionsModel,
) -> Floats:
    """What the wind adds at each hole's time, in strokes a round.

    wind = per_mph * (mph - calm_mph) * clip(2 - hours to the nearest reading / 3, 0, 1)
    """
    strokes = np.zeros(times.shape)
    for index, (moments, mph, trust) in tournament.derived(_wind_curves, wind).items():
        on_course = cards.course == index
        here = times[on_course]
        excess = np.interp(here, moments, mph) - model.calm_mph
        strokes[on_course] = model.per_mph * excess * np.interp(here, moments, trust)
    return strokes


def _wind_curves(
    tournament: Tournament, wind: tuple[Wind, ...]
) -> dict[int, tuple[Floats, Floats, Floats]]:
    """For each course with readings: times between which speed and trust are linear, and those."""
    curves = {}
    for index, course in enumerate(tournament.courses):
        # A course's own reading replaces a general one of the same moment.
        if mph := {w.time: w.mph for scope in (None, course.id) for w in wind if w.course == scope}:
            read_at, speeds = np.array(sorted(mph.items()), float).T
            fading = read_at[:, None] + _WIND_REACH * np.arange(-2, 3)
            moments = np.union1d(fading, (read_at[1:] + read_at[:-1]) / 2)
            after = np.searchsorted(read_at[:-1], moments)
            gap = np.minimum(abs(read_at[after] - moments), abs(moments - read_at[after - 1]))
            trust = np.clip(2 - gap / _WIND_REACH, 0, 1)
            curves[index] = moments, np.interp(moments, read_at, speeds), trust
    return curves
