"""What pre-event outright prices add to the ratings."""

from dataclasses import replace

import numpy as np
from scipy.special import ndtri

from sim_core.arrays import Bools, Floats
from sim_core.live.priors import PlayerPriors, event_priors
from sim_core.model import Model, PlayerModel
from sim_core.tournament import HOLES, Tournament

_WINNING_SCORE_SD = 2.4  # about the field's level: how unsure the mark to beat is
_CURVE_RIDGE = 10.0  # players' worth of no bias, so that a few prices are taken as they are
_CURVE_REACH = 3.0  # strokes from the middle of the field; further out the curve is a line


def with_odds(
    tournament: Tournament, odds: dict[str, float], remaining: Bools, model: Model
) -> PlayerPriors:
    """The priors, with each skill moved towards its price."""
    priors = event_priors(tournament, model).players
    if not odds:
        return priors
    move = tournament.derived(_opening_move, dict(odds), model)
    share_left = remaining.sum((1, 2)) / (tournament.rounds * HOLES)
    return replace(priors, skill=priors.skill + move * fading(share_left, model.players))


def _opening_move(tournament: Tournament, odds: dict[str, float], model: Model) -> Floats:
    return market_move(tournament, odds, event_priors(tournament, model).players, model.players)


def fading(share_left: Floats, model: PlayerModel) -> Floats:
    """How much of the move stands, with this share of the player's holes still to play."""
    return 1 - model.odds_fade * (1 - share_left)


def market_move(
    tournament: Tournament, odds: dict[str, float], priors: PlayerPriors, model: PlayerModel
) -> Floats:
    """By player, before play; 0 for one without a price. With u the variance of his rating:

        gap  = the skill that his price implies - his rating
        move = odds_weight * u / (u + odds_variance) * (gap - odds_bias * the usual gap)

    Prices say nothing of the field's level, so the gaps are centred.
    """
    move = np.zeros(len(priors.skill))
    rows = [row for row, player in enumerate(tournament.players) if player.id in odds]
    if len(rows) > 1:
        rating, doubt = priors.skill[rows], priors.skill_variance[rows]
        gap = _implied_skill(tournament, odds, priors, rows) - rating
        gap -= gap.mean()
        trust = doubt / (doubt + model.odds_variance) if model.odds_variance else 1.0
        move[rows] = model.odds_weight * trust * (gap - model.odds_bias * _usual_gap(rating, gap))
    return move


def _implied_skill(
    tournament: Tournament, odds: dict[str, float], priors: PlayerPriors, rows: list[int]
) -> Floats:
    """A player wins if he beats a mark that is nearly the same for all, so the probit of his
    chance is linear in his skill.
    """
    players, rounds = [tournament.players[row] for row in rows], tournament.rounds
    chance = fair_chances(np.array([odds[player.id] for player in players]))
    of_round = priors.holes_variance + priors.day_variance + rounds * priors.skill_variance
    sd = np.sqrt(rounds * of_round[rows].mean() + _WINNING_SCORE_SD**2)
    skill: Floats = (ndtri(chance) * sd + [player.starting_strokes for player in players]) / rounds
    return skill


def _usual_gap(rating: Floats, gap: Floats) -> Floats:
    """The gap that this book gives the other players, read off at each player's rating.

    No book offers a weak player his true 20,000 to 1, so his price flatters him whatever the
    market knows. How much differs from book to book, so each gets its own quadratic. A player is
    left out of the curve that judges him, or a lone unrated star would explain his own price away.
    """
    above = rating - rating.mean()
    square = np.minimum(above**2, _CURVE_REACH**2)
    terms = np.column_stack([np.ones_like(above), above, square - square.mean()])
    solved = np.linalg.solve(terms.T @ terms + _CURVE_RIDGE * np.eye(3), terms.T)
    leverage = (terms * solved.T).sum(1)
    usual: Floats = (terms @ (solved @ gap) - leverage * gap) / (1 - leverage)
    return usual


def fair_chances(decimal_odds: Floats, total: float = 1.0) -> Floats:
    """Chances without the bookmaker's margin, which falls hardest on long shots: a power law.

    They add up to `total`, which is how many of the bets win.
    """
    implied, power = 1 / decimal_odds, 1.0
    for _ in range(20):  # Newton's method on the sum; a book of less than 100% is left as it is
        chance = implied**power
        power = max(1.0, power - (chance.sum() - total) / (chance * np.log(implied)).sum())
    return np.clip(implied**power, 1e-6, 1 - 1e-6)
