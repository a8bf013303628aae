"""Fitting what moves a whole round: one linear mixed model of every finished card.

    total = course + conditions at his time - rating - (skill error) + effects + noise

Each effect is worked out from earlier rounds only, so the likelihood is that of forecasting each
round from the ones before. Pressure is thereby measured against skill as updated by a good week,
and apart from the late hour at which leaders play.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.linalg import solve_triangular

from sim_core.arrays import Floats
from sim_core.fit.conditions import before_play, fit_conditions
from sim_core.fit.sample import Sample
from sim_core.fit.search import Values, most_likely
from sim_core.fit.week import week_of
from sim_core.live import conditions
from sim_core.live.odds import fading, market_move
from sim_core.live.priors import PlayerPriors, player_priors
from sim_core.live.schedule import wind_strokes
from sim_core.live.surprises import category_surprises
from sim_core.model import Model, PlayerModel

# Each effect's prior: its mean is no effect, or the published figure. One that earns nothing
# stays there.
_EFFECTS = {
    **{f"round_{number}": (0.0, 1.0) for number in range(4)},
    "per_hour": (0.0, 0.1),
    "per_mph": (0.05, 0.05),
    "earlier_pressure": (0.0, 0.5),
    "last_round_pressure": (0.0, 0.5),
    **{f"category_{number}": (0.0, 0.05) for number in range(4)},
}
_FIRST_ODDS = {"odds_variance": 0.4, "odds_bias": 0.8, "odds_fade": 0.5}
_REACHES = (6.0, 3.0, 12.0)  # of pressure, in strokes


class _Design(NamedTuple):
    sample: Sample
    columns: Floats  # by player and round: the knots, the effects, and the total plus the rating
    variance: Floats  # of each player's round
    uncertainty: Floats  # of each player's rating, before scaling


def fit_rounds(samples: Sequence[Sample], start: Model) -> Model:
    def likelihood(model: Model) -> float:
        return _solve([_design(sample, model) for sample in samples], model)[0]

    reaches = [start.with_values({"players": {"pressure_reach": reach}}) for reach in _REACHES]
    start = max(reaches, key=likelihood)
    designs = [_design(sample, start) for sample in samples]

    def with_scale(values: Values) -> Model:
        return start.with_values({"players": values})

    first = {"uncertainty_scale": start.players.uncertainty_scale}
    model = with_scale(most_likely(lambda values: _solve(designs, with_scale(values))[0], first))
    # The effects and the conditions' variances each depend a little on the other.
    model = _fit_effects(designs, model)
    model = fit_conditions([week_of(sample, model) for sample in samples], model)
    model = _fit_effects(designs, model)
    # Most forecasts have no odds, so odds come last and shape no parameter but their own.
    priced = [design for design in designs if design.sample.facts.decimal_odds]
    return replace(model, players=_fit_odds(priced, model))


def _fit_effects(designs: Sequence[_Design], start: Model) -> Model:
    effects = dict(zip(_EFFECTS, _solve(designs, start)[1].tolist(), strict=True))
    return start.with_values(
        {
            "conditions": {name: effects[name] for name in ("per_hour", "per_mph")}
            | {"by_round": tuple(effects[f"round_{n}"] for n in range(4))},
            "players": {name: effects[name] for name in ("earlier_pressure", "last_round_pressure")}
            | {"category_weights": tuple(effects[f"category_{n}"] for n in range(4))},
        }
    )


def _fit_odds(designs: Sequence[_Design], start: Model) -> PlayerModel:
    """A player of whom nothing is known goes all the way to his price, so `odds_weight` is 1."""
    priors = [player_priors(design.sample.tournament, start) for design in designs]

    def with_values(values: Values) -> PlayerModel:
        return start.with_values({"players": values | {"odds_weight": 1.0}}).players

    def moved(design: _Design, prior: PlayerPriors, model: PlayerModel) -> _Design:
        sample, columns = design.sample, design.columns.copy()
        move = market_move(sample.tournament, sample.facts.decimal_odds, prior, model)
        share_left = 1 - np.arange(sample.tournament.rounds) / sample.tournament.rounds
        columns[..., -1] += np.outer(move, fading(share_left, model)) * sample.whole
        return design._replace(columns=columns)

    def likelihood(values: Values) -> float:
        model = with_values(values)
        return _solve([moved(*each, model) for each in zip(designs, priors, strict=True)], start)[0]

    return with_values(most_likely(likelihood, _FIRST_ODDS, shares=("odds_bias", "odds_fade")))


def _design(sample: Sample, model: Model) -> _Design:
    tournament, facts = sample.tournament, sample.facts
    cards, posterior = sample.situation.cards, sample.situation.posterior
    knots, numbers = posterior.knots, np.arange(tournament.rounds)
    players = player_priors(tournament, model.with_values({"players": {"uncertainty_scale": 1.0}}))

    unit = replace(model.conditions, per_hour=1.0, per_mph=1.0, by_round=(0.0,))
    hours = conditions.usual_mean(knots, unit)
    nearness = model.players.nearness(sample.behind)
    earlier = replace(model.players, earlier_pressure=1.0, last_round_pressure=0.0)
    last = replace(model.players, earlier_pressure=0.0, last_round_pressure=1.0)
    so_far = [np.where((numbers < n)[:, None], facts.categories, np.nan) for n in numbers]
    categories = np.stack([category_surprises(each, players) for each in so_far], 1)
    effects = [
        *(np.minimum(numbers, 3) == number for number in range(4)),
        sample.on_knots @ hours,
        wind_strokes(tournament, facts.wind, cards, posterior.times, unit).mean(-1),
        earlier.pressure(tournament.rounds) * nearness,
        last.pressure(tournament.rounds) * nearness,
        *-np.moveaxis(categories, -1, 0),
        sample.to_par.sum(-1) + players.skill[:, None],
    ]
    columns = np.dstack([sample.on_knots, *np.broadcast_arrays(*effects)]) * sample.whole[..., None]
    variance = players.holes_variance + players.day_variance + players.skill_variance
    return _Design(sample, columns, variance, players.skill_variance)


def _solve(designs: Sequence[_Design], model: Model) -> tuple[float, Floats]:
    """The log likelihood at the best effects, and those effects, by generalised least squares."""
    mean, sd = np.array(list(_EFFECTS.values())).T
    prior = np.column_stack([np.eye(len(mean)), mean]) / sd[:, None]
    products, log_determinant = prior.T @ prior, 0.0
    for design in designs:
        event_products, event_determinant = _whiten(design, model)
        products += event_products
        log_determinant += event_determinant
    effects = np.linalg.solve(products[:-1, :-1], products[:-1, -1])
    return -(products[-1, -1] - effects @ products[:-1, -1] + log_determinant) / 2, effects


def _whiten(design: _Design, model: Model) -> tuple[Floats, float]:
    """Cross products of the effects and totals with players and conditions integrated out."""
    knots, cards = design.sample.situation.posterior.knots, design.sample.whole.sum(1)
    of_skill = np.minimum(model.players.uncertainty_scale * design.uncertainty, design.variance / 2)
    noise = design.variance - of_skill
    scaled = design.columns / np.sqrt(noise)[:, None, None]
    by_card = scaled.reshape(-1, scaled.shape[-1])
    by_player = scaled.sum(1) * np.sqrt(of_skill / (noise + cards * of_skill))[:, None]
    products = by_card.T @ by_card - by_player.T @ by_player
    log_determinant = (cards * np.log(noise) + np.log1p(cards * of_skill / noise)).sum()

    level, prior = before_play(design.sample.tournament.courses, knots, model)
    size = len(level)
    products[:, -1] -= products[:, :size] @ level
    products[-1] -= level @ products[:size]

    factor = np.linalg.cholesky(prior.covariance())
    inner = np.linalg.cholesky(np.eye(size) + factor.T @ products[:size, :size] @ factor)
    explained = solve_triangular(
        inner, factor.T @ products[:size, size:], lower=True, check_finite=False
    )
    log_determinant += 2 * np.log(np.diag(inner)).sum()
    return products[size:, size:] - explained.T @ explained, float(log_determinant)
