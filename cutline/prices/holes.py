"""Live hole statistics as JSON. Figures are strokes to par, in Stableford too."""

from datetime import UTC, datetime
from math import isnan
from typing import Any

from typing_extensions import TypedDict

from cutline.prices.pricer import Pricer
from cutline.prices.schemas import example
from sim_core.markets.hole_stats import RESULTS, Session, Wave, sessions


class WaveStats(TypedDict):
    """`against_expectation` is `to_par` less what was expected of the same players: + is harder."""

    players: int
    to_par: float | None
    against_expectation: float | None
    eagles_or_better: int
    birdies: int
    pars: int
    bogeys: int
    doubles_or_worse: int


class HoleStats(TypedDict):
    """For the round's average player: `expected` before the event, and the model's `estimate`."""

    hole: int
    par: int
    yards: float | None
    expected: float
    estimate: float
    all: WaveStats
    early: WaveStats
    late: WaveStats


class RoundStats(TypedDict):
    course: str
    course_name: str | None
    round: int
    late_from: datetime | None
    holes: list[HoleStats]


_WAVE = {"players": 78, "to_par": 0.22, "against_expectation": 0.1} | dict(
    zip(RESULTS, (0, 8, 48, 19, 3), strict=True)
)
_HOLE = {"hole": 1, "par": 4, "yards": 445, "expected": 0.12, "estimate": 0.17}
_NOBODY = dict.fromkeys(_WAVE, 0) | {"to_par": None, "against_expectation": None}


@example(
    tournament_id="spring",
    seq=812,
    rounds=[
        {"course": "north", "course_name": None, "round": 1, "late_from": "2027-04-01T17:05:00Z"}
        | {"holes": [_HOLE | {"all": _WAVE, "early": _WAVE, "late": _NOBODY}]}
    ],
)
class Holes(TypedDict):
    tournament_id: str
    seq: int
    rounds: list[RoundStats]


def hole_stats(pricer: Pricer, number: int | None) -> dict[str, Any]:
    found = sorted(sessions(pricer.situation(), pricer.inputs.facts), key=lambda s: s.round)
    return {
        "tournament_id": pricer.inputs.tournament_id,
        "seq": pricer.inputs.seq,
        "rounds": [_round(pricer, each) for each in found if number in (None, each.round)],
    }


def _round(pricer: Pricer, session: Session) -> dict[str, Any]:
    course, late_from = pricer.inputs.definition.courses[session.course], session.late_from
    return {
        "course": course.id,
        "course_name": course.name,
        "round": session.round,
        "late_from": None if late_from is None else datetime.fromtimestamp(late_from, UTC),
        "holes": [
            {
                "hole": index + 1,
                "par": hole.par,
                "yards": hole.yards,
                "expected": _strokes(session.expected[index]),
                "estimate": _strokes(session.estimate[index]),
            }
            | {name: _wave(wave, index) for name, wave in session.waves.items()}
            for index, hole in enumerate(course.holes)
        ],
    }


def _wave(wave: Wave, index: int) -> dict[str, Any]:
    counts = wave.counts[index].tolist()
    return {
        "players": sum(counts),
        "to_par": _strokes(wave.to_par[index]),
        "against_expectation": _strokes(wave.to_par[index] - wave.expected[index]),
        **dict(zip(RESULTS, counts, strict=True)),
    }


def _strokes(value: float) -> float | None:
    return None if isnan(value) else round(float(value), 3)
