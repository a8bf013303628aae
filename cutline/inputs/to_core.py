"""From the service's values to those that `sim_core` forecasts from."""

import copy
from dataclasses import replace
from typing import Any

import numpy as np

from app.tournaments.entry import Priors
from cutline.inputs.claims import PICKED_UP, Claim
from cutline.inputs.definition import CourseSpec, Definition
from sim_core.facts import Exit, Facts, Wind
from sim_core.tournament import Course, CourseRecord, CutRule, Player, TeeTime, Tournament


def build_tournament(definition: Definition, priors: Priors) -> Tournament:
    return Tournament(
        players=tuple(
            Player(player.id, priors.players[player.id].skill, player.starting_strokes)
            for player in definition.players
        ),
        courses=tuple(
            build_course(course, priors.courses.get(course.id)) for course in definition.courses
        ),
        rounds=definition.rounds,
        cut=CutRule(**dict(definition.cut)) if definition.cut else None,
        tee_times=tuple(
            TeeTime(
                tee.player_id,
                tee.round,
                tee.time.timestamp() if tee.time else None,
                tee.start_hole,
                tee.course,
            )
            for tee in definition.tee_times
        ),
        scoring=definition.scoring,
        playoff_aggregate_holes=definition.playoff_aggregate_holes,
    )


def build_course(course: CourseSpec, record: CourseRecord | None = None) -> Course:
    pars, yards = zip(*((hole.par, hole.yards) for hole in course.holes), strict=True)
    return Course(course.id, pars, yards, record)


class FactsBuilder:
    """The standing claims as `Facts`, changed in place so that a score costs the same all week.

    Claims about a player or round that the tournament no longer has are left off.
    """

    def __init__(self, tournament: Tournament, facts: Facts | None = None) -> None:
        """It begins empty, or with a copy of `facts`, their wind aside."""
        self.tournament = tournament
        self.wind: dict[tuple[Any, ...], float] = {}
        self._facts = copy.deepcopy(replace(facts, wind=())) if facts else Facts.empty(tournament)

    def facts(self) -> Facts:
        """A copy that later claims do not touch."""
        # "observed" sorts after "forecast", and so replaces it.
        readings = sorted(self.wind.items(), key=lambda each: (each[0][2], each[0][1] or ""))
        wind = {(time, course): Wind(time, mph, course) for (time, course, _), mph in readings}
        parts = {name: copy.copy(part) for name, part in vars(self._facts).items()}
        parts["wind"] = tuple(sorted(wind.values(), key=lambda reading: reading.time))
        return Facts(**parts)

    def enter(self, claim: Claim) -> None:
        facts, key, value = self._facts, claim.key, claim.value
        if claim.kind == "wind":
            _set(self.wind, key, value)
        elif claim.kind == "event":
            setattr(facts, key[0], frozenset(value) if isinstance(value, tuple) else value)
        elif key[0] not in self.tournament.player_index:
            return
        elif claim.kind == "status":
            _set(facts.exits, key[0], value and Exit(*value))
        elif claim.kind == "odds":
            _set(facts.decimal_odds, key[0], value)
        elif claim.kind == "running_total":
            _set(facts.running_totals, key, value)
        elif claim.kind == "playoff":
            _set(facts.playoff, key, value)
        elif key[1] <= self.tournament.rounds:
            self._enter_on_card(claim, (self.tournament.player_index[key[0]], key[1] - 1))

    def _enter_on_card(self, claim: Claim, card: tuple[int, int]) -> None:
        facts, value = self._facts, claim.value
        if claim.kind == "round_total":
            facts.round_strokes[card] = value or 0
        elif claim.kind == "strokes_gained":
            facts.categories[card] = value or np.nan
        else:
            hole = claim.key[2] - 1
            if value == PICKED_UP:  # a double bogey, beyond which Stableford takes no more points
                course = self.tournament.courses[self.tournament.tee_sheet.course[card]]
                value = course.pars[hole] + 2
            facts.strokes[*card, hole] = value or 0
            facts.at[*card, hole] = claim.at if value else np.nan


def _set(values: dict[Any, Any], key: object, value: object) -> None:
    if value is None:
        values.pop(key, None)
    else:
        values[key] = value
