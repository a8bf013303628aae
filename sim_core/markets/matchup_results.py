"""What players are compared by in a matchup over a round or the tournament. Lower wins."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sim_core.arrays import Bools, Ints
from sim_core.live.situation import Situation
from sim_core.markets import playoffs
from sim_core.markets.finish import finish_order
from sim_core.markets.sample import Sample
from sim_core.simulate import kernel
from sim_core.tournament import HOLES

PER_HOLE = 1 << 14  # one more hole completed outweighs any score
ABSENT = 1 << 24  # the result of one who does not start
_WON = PER_HOLE // 2  # off the result of the event's winner, where a playoff counts


class Results(NamedTuple):
    """By player, as they were asked for."""

    batches: Iterator[Ints]  # and by simulation, in 32 bits
    may_start: Bools
    started: Bools
    best: Ints  # that the facts allow, given that he starts
    worst: Ints


def teed_off(situation: Situation, number: int) -> Bools:
    """By player: he has hit a shot in this round."""
    cards, field, index = situation.cards, situation.field, number - 1
    begun: Bools = cards.played[:, index].any(-1) & field.begun[:, index]
    for row, ball in situation.balls.items():
        begun[row] |= ball.round >= number and ball.shot.strokes > 0
    status = np.array(field.status)
    left_in_it = np.isin(status, ("wd", "dq")) & (field.last_round == index)
    begun |= left_in_it & cards.has_shots[:, index].any(-1)
    begun &= status != "dns"
    return begun


def over_rounds(sample: Sample, rows: Ints, number: int | None) -> Results:
    """Over round `number`, or else over the tournament."""
    situation, reach, first = sample.situation, sample.reach, (number or 1) - 1
    field, begun = situation.field, teed_off(situation, first + 1)[rows]
    due, earliest = begun | (field.last_round[rows] > first), max(first - 1, 0)

    def batches() -> Iterator[Ints]:
        own = sample.places[rows]
        for batch in sample.batches:
            completed, withdrew = batch.completed[own], batch.state[own] == kernel.WITHDRAWN
            totals = batch.totals[earliest:number, own]
            found = _results(situation, rows, number, totals, completed, withdrew)
            # Whoever is simulated to withdraw in a round has teed off in it.
            starts = (completed > first) | (completed == first) & withdrew & due[:, None]
            found[~starts] = ABSENT
            yield found

    furthest, surely = reach.may[:, rows].sum(0), reach.sure[:, rows].sum(0)
    if number:  # a gap in an earlier card cannot undo a whole one
        is_in = reach.may[first, rows] & ~field.remaining[rows, first].any(-1)
        surely = np.maximum(surely, number * is_in)
    has_left = np.isin(np.array(field.status)[rows], ("wd", "dq", "dns"))
    best, worst = _results(
        situation,
        rows,
        number,
        np.stack([reach.best_total[earliest:number, rows]] * 2, -1),
        np.stack([furthest, surely], -1),
        np.stack([has_left, has_left | (surely < furthest)], -1),
    ).T
    may_start = reach.may[first, rows] | begun & ~field.active[rows]
    return Results(batches(), may_start, begun | reach.sure[first, rows], best, worst)


def with_champion(sample: Sample, rows: Ints) -> Results:
    """Over the tournament, with its winner ahead of those whom he beats in a playoff."""
    found, (may, must) = over_rounds(sample, rows, None), playoffs.may_win(sample)

    def batches() -> Iterator[Ints]:
        first = 0
        for results, batch in zip(found.batches, sample.batches, strict=True):
            results[playoffs.champions(batch, finish_order(batch), first)[rows]] -= _WON
            first += results.shape[1]
            yield results

    best, worst = found.best - _WON * may[rows], found.worst - _WON * must[rows]
    return found._replace(batches=batches(), best=best, worst=worst)


def _results(
    situation: Situation,
    rows: Ints,
    number: int | None,
    totals: Ints,
    completed: Ints,
    withdrew: Bools,
) -> Ints:
    """By player and simulation. One who withdraws stops where his card stops now.

    `totals` are after each round that counts and, first, after any round just before those.
    """
    cards, rounds = situation.cards, situation.field.rounds
    first, last = (0, rounds) if number is None else (number - 1, number)
    start = situation.field.start[rows, None].astype(totals.dtype)
    score = np.zeros(completed.shape, totals.dtype) + start * (number is None)
    before = totals[0] if first else start
    for index, after in enumerate(totals[first - last :], first):
        score += (after - before) * (completed > index)
        before = after
    through = completed.clip(first, last)
    results = through.astype(np.int32)
    results *= -PER_HOLE * HOLES
    results += score

    # A card that he left is never whole, even if he was disqualified after its last hole.
    sides, sims = np.divmod(np.flatnonzero(withdrew), withdrew.shape[1])
    through = through[sides, sims]
    card = rows[sides], np.minimum(through, rounds - 1)
    part = cards.score - PER_HOLE * np.minimum(cards.played.sum(-1), HOLES - 1)
    results[sides, sims] += np.where(through < last, part[card], PER_HOLE * (number is None))
    return results
