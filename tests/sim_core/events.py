"""Small tournaments for the tests to state their cases with."""

from dataclasses import replace

import numpy as np

from sim_core.facts import Facts
from sim_core.model import PARTS, Model
from sim_core.tournament import Course, Player, Skill, Tournament

PARS = (4, 5, 4, 3, 4, 4, 3, 5, 4, 4, 4, 3, 5, 4, 4, 5, 3, 4)
COURSE = Course("north", PARS)
MODEL = Model()

# Nothing is uncertain but the holes themselves, so small cases can be solved exactly.
CERTAIN = MODEL.without(*PARTS).with_values(
    {"conditions": {"lasting_variance": 1e-9, "week_variance": 1e-9}}
)


def event(skills, **rules):
    """A tournament of players p0, p1, ... with these mean skills, or this many equal ones."""
    means = [0.0] * skills if isinstance(skills, int) else skills
    players = tuple(Player(f"p{n}", Skill(mean, 2.75, 150)) for n, mean in enumerate(means))
    return Tournament(players, **{"courses": (COURSE,), **rules})


def played(tournament, *rounds, **facts):
    """Facts from each round's scores to par, by player; None is a round not begun."""
    result = replace(Facts.empty(tournament), **facts)
    for number, scores in enumerate(rounds):
        for row, to_par in enumerate(scores):
            if to_par is not None:
                result.strokes[row, number] = PARS
                result.strokes[row, number, : abs(to_par)] += np.sign(to_par)
    return result


def after_hours(facts, hours):
    """The facts of a generated event as they stood this long after its first score."""
    known = facts.at <= np.nanmin(facts.at) + hours * 3600
    rounds_over = hours // 24 + (hours % 24 > 14)
    return replace(
        facts,
        strokes=facts.strokes * known,
        at=np.where(known, facts.at, np.nan),
        exits={name: gone for name, gone in facts.exits.items() if gone.round <= rounds_over},
        status=None,
        winner_id=None,
    )
