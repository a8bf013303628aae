"""A trader's adjustments as the update reads them, in strokes a round.

A hole still to play has each in full. One that has been played is judged against what stood when it
was played, so that an adjustment is neither won back by older scores nor counted again by newer.
"""

from typing import NamedTuple

import numpy as np

from sim_core.adjustments import Adjustment, Card, RoundPart
from sim_core.arrays import Bools, Floats, Ints
from sim_core.facts import Facts
from sim_core.live.waves import split_waves, start_times
from sim_core.rules.cards import Cards
from sim_core.rules.field import Field
from sim_core.tournament import HOLES, Tournament


class Adjusted(NamedTuple):
    skill: Floats  # by player, as it stands
    skill_by_hole: Floats  # by player, round and hole
    harder: Floats  # the same


def adjusted(tournament: Tournament, facts: Facts, cards: Cards, field: Field) -> Adjusted | None:
    """None if nothing is."""
    if not (facts.skill_adjustments or facts.round_adjustments):
        return None
    skill, by_part = tournament.derived(
        _as_they_stood, dict(facts.skill_adjustments), dict(facts.round_adjustments)
    )
    nth, harder = np.where(cards.played, cards.nth, HOLES), np.zeros(cards.nth.shape)
    for part, stood in by_part.items():
        here, index = players_in(part, tournament, facts, cards, field), part.round - 1
        harder[:, index] += _at_holes(stood, nth[:, index]) * here[:, None]
    return Adjusted(skill[:, 0, HOLES], _at_holes(skill, nth), harder)


def _as_they_stood(
    tournament: Tournament, skills: dict[str, Adjustment], parts: dict[RoundPart, Adjustment]
) -> tuple[Floats, dict[RoundPart, Floats]]:
    """Skill by player and round, and each part by player. The last axis is as in `_stood`."""
    skill = np.zeros((len(tournament.players), tournament.rounds, HOLES + 1))
    for player_id, adjustment in skills.items():
        if (row := tournament.player_index.get(player_id)) is not None:
            skill[row] = [_stood(adjustment, (player_id, n + 1)) for n in range(tournament.rounds)]
    # Sorted, so that the sum does not depend on the order in which they were made.
    return skill, {
        part: np.array([_stood(parts[part], (id_, part.round)) for id_ in tournament.player_index])
        for part in sorted(parts, key=repr)
        if part.round <= tournament.rounds
    }


def _stood(adjustment: Adjustment, card: Card) -> tuple[float, ...]:
    """Its strokes for each of the card's holes, in the order of play, and then for one unplayed."""
    earlier = tuple(adjustment.earlier.get(card, ()))[:HOLES]
    return earlier + (adjustment.strokes,) * (HOLES + 1 - len(earlier))


def _at_holes(stood: Floats, nth: Ints) -> Floats:
    """`take_along_axis`, in a third of its time."""
    first = np.arange(0, stood.size, HOLES + 1).reshape(*nth.shape[:-1], 1)
    return stood.take(first + nth)


def players_in(
    part: RoundPart, tournament: Tournament, facts: Facts, cards: Cards, field: Field
) -> Bools:
    """Who has played, or may yet, in that part of a round. Each course has its own waves."""
    found, index = np.zeros(len(tournament.players), bool), part.round - 1
    if index >= tournament.rounds:
        return found
    in_play = (cards.played[:, index] | field.remaining[:, index]).any(-1)
    starts = start_times(tournament, facts, cards)[:, index] if part.wave else None
    for number, course in enumerate(tournament.courses):
        if part.course in (None, course.id):
            here = in_play & (cards.course[:, index] == number)
            if starts is not None:
                waves = split_waves(starts, here)
                here = waves.late if part.wave == "late" else waves.early
            found |= here
    return found
