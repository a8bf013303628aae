"""Fitting what a hole's score is like."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from sim_core import holes
from sim_core.arrays import Floats, Ints
from sim_core.fit.sample import Sample
from sim_core.fit.search import Values, most_likely
from sim_core.holes import OUTCOMES
from sim_core.live.nested import Nested
from sim_core.live.priors import course_prior, usual_to_par
from sim_core.model import HoleModel, Model
from sim_core.tournament import HOLES, Course


class Visit(NamedTuple):
    """One course in one event; arrays are by hole, and then by round."""

    course: Course
    counts: Ints  # with a last axis of outcomes
    to_par: Floats  # the mean at skill 0
    precision: Floats  # of that mean


def visits_of(sample: Sample) -> list[Visit]:
    tournament, visits = sample.tournament, []
    skill = np.array([player.skill.mean for player in tournament.players])
    for index, course in enumerate(tournament.courses):
        here = (sample.situation.cards.course == index) & sample.whole
        if here.any():
            numbers = np.arange(tournament.rounds)
            counts = np.stack([sample.counts(here & (numbers == n)) for n in numbers], axis=1)
            cards = here.sum(0)
            to_par = (counts @ OUTCOMES + skill @ here / HOLES) / np.maximum(cards, 1)
            variance = sample.luck[here].var(0) + 1 / here.sum()
            visits.append(Visit(course, counts, to_par, cards / variance[:, None]))
    return visits


def fit_outcomes(visits: Sequence[Visit], start: HoleModel) -> HoleModel:
    """For each par: the ordered logit's thresholds, and the mean score by length."""
    pars = np.concatenate([visit.course.pars for visit in visits])
    yards = np.concatenate([np.array(visit.course.yards, float) for visit in visits])
    counts = np.concatenate([visit.counts.sum(1) for visit in visits])
    to_par = np.concatenate([np.average(v.to_par, 1, v.precision) for v in visits])
    columns = np.array([start.to_par, start.usual_yards, start.per_100_yards])
    thresholds = list(start.thresholds)
    for group in np.unique(holes.par_group(pars)):
        rows = holes.par_group(pars) == group
        thresholds[group] = _thresholds(counts[rows], np.array(start.thresholds[group]))
        columns[0, group] = to_par[rows].mean()
        rows &= np.isfinite(yards)
        if rows.sum() >= 2 * HOLES and yards[rows].std() > 1:
            columns[1, group] = yards[rows].mean()
            columns[2, group] = 100 * np.polyfit(yards[rows], to_par[rows], 1)[0]
    means, usual, slopes = ((a, b, c) for a, b, c in columns.tolist())
    model = replace(
        start, thresholds=tuple(thresholds), to_par=means, usual_yards=usual, per_100_yards=slopes
    )
    by_length = usual_to_par(model, pars, yards) - usual_to_par(model, pars, yards * np.nan)
    if np.isfinite(yards).any():
        model = replace(model, unknown_length_variance=float(by_length[np.isfinite(yards)].var()))
    return model


def _thresholds(counts: Ints, start: Floats) -> tuple[float, ...]:
    """Maximum likelihood over the gaps between thresholds, each hole at its own mean."""
    to_par = counts @ OUTCOMES / counts.sum(1)

    def thresholds(move: Floats) -> Floats:
        return np.cumsum([0, *np.diff(start) * np.exp(move)])

    def loss(move: Floats) -> float:
        chances = holes.chances(holes.at_mean(thresholds(move), to_par))
        return float(move @ move - (counts * np.log(chances)).sum()) / len(counts)

    best = minimize(
        loss, np.zeros(len(start) - 1), method="SLSQP", bounds=[(-1, 1)] * 5, options={"eps": 1e-3}
    )
    return tuple(holes.at_mean(thresholds(best.x), np.array(to_par.mean())).tolist())


def difficulty_likelihood(visits: Sequence[Visit], model: Model) -> float:
    """Of each hole's daily means against its course, given what was known before the event."""
    total = 0.0
    for visit in visits:
        prior = course_prior(visit.course, model)
        surprise = visit.to_par - prior.to_par[:, None]
        # Centring takes one of the 18 degrees of freedom.
        surprise = (surprise - surprise.mean(0)) * np.sqrt(HOLES / (HOLES - 1))
        weighted = visit.precision * surprise
        variance = np.array(model.holes.day_variance)
        hole = Nested.of(visit.precision, prior.hole_variance, variance)
        total -= (weighted * (surprise - hole.effect(weighted))).sum()
        total += (
            np.log(hole.week_variance / prior.hole_variance).sum() + np.log1p(-hole.day_trust).sum()
        )
    return total / 2


def fit_difficulty(visits: Sequence[Visit], start: Model) -> HoleModel:
    names = ["lasting_variance", "week_variance", "day_variance"]
    best = most_likely(
        lambda values: difficulty_likelihood(visits, start.with_values({"holes": values})),
        {name: getattr(start.holes, name) for name in names},
    )
    return start.with_values({"holes": best}).holes


def fit_shape(visits: Sequence[Visit], start: Model) -> float:
    """The prior count with which a hole's record and first round best foretell its later ones."""
    pars = np.concatenate([visit.course.pars for visit in visits])
    early = np.concatenate([course_prior(v.course, start).counts + v.counts[:, 0] for v in visits])
    late = np.concatenate([visit.counts[:, 1:].sum(1) for visit in visits])
    to_par = late @ OUTCOMES / np.maximum(late.sum(1), 1)

    def likelihood(values: Values) -> float:
        shapes = holes.shaped(start.with_values({"holes": values}).holes, pars, early)
        return float((late * np.log(holes.chances(holes.at_mean(shapes, to_par)))).sum())

    name = "shape_prior_count"
    return most_likely(likelihood, {name: start.holes.shape_prior_count or 30})[name]


def fit_spread(samples: Sequence[Sample], start: HoleModel) -> float:
    """How far an event's variance strays from its ratings', as a number of holes' worth."""
    means, errors, per_hole = [], [], []
    for each in samples:
        expected = np.array([player.skill.sd**2 for player in each.tournament.players]) / HOLES
        ratio = (each.luck**2 / expected[:, None, None])[each.whole]
        means.append(ratio.mean())
        per_hole.append(ratio.var() / ratio.mean() ** 2)
        errors.append(per_hole[-1] / ratio.size)
    strays = np.array(means) / np.mean(means) - 1

    def likelihood(values: Values) -> float:
        variance = np.mean(per_hole) / values["holes"] + np.array(errors)
        return float(-(strays**2 / variance + np.log(variance)).sum() / 2)

    return most_likely(likelihood, {"holes": start.spread_prior_holes or 2000})["holes"]
