"""How each hole is playing, by wave, beside what was expected of it. Scores are to par."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from sim_core.arrays import Bools, Floats, Ints
from sim_core.facts import Facts
from sim_core.live.priors import course_prior
from sim_core.live.situation import Situation
from sim_core.live.waves import split_waves, start_times
from sim_core.reprs import short_repr
from sim_core.tournament import HOLES

RESULTS = ("eagles_or_better", "birdies", "pars", "bogeys", "doubles_or_worse")


@dataclass(frozen=True)
class Wave:
    """Arrays are by hole. Means are NaN where nobody has played it."""

    players: int
    finished: int  # those whose round is complete, by its holes or by its total
    round_to_par: float  # their mean
    to_finish: int  # those with holes left, unlike one who has withdrawn
    counts: Ints  # by hole and each of RESULTS
    to_par: Floats
    expected: Floats  # of the same players, before the event

    __repr__ = short_repr


@dataclass(frozen=True)
class Session:
    """One round on one course. Arrays are by hole, for the average player of its field."""

    course: int
    round: int
    expected: Floats  # before the event
    estimate: Floats  # now, in the day's conditions
    late_from: float | None  # the first start of the late wave, in Unix seconds
    waves: dict[str, Wave]  # all, early and late; a card with no known start is only in all

    __repr__ = short_repr


def estimates(situation: Situation) -> dict[tuple[int, int], tuple[Bools, Floats]]:
    """By course and round, from 0: who plays there, and the session's `estimate`."""
    cards, posterior, found = situation.cards, situation.posterior, {}
    skill = np.array([player.skill.mean for player in situation.tournament.players])
    in_play = (cards.played | situation.field.remaining).sum(-1) > 0
    for session in np.unique(posterior.knots.session[in_play]):
        course, number = int(posterior.knots.course[session]), int(posterior.knots.round[session])
        here = in_play[:, number] & (cards.course[:, number] == course)
        level = posterior.weather[here, number].mean(0) - skill[here].mean()
        found[course, number] = here, posterior.hole_to_par[session] + level / HOLES
    return found


def sessions(situation: Situation, facts: Facts) -> Iterator[Session]:
    tournament, cards = situation.tournament, situation.cards
    skill = np.array([player.skill.mean for player in tournament.players])
    starts = start_times(tournament, facts, cards)
    for (course, number), (here, estimate) in estimates(situation).items():
        prior = course_prior(tournament.courses[course], situation.model).to_par
        expected = prior - skill[:, None] / HOLES
        early, late, late_from = split_waves(starts[:, number], here)
        to_par, posted = facts.strokes[:, number] - cards.par[:, number], cards.posted[:, number]
        totals = np.where(cards.played[:, number].all(-1), cards.to_par[:, number], np.nan)
        unfinished = situation.field.remaining[:, number].sum(-1) > 0
        yield Session(
            course=course,
            round=number + 1,
            expected=expected[here].mean(0),
            estimate=estimate,
            late_from=late_from,
            waves={
                name: _wave(wave, unfinished, totals, to_par, expected, posted)
                for name, wave in (("all", here), ("early", early), ("late", late))
            },
        )


def _wave(
    wave: Bools, unfinished: Bools, totals: Floats, to_par: Ints, expected: Floats, posted: Bools
) -> Wave:
    counted, finished = posted & wave[:, None], totals[wave & np.isfinite(totals)]
    results = to_par.clip(-2, 2)[..., None] == np.arange(-2, 3)
    players = np.where(counted.any(0), counted.sum(0), np.nan)
    return Wave(
        players=int(wave.sum()),
        finished=len(finished),
        round_to_par=float(finished.mean()) if len(finished) else np.nan,
        to_finish=int((wave & unfinished).sum()),
        counts=(results & counted[..., None]).sum(0),
        to_par=(to_par * counted).sum(0) / players,
        expected=(expected * counted).sum(0) / players,
    )
