"""Why a price moved: the earlier facts become the later ones a cause at a time, on the same draws.

The order is his own scores and shots, everyone else's, what was learnt of the course and the
conditions, what was learnt of the players, a trader's adjustments, and the naming of a playoff's
winner. Every step uses the later field and rules, so a change to either is left out of all six, as
is any other official result.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sim_core.arrays import Bools, Floats
from sim_core.facts import Facts
from sim_core.live.situation import Situation, assess
from sim_core.live.update import Posterior
from sim_core.tournament import Tournament

_OF_CARDS = ("strokes", "at", "round_strokes", "categories")
_ADJUSTMENTS = ("skill_adjustments", "round_adjustments")
_OF_PLAYERS = (
    "skill",
    "skill_variance",
    "holes_variance",
    "by_par",
    "form",
    "form_variance",
    "form_by_skill",
)


class Moment(NamedTuple):
    situation: Situation
    facts: Facts  # from which it was assessed


class Causes(NamedTuple):
    own_score: float
    others_scores: float
    conditions: float
    skill: float
    adjustments: float
    playoff: float


def causes(
    before: Moment,
    after: Moment,
    rows: Sequence[int],
    market: Callable[[Situation], Floats],
    threads: int = 1,
) -> list[Causes]:
    """For each of these rows of the later tournament, what each cause did to its chance.

    `market` simulates a situation, always with the same seed, and gives the chances by player.
    """
    latest, new = after
    tournament, model = latest.tournament, latest.model
    old = _carried_over(before.situation.tournament, before.facts, tournament)
    first = before.situation
    if (first.tournament, first.model) != (tournament, model):
        first = assess(tournament, old, model)
    adjustments = {name: getattr(old, name) for name in _ADJUSTMENTS}
    was, now = first.posterior, latest.posterior
    if is_adjusted := any(getattr(new, name) != stood for name, stood in adjustments.items()):
        now = assess(tournament, replace(new, **adjustments), model).posterior
    everyone = np.ones(len(tournament.players), bool)
    last = assess(tournament, _with_scores(tournament, old, new, everyone), model, was)

    def given(posterior: Posterior) -> Future[Floats]:
        return pool.submit(market, replace(last, posterior=posterior))

    def with_own_scores(row: int) -> Future[Floats]:
        facts = _with_scores(tournament, old, new, np.arange(len(everyone)) == row)
        if _same_scores(facts, old):
            return start
        return pool.submit(lambda: market(assess(tournament, facts, model, was)))

    with ThreadPoolExecutor(threads) as pool:
        start, scored, learnt = pool.submit(market, first), given(was), given(now)
        conditioned = given(replace(now, **{name: getattr(was, name) for name in _OF_PLAYERS}))
        decided = end = given(latest.posterior) if is_adjusted else learnt
        if new.winner_id != old.winner_id and latest.playoff:
            decided = pool.submit(market, latest)
        owns = [with_own_scores(row) for row in rows]
    found = []
    for row, own in zip(rows, owns, strict=True):
        steps = start, own, scored, conditioned, learnt, end, decided
        found.append(Causes(*np.diff([each.result()[row] for each in steps]).tolist()))
    return found


def _carried_over(earlier: Tournament, facts: Facts, later: Tournament) -> Facts:
    """The same facts, laid out for a field and a number of rounds that may have changed."""
    shared = [player.id for player in later.players if player.id in earlier.player_index]
    source, target = ([each.player_index[i] for i in shared] for each in (earlier, later))
    empty, rounds = Facts.empty(later), min(earlier.rounds, later.rounds)
    for name in _OF_CARDS:
        getattr(empty, name)[target, :rounds] = getattr(facts, name)[source, :rounds]
    return replace(facts, **{name: getattr(empty, name) for name in _OF_CARDS})


def _with_scores(tournament: Tournament, old: Facts, new: Facts, chosen: Bools) -> Facts:
    """The old facts, but with the chosen players' new cards, shots, exits and playoff holes."""
    ids = {player.id for player, taken in zip(tournament.players, chosen, strict=True) if taken}
    cards = {name: getattr(old, name).copy() for name in _OF_CARDS}
    for name, values in cards.items():
        values[chosen] = getattr(new, name)[chosen]
    return replace(
        old,
        exits={key: value for key, value in old.exits.items() if key not in ids}
        | {key: value for key, value in new.exits.items() if key in ids},
        playoff={key: value for key, value in old.playoff.items() if key[0] not in ids}
        | {key: value for key, value in new.playoff.items() if key[0] in ids},
        running_totals={k: value for k, value in old.running_totals.items() if k[0] not in ids}
        | {key: value for key, value in new.running_totals.items() if key[0] in ids},
        shots={key: value for key, value in old.shots.items() if key not in ids}
        | {key: value for key, value in new.shots.items() if key in ids},
        **cards,
    )


def _same_scores(one: Facts, other: Facts) -> bool:
    return (
        np.array_equal(one.strokes, other.strokes)
        and np.array_equal(one.round_strokes, other.round_strokes)
        and (one.exits, one.playoff) == (other.exits, other.playoff)
        and one.running_totals == other.running_totals
        and _shots(one) == _shots(other)
    )


def _shots(facts: Facts) -> dict[str, object]:
    return {player_id: record.holes for player_id, record in facts.shots.items()}
