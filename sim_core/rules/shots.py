"""Which holes have shots, and which of those a player cannot have got to."""

import numpy as np

from sim_core.arrays import Bools, Ints, by_card
from sim_core.facts import MAX_ROUNDS, Facts
from sim_core.shot_record import PLAYOFF, ShotRecord, joined
from sim_core.tournament import HOLES, Tournament

_MOST_SKIPPED = 2  # holes in a row with no score and no shot, which a feed may have lost


def holes_with_shots(
    tournament: Tournament, facts: Facts, nth: Ints, reached: Ints
) -> tuple[Bools, Bools]:
    """By player, round and hole: those that count, and the strays.

    From his latest score, or else from his first shot, each hole with shots must follow closely
    on the one before. A shot further on was probably sent for the wrong hole, so it waits until
    play gets there. If it was right after all, that hole's score soon says so.
    """
    strays = np.zeros(nth.shape, bool)
    if not facts.shots:
        return strays, strays
    flags = np.frombuffer(joined(facts.records(tournament), _flags, _flags), bool)
    reported = flags.reshape(len(nth), -1, HOLES)[:, : tournament.rounds]
    far_ahead = reported & (nth > (reached + _MOST_SKIPPED)[..., None])
    for row, index in np.argwhere(by_card(far_ahead)).tolist():
        order, holes = nth[row, index], reported[row, index]
        places = sorted(order[holes].tolist())
        got_to = reached[row, index] or places[0]
        for place in places:
            if got_to <= place <= got_to + _MOST_SKIPPED:
                got_to = place + 1
        for hole in np.flatnonzero(holes & (order >= got_to)).tolist():
            key = tournament.players[row].id, index + 1, hole + 1
            strays[row, index, hole] = key not in facts.supposed_shots
    return reported & ~strays, strays


def _flags(record: ShotRecord) -> bytes:
    flags = bytearray(MAX_ROUNDS * HOLES)
    for number, hole in record.holes:
        if PLAYOFF < number <= MAX_ROUNDS:
            flags[(number - 1) * HOLES + hole - 1] = True
    return bytes(flags)
