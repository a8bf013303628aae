"""From golfers' scores to entries' keys: an entry's score, then its tie-break. Low is good."""

from typing import NamedTuple

import numpy as np

from sim_core.arrays import Ints, aligned
from sim_core.jit import lean_kernel
from sim_core.markets.pool_rules import OUT, Pool
from sim_core.markets.ranking import UNPLACED

ELIMINATED = 1 << 62  # the key of an entry with too few golfers left
SCORE_STEP = 1 << 31  # in a key; the tie-break lies below it

_NO_SCORE = SCORE_STEP - 1  # of an entry that is eliminated
_BELOW_ALL = -(1 << 30)  # the nearer to this, the better a golfer
_WORST_GUESS = 127  # strokes out; so with no winner, all guesses are as good


class Leading(NamedTuple):
    """By simulation. `entries` and `order` are of a shortlist that holds every paid place."""

    lowest: Ints  # keys, one more than there are places
    entries: Ints
    order: Ints  # as `Ranking` takes it


class Scorer:
    """`golfers` is by part, golfer and simulation, with the total as its last part.

    `winning` is each simulation's winning score. Without it, ties are left unbroken.
    """

    def __init__(self, pool: Pool, golfers: Ints, winning: Ints | None = None) -> None:
        self._count, self._picks = pool.count, np.ascontiguousarray(pool.picks, np.int64)
        parts = golfers[:-1] if pool.each_round else golfers
        self._parts = aligned(np.int32, *parts.shape)
        self._parts[:] = parts
        breaks, marks, self._most = golfers[-1, :0], np.full(len(pool.picks), _BELOW_ALL), 0
        if winning is not None and pool.ties == "best_golfer":
            breaks, self._most = golfers[-1], SCORE_STEP - 1
        elif winning is not None and pool.ties == "winning_score":
            assert pool.guesses is not None
            breaks, marks = np.broadcast_to(winning, golfers[-1].shape), pool.guesses
            self._most = _WORST_GUESS
        self._breaks, self._marks = np.array(breaks, np.int32, order="C"), marks.astype(np.int64)
        self.sims = golfers.shape[-1]

    def keys(self) -> Ints:
        """By simulation and entry."""
        return self._shortlist(self._scores(), np.full(self.sims, _NO_SCORE, np.int32))[1]

    def leading(self, places: int) -> Leading:
        scores = self._scores()
        entries, keys = self._shortlist(scores, _line(scores, places + 1))
        lowest = np.full((self.sims, places + 1), ELIMINATED)
        lowest[:, : keys.shape[1]] = np.sort(keys)[:, : places + 1]
        order = np.empty(keys.shape, np.int32)
        _count_ahead(keys, lowest, order)
        return Leading(lowest, entries, order)

    def _scores(self) -> Ints:
        """By entry and simulation."""
        scores = aligned(np.int32, len(self._picks), self.sims)
        space = aligned(np.int32, self._count + 3, self.sims)
        _score_entries(self._parts, self._picks, self._count, space, scores)
        return scores

    def _shortlist(self, scores: Ints, line: Ints) -> tuple[Ints, Ints]:
        """By simulation: the entries that are on or inside its line, and their keys."""
        shape = self.sims, (scores <= line).sum(0, np.min_scalar_type(len(scores))).max()
        entries, keys = np.zeros(shape, np.int32), np.full(shape, ELIMINATED)
        ties, listed = (self._picks, self._breaks, self._marks, self._most), np.zeros_like(line)
        _list_entries(scores, line, *ties, listed, entries, keys)
        return entries, keys


def _line(scores: Ints, wanted: int) -> Ints:
    """By simulation, a score that at least `wanted` entries reach, and seldom many more.

    The entries are dealt into twice that many hands, and half of the hands' best reach it.
    """
    hands, (entries, sims) = 2 * wanted, scores.shape
    if entries < hands:
        return np.full(sims, _NO_SCORE, np.int32)
    best = scores[: entries - entries % hands].reshape(-1, hands, sims).min(0)
    line: Ints = np.partition(best, wanted - 1, 0)[wanted - 1].clip(max=_NO_SCORE - 1)
    return line


@lean_kernel
def _score_entries(golfers: Ints, picks: Ints, count: int, space: Ints, scores: Ints) -> None:
    """Each pick is sifted down the best so far or, if fewer are dropped than count, the worst.

    The inner loops have no branch, so that they vectorise.
    """
    pick, outs, eliminated, kept = space[0], space[1], space[2], space[3:]
    sims, dropped = scores.shape[1], picks.shape[1] - count
    by_dropping = np.int32(dropped < count)
    sign, sifted = np.int32(1 - 2 * by_dropping), min(count, dropped)
    for entry in range(len(picks)):
        total = scores[entry]
        for sim in range(sims):
            total[sim], eliminated[sim] = 0, 0
        for part in range(len(golfers)):
            for sim in range(sims):
                outs[sim] = 0
            for nth in range(picks.shape[1]):
                own = golfers[part, picks[entry, nth]]
                for sim in range(sims):
                    pick[sim] = sign * own[sim]
                    total[sim] += by_dropping * own[sim]
                    outs[sim] += own[sim] == OUT
                for place in range(min(sifted, nth + 1)):
                    row, floor = kept[place], np.int32(_NO_SCORE if place == nth else -_NO_SCORE)
                    for sim in range(sims):
                        old, new = max(row[sim], floor), pick[sim]  # a new place starts empty
                        row[sim], pick[sim] = min(old, new), max(old, new)
            for place in range(sifted):
                row = kept[place]
                for sim in range(sims):
                    total[sim] += row[sim]
            for sim in range(sims):
                eliminated[sim] |= outs[sim] > dropped
        for sim in range(sims):
            total[sim] = _NO_SCORE if eliminated[sim] else total[sim]


@lean_kernel
def _list_entries(
    scores: Ints,
    line: Ints,
    picks: Ints,
    breaks: Ints,
    marks: Ints,
    most: int,
    listed: Ints,
    entries: Ints,
    keys: Ints,
) -> None:
    """The tie-break is how far the lowest `breaks` of its picks is from its mark, up to `most`."""
    for entry in range(len(scores)):
        own = scores[entry]
        for sim in range(len(line)):
            if own[sim] > line[sim]:
                continue
            least = OUT
            for nth in range(picks.shape[1] if most else 0):
                least = min(least, breaks[picks[entry, nth], sim])
            key = own[sim] * SCORE_STEP + min(abs(least - marks[entry]), most)
            keys[sim, listed[sim]] = ELIMINATED if own[sim] == _NO_SCORE else key
            entries[sim, listed[sim]] = entry
            listed[sim] += 1


@lean_kernel
def _count_ahead(keys: Ints, lowest: Ints, order: Ints) -> None:
    """By a search without a branch. An entry behind the last paid place is left unplaced."""
    for sim in range(len(keys)):
        row, best, ranks = keys[sim], lowest[sim], order[sim]
        line = min(best[-2], ELIMINATED - 1)
        for entry in range(len(row)):
            ranks[entry] = UNPLACED
            if row[entry] <= line:
                ahead, left = 0, len(best)
                while left > 1:
                    half = left // 2
                    ahead += half * (best[np.uint64(ahead + half - 1)] < row[entry])
                    left -= half
                ranks[entry] = ahead
