"""What each golfer brings to a pool that is scored by strokes.

Scores are by part, golfer and simulation. The parts are the rounds, if each counts by itself, and
then the total. ABSENT and NO_PICK follow the golfers.
"""

import numpy as np

from sim_core.arrays import Bools, Ints
from sim_core.live.situation import Situation
from sim_core.markets.pool_rules import OUT, Pool
from sim_core.markets.sample import Sample, round_scores
from sim_core.simulate.draws import Draws


def simulated(pool: Pool, start: Ints, batch: Draws, rows: Ints) -> Ints:
    """Of these golfers only, though the worst score is the whole field's."""
    completed = np.arange(len(batch.totals), dtype=np.int16)[:, None, None] < batch.completed
    scores = round_scores(batch.totals, start)
    worst = _fields_worst(scores, completed)
    return _parts(pool, start[rows], _filled(pool, scores[:, rows], completed[:, rows], worst))


def so_far(pool: Pool, situation: Situation) -> tuple[Ints, Ints]:
    """On the holes played and the rounds known to be missed; and what comes from the latter."""
    field = situation.field
    scores = (situation.cards.score * field.begun).T[: field.rounds, :, None].astype(np.int16)
    plays = (np.arange(field.rounds)[:, None] < field.last_round)[..., None]
    rounds = _filled(pool, scores, plays, _fields_worst(scores, plays))
    missed = rounds * ~_with_absent(plays) * (rounds < OUT)
    return _parts(pool, field.start, rounds), _parts(pool, 0 * field.start, missed)


def extremes(pool: Pool, sample: Sample) -> Ints:
    """Each golfer's best and worst, as two simulations."""
    reach = sample.reach
    best, worst = reach.best[..., None], reach.worst[..., None]
    may, sure = reach.may[..., None], reach.sure[..., None]
    least = most = _missed(pool, worst, may, _fields_worst(worst, may))
    if pool.missed_round in ("worst", "average"):
        # Others may withdraw, leaving only those already in.
        anyone = best.min(1, keepdims=True).clip(max=0)
        least = np.where(sure, best, anyone).max(1, keepdims=True)
        most = _fields_worst(worst, may)
    if pool.missed_round == "average":
        own = _missed(pool, best, sure, _fields_worst(best, sure))[:, :-1]  # if he plays no more
        started, ahead = sure.any(0), may & ~sure
        low = np.minimum(np.where(started, own, least), best.min(0, where=ahead, initial=OUT))
        high = np.maximum(np.where(started, own, most), worst.max(0, where=ahead, initial=-OUT))
        least, most = np.concatenate([low, least], 1), np.concatenate([high, most], 1)
    best, worst, may, sure = map(_with_absent, (best, worst, may, sure))
    best = np.where(sure, best, np.where(may, np.minimum(best, least), least))
    worst = np.where(sure, worst, np.where(may, np.maximum(worst, most), most))
    return _parts(pool, sample.situation.field.start, np.concatenate([best, worst], -1))


def either(chosen: Bools, these: Ints | int, those: Ints | int) -> Ints:
    """`np.where` without a branch, which on a simulated mask makes it several times as fast."""
    found = np.subtract(these, those)
    found *= chosen
    found += those
    return np.asarray(found)


def _filled(pool: Pool, scores: Ints, completed: Bools, worst: Ints) -> Ints:
    missed = _missed(pool, scores, completed, worst)
    return either(_with_absent(completed), _with_absent(scores), missed)


def _with_absent(by_golfer: np.ndarray) -> np.ndarray:
    return np.concatenate([by_golfer, np.zeros_like(by_golfer[:, :1])], 1)


def _missed(pool: Pool, scores: Ints, completed: Bools, worst: Ints) -> Ints:
    """The score for missing each round. Only an average differs from golfer to golfer."""
    if pool.missed_round == "worst":
        return worst
    if pool.missed_round == "average":  # a half goes against him; with no round, it is the worst
        played = _with_absent(completed).sum(0, np.int16)
        total = _with_absent(scores * completed).sum(0, np.int16)
        average = (2 * total + played) // (2 * played).clip(min=1)
        return either(played > 0, average, worst)
    score = OUT if pool.missed_round == "eliminated" else pool.missed_round
    return np.full((len(scores), 1, scores.shape[-1]), score, np.int16)


def _fields_worst(scores: Ints, completed: Bools) -> Ints:
    worst = either(completed, scores, -OUT).max(1, keepdims=True)
    return np.where(worst == -OUT, 0, worst)


def _parts(pool: Pool, start: Ints, rounds: Ints) -> Ints:
    rounds = np.concatenate([rounds, np.full_like(rounds[:, :1], OUT)], 1)
    total = rounds.sum(0, np.int32) + np.append(start, [0, 0])[:, None].astype(np.int32)
    total = either(total > OUT // 2, OUT, total).astype(np.int16)[None]
    return np.concatenate([rounds, total], dtype=np.int16) if pool.each_round else total
