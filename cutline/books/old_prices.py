"""How old a sheet may be, when nobody has said.

A current book has followed our chances as play moved them, and an old one fits an earlier forecast.
A few holes change too little to tell, so a sheet may be from any moment that it does not rule out.
"""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cutline.books.book import Selection
from cutline.books.chances import Chances, play_so_far
from cutline.prices.pricer import Pricer
from sim_core.arrays import Floats
from sim_core.past.checkpoints import Checkpoint, known_at
from sim_core.reprs import counted

_ENOUGH_PRICES = 10
_LONGEST = 1e-3  # books offer little beyond this chance, however hopeless the player
_EVIDENCE = 3.0  # the log of a likelihood ratio: about 20 to 1
_SCORES_AGO = 4 ** np.arange(1, 9)
_IF_NEWER = "If they are newer, load them again and say when the book gave them."


class Given(NamedTuple):
    """How things stood when a book gave its prices."""

    chances: Chances
    play: str

    @classmethod
    def of(cls, pricer: Pricer, odds: dict[Selection, float]) -> "Given":
        return cls(Chances(pricer, odds), play_so_far(pricer.inputs))


class Dating(NamedTuple):
    sheet: Given
    older: dict[Selection, Given]  # the prices that count as from before the rest
    notes: list[str]


def before_round(pricer: Pricer, number: int) -> Pricer:
    """As things stood before anyone began that round."""
    return _as_of(pricer, _round_start(number))


def date_sheet(pricer: Pricer, odds: dict[Selection, float], now: Given) -> Dating:
    """No price is left with an edge that it lacked at a moment when the book may have given it."""
    earlier = {moment.name: _as_of(pricer, moment) for moment in _earlier_moments(pricer)}
    listed = _largest_market(odds)
    theirs = _log_odds([1 / odds[each] for each in listed])

    def fit(chances: Chances) -> float:
        if len(listed) < _ENOUGH_PRICES:
            return 0.0
        return _log_likelihood(theirs, _log_odds([chances[each].probability for each in listed]))

    fits = {name: fit(Chances(then, listed)) for name, then in earlier.items()}
    present = fit(now.chances)
    if (good := max([present, *fits.values()]) - _EVIDENCE) > present:
        best = max(fits, key=fits.__getitem__)
        note = (
            f"These prices fit the forecast from {best} far better than the present one, so they "
            f"count as prices from then. {_IF_NEWER}"
        )
        return Dating(Given.of(earlier[best], odds), {}, [note])

    edges = {each: price for each, price in odds.items() if _has_edge(now, each, price)}
    older: dict[Selection, Given] = {}
    for name, then in earlier.items():
        if edges and fits[name] >= good:
            given = Given.of(then, edges)
            older |= {each: given for each in edges if not _has_edge(given, each, edges[each])}
            edges = {each: price for each, price in edges.items() if each not in older}
    note = (
        f"Play has begun and these prices have no time. Marked {counted(len(older), 'price')} as "
        f"stale, whose edge may come only from play since. {_IF_NEWER}"
    )
    return Dating(now, older, [note] if older else [])


def _has_edge(given: Given, selection: Selection, price: float) -> bool:
    chance = given.chances[selection]
    return not chance.settled and chance.probability * price > 1


def _earlier_moments(pricer: Pricer) -> list[Checkpoint]:
    """The start of each round that has begun, and moments that crowd towards the present."""
    facts, cards = pricer.inputs.facts, pricer.situation().cards
    timed = (facts.strokes > 0) & np.isfinite(facts.at)
    rounds, times = np.nonzero(timed)[1] + 1, facts.at[timed]
    latest_first = np.lexsort((times, rounds))[::-1]
    moments: dict[tuple[int, float], Checkpoint] = {}
    for count in _SCORES_AGO[len(times) > _SCORES_AGO].tolist():
        score = latest_first[count - 1]
        when = int(rounds[score]), float(np.nextafter(times[score], -np.inf))
        moments[when] = Checkpoint(f"about {count:,} scores ago", *when)
    begun = np.flatnonzero((cards.played | cards.has_shots).any((0, 2))) + 1
    return [*map(_round_start, begun.tolist()), *moments.values()]


def _round_start(number: int) -> Checkpoint:
    return Checkpoint(f"before round {number}", number, -np.inf)


def _as_of(pricer: Pricer, moment: Checkpoint) -> Pricer:
    inputs = pricer.inputs
    _, facts = known_at(inputs.tournament, inputs.facts, moment)
    facts.skill_adjustments = inputs.facts.skill_adjustments  # so that only play differs
    earlier = replace(inputs, facts=facts, news_at=None, supposed=inputs.supposed + moment.name)
    return replace(pricer, inputs=earlier, at_hand=None)


def _largest_market(odds: dict[Selection, float]) -> list[Selection]:
    """Markets move together, so a second would count the same evidence again."""
    by_market = defaultdict(list)
    for each in odds:
        by_market[each.market, each.round, each.ties].append(each)
    return max(by_market.values(), key=len, default=[])


def _log_odds(chances: list[float]) -> Floats:
    kept = np.clip(chances, _LONGEST, 1 - _LONGEST)
    found: Floats = np.log(kept / (1 - kept))
    return found


def _log_likelihood(theirs: Floats, ours: Floats) -> float:
    """Of a rising line through the pairs. A margin only shifts or tilts it."""
    if not (np.ptp(theirs) and np.ptp(ours)):
        return 0.0
    correlation = np.clip(np.corrcoef(theirs, ours)[0, 1], 0, 1 - 1e-6)
    return float(-len(ours) / 2 * np.log(1 - correlation**2))
