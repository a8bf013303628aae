"""From the posterior and the rules to the arrays that the kernel runs on.

docs/model/forecast.md names the steps. Cards are given as `player` and `number`, the round from 0.
"""

import math

import numpy as np
from scipy.special import ndtr, ndtri

from sim_core import checks, holes
from sim_core.arrays import Floats, Ints
from sim_core.live.situation import Situation
from sim_core.rules import playoff
from sim_core.rules.balls import stroke_limits
from sim_core.rules.cards import hole_score
from sim_core.rules.standings import counted_cards
from sim_core.simulate import kernel_data, keyed, totals
from sim_core.simulate.balls import balls_in_play
from sim_core.simulate.fixed_point import whole_latents, whole_probits
from sim_core.simulate.kernel_data import CARD, NEARNESS_UNIT, PLAYER, Plan, Records, Rules
from sim_core.simulate.latent import card_latents
from sim_core.simulate.shared import mean_over, shared_errors
from sim_core.tournament import HOLES

_STATES = {"active": kernel_data.PLAYING, "mdf": kernel_data.MDF, "cut": kernel_data.CUT}


def make_plan(situation: Situation, seed: int) -> Plan:
    checks.whole("seed", seed)
    tournament, cards, field = situation.tournament, situation.cards, situation.field
    player, number = np.nonzero(field.remaining.any(-1))
    scores = hole_score(holes.OUTCOMES, tournament.scoring)

    chances = hole_chances(situation, player, number)
    in_play = balls_in_play(situation, player, number)
    table = totals.tabulate(chances, in_play, scores)
    shared = shared_errors(situation, player, number, seed)
    latent = card_latents(
        situation, player, number, chances, in_play, scores, table, shared.variance
    )
    withdrawal = withdrawal_probits(situation, player, number, in_play.played)
    best, worst = _extremes(situation, player, number)

    # The rest only lays them out in the kernel's types and units.
    (own, by_skill, by_error, by_nearness), steps = whole_latents(latent, shared.unit)
    of_leader, per_stroke = whole_probits(withdrawal, situation.model.players)
    order = np.argsort(shared.group, kind="stable")
    to_play = _records(
        CARD,
        player=player,
        round=number,
        group=shared.group,
        own=own,
        by_skill=by_skill,
        by_error=by_error,
        by_nearness=by_nearness,
        lowest=table.lowest,
        withdrawal=of_leader,
        discouragement=per_stroke,
        best=best,
        worst=worst,
    ).take(order)
    return Plan(
        normals=keyed.normals(),
        players=_players(situation, to_play, seed),
        known=(cards.score * counted_cards(field)).T[: field.rounds].astype(np.int16, order="C"),
        cards=to_play,
        steps=steps[order],
        shared=shared.weights,
        rules=_rules(situation),
    )


def hole_chances(situation: Situation, player: Ints, number: Ints) -> Floats:
    """For these cards, the chance of each outcome on each hole at the posterior means.

        P(score > k) = logistic(shift - slope * threshold[k])

    A card's shift and slope give its 18 holes the player's `holes_variance`, and the mean

        sum(hole - his gain by par) + conditions + wind - skill - form on the day
    """
    posterior = situation.posterior
    session = posterior.knots.session[player, number]
    remaining = situation.field.remaining[player, number]
    weather = mean_over(posterior.weather[player, number], remaining)
    fit = posterior.by_par[player[:, None], holes.par_group(situation.cards.par[player, number])]
    # The mean score rises by this much for each unit of shift in the logit.
    slope = (0.25 / np.cosh(posterior.thresholds / 2) ** 2).sum(-1)
    to_par = posterior.hole_to_par.sum(-1)[session] + weather - fit.sum(1)
    return holes.card_chances(
        posterior.thresholds[session] + (fit / slope[session])[..., None],
        to_par - posterior.skill[player] - posterior.form[player, number],
        posterior.holes_variance[player],
    )


def withdrawal_probits(
    situation: Situation, player: Ints, number: Ints, played: Floats | float = 0
) -> Floats:
    """For a leader on each of these cards; nobody withdraws over a gap in his card.

    Φ(probit) = Φ(the model's probit for a whole round) * (holes ahead - `played` of one) / 18
    """
    probits, cut = situation.model.players.withdrawal, situation.field.cut
    if probits is None:
        return np.full(len(player), -np.inf)
    reached = situation.cards.reached * situation.field.begun
    holes_ahead = (HOLES - reached) * (np.cumsum(reached[:, ::-1], 1)[:, ::-1] == reached)
    whole_round = np.where(number < (cut.after_round if cut else 0), probits[0], probits[1])
    result: Floats = ndtri(ndtr(whole_round) * (holes_ahead[player, number] - played) / HOLES)
    return result


def playoff_weights(situation: Situation) -> Floats:
    """Players who tie for the lead win in proportion to these.

        weight = (the odds of a player a stroke a round better) ^ skill

    In a playoff under way, they are the players' chances from its scores so far.
    """
    posterior, knots = situation.posterior, situation.posterior.knots
    last_hole = posterior.thresholds[np.lexsort((-knots.round, knots.course))[0], -1]
    aggregate = situation.tournament.playoff_aggregate_holes
    weights = playoff.strengths(last_hole, posterior.skill, aggregate)
    if situation.playoff and situation.field.winner is None:
        balls = {row: situation.ball_chances.of(row) for row in situation.balls}
        chances = playoff.playoff_chances(situation.playoff, last_hole, posterior.skill, balls)
        weights[situation.playoff.players] = chances
    return weights


def _extremes(situation: Situation, player: Ints, number: Ints) -> tuple[Ints, Ints]:
    """What the holes left on these cards add if each takes the fewest strokes, and the most."""
    remaining, par = situation.field.remaining[player, number], situation.cards.par[player, number]
    best, worst = (
        (hole_score(strokes[player, number] - par, situation.tournament.scoring) * remaining).sum(1)
        for strokes in stroke_limits(situation.balls, situation.cards)
    )
    return best, worst


def _players(situation: Situation, cards: Records, seed: int) -> Records:
    field = situation.field
    then = np.array([_STATES.get(status, kernel_data.WITHDRAWN) for status in field.status])
    if field.winner is not None:
        then[field.winner] = kernel_data.DECLARED_WINNER
    last_card, (last,) = np.full(len(then), -1), np.nonzero(cards["round"] == field.rounds - 1)
    last_card[cards["player"][last]] = last
    return _records(
        PLAYER,
        key=np.array([keyed.key(seed, "player", each.id) for each in situation.tournament.players]),
        start=field.start,
        last_round=field.last_round,
        then=then,
        playoff_weight=playoff_weights(situation),
        last_card=last_card,
    )


def _rules(situation: Situation) -> Rules:
    model, field, cut = situation.model.players, situation.field, situation.field.cut
    return Rules(
        pressure_reach=min(math.ceil(model.pressure_reach), kernel_data.LINE_OFFSET),
        fade=round(NEARNESS_UNIT / max(model.pressure_reach, 1)),
        cut_round=cut.after_round if cut and field.made_cut is None else 0,
        second_cut_round=cut.after_round + 1 if cut and field.second_cut_open else 0,
        cut_size=min(cut.size, len(field.status)) if cut else 0,
        cut_within=min(cut.within or 0, kernel_data.LINE_OFFSET // 2) if cut else 0,
        second_cut_above=(cut.second_cut_above or 0) if cut else 0,
    )


def _records(kind: np.dtype, **columns: Ints | Floats) -> Records:
    records = np.empty(len(next(iter(columns.values()))), kind)
    for name in kind.names or ():
        records[name] = columns[name]
    return records
