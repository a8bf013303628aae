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


def is_borne_out(tournament: Tournament, facts: Facts, hole: tuple[str, int, int]) -> bool:
    """Whether a holed shot may stand for a score, which would take its player to that hole.

    It may not if it is all alone, on a card with other news: its hole is not his first and has no
    other shot, and there is no news of the holes just before it or of the next. It is then a ball,
    and perhaps a stray.
    """
    player_id, number, own = hole
    shots = facts.shots[player_id].holes
    if number == PLAYOFF or len(shots[number, own]) > 1 or hole in facts.supposed_shots:
        return True
    card = tournament.player_index[player_id], number - 1
    scores = enumerate(facts.strokes[card].tolist(), 1)
    news = {each for each, strokes in scores if strokes or (number, each) in shots} - {own}
    near = {(own - 2 - skipped) % HOLES + 1 for skipped in range(_MOST_SKIPPED + 1)}
    start, following = tournament.tee_sheet.start_hole[card], own % HOLES + 1
    if following not in ((start,) if start else (1, 10)):
        near.add(following)
    return not news or own == (start or 1) or bool(news & near)


def _flags(record: ShotRecord) -> bytes:
    flags = bytearray(MAX_ROUNDS * HOLES)
    for number, hole in record.holes:
        if PLAYOFF < number <= MAX_ROUNDS:
            flags[(number - 1) * HOLES + hole - 1] = True
    return bytes(flags)
