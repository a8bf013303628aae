"""One snapshot, cut down for the history.

History is thinned by the progress of play and not by the clock, so a replay at any speed leaves
the same chart. A tournament has a fixed number of slots, and each keeps its latest snapshot.
A slot that two periods of play share keeps one of each, so that the close of a day is never lost.
"""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from cutline.inputs.to_core import Inputs
from cutline.prices.snapshot import PlayerRow, Snapshot
from sim_core.arrays import Floats
from sim_core.settled import single_precision
from sim_core.tournament import HOLES

# The rows of `Point.figures`. They are stored in this order, so a new one goes last.
FIGURES = (
    *("win", "top_5", "top_10", "top_20", "make_cut", "position", "score"),
    *("top_5_dead_heat", "top_10_dead_heat", "top_20_dead_heat"),
)

PLAY_SLOTS = 500  # closer together as the holes run out; slot 0 is before play
_PLAYOFF_SLOTS = 20  # by the favourite's chance
NIGHT_SECONDS = 6 * 3600  # no shorter pause in play closes a day


class Mark(NamedTuple):
    """What mending needs to know of a point."""

    seq: int
    slot: int
    last_score_at: float | None
    corrected_seq: int


class Noted(NamedTuple):
    """What a point is made from."""

    snapshot: Snapshot
    rounds: int
    corrected_seq: int


@dataclass(frozen=True)
class Point:
    slot: int
    seq: int
    sims: int
    status: str
    holes: float  # the mean number played by those still in
    written_at: float
    last_score_at: float | None
    players: list[str]
    figures: Floats  # 32-bit, by each of FIGURES and player; NaN for no position
    corrected_seq: int = 0  # the latest correction that it takes into account
    period: int = 0  # any two on different days, or in different rounds, differ in it

    @property
    def mark(self) -> Mark:
        return Mark(self.seq, self.slot, self.last_score_at, self.corrected_seq)


def noted(inputs: Inputs, snapshot: Snapshot) -> Noted:
    """`inputs` may be of a later write than the snapshot."""
    corrected = inputs.corrected
    if corrected.first_at and snapshot.last_score_at:
        played_at = corrected.last_played_at(inputs.tournament, inputs.facts)
        if played_at and played_at < snapshot.last_score_at.timestamp():
            snapshot = replace(snapshot, last_score_at=datetime.fromtimestamp(played_at, UTC))
    known = corrected.seq if corrected.seq <= snapshot.seq else 0
    return Noted(snapshot, inputs.definition.rounds, known)


def make_point(snapshot: Snapshot, rounds: int, corrected_seq: int = 0) -> Point:
    players, status = snapshot.players, snapshot.status
    columns = dict(zip(PlayerRow._fields, zip(*players, strict=True), strict=True))
    columns["score"] = tuple(each.score for each in players)
    exact = np.array([columns[name] for name in FIGURES], float)

    active = [each for each in players if each.status == "active"]
    played = [(each.round - 1) * HOLES + each.thru for each in active] or [rounds * HOLES]
    holes = sum(played) / len(played)
    if status == "final":
        slot = PLAY_SLOTS + _PLAYOFF_SLOTS + 2
    elif status == "playoff":
        slot = PLAY_SLOTS + 1 + round(_PLAYOFF_SLOTS * float(exact[0].max()))
    else:
        slot = ceil(PLAY_SLOTS * (1 - sqrt(max(1 - holes / (rounds * HOLES), 0))))
        slot = max(slot, int(any(columns["ball"])))  # the opening prices stay
    scored_at = snapshot.last_score_at.timestamp() if snapshot.last_score_at else None
    period = int(abs(scored_at or 0) // NIGHT_SECONDS) + max(columns["round"])
    return Point(
        slot=slot,
        seq=snapshot.seq,
        sims=snapshot.sims,
        status=status,
        holes=round(holes, 3),
        written_at=snapshot.written_at,
        last_score_at=scored_at,
        players=list(columns["id"]),
        figures=single_precision(exact),
        corrected_seq=corrected_seq,
        period=period if 0 < slot <= PLAY_SLOTS else 0,
    )


def thinned(points: list[Point]) -> list[Point]:
    """The latest in each slot and period, in the order written."""
    in_order = sorted(points, key=lambda point: (point.seq, point.corrected_seq))
    by_write = {point.seq: point for point in in_order}
    latest = {(point.slot, point.period): point for point in by_write.values()}
    return sorted(latest.values(), key=lambda point: point.seq)
