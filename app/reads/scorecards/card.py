"""One player: his scorecards, the holes ahead of him, his skill and how he may finish."""

from dataclasses import replace
from datetime import UTC, datetime

import numpy as np

from cutline.prices import markets
from cutline.prices.pricer import Pricer
from cutline.replies.cards import Belief, Card, CardHole, FinishLimits, PlayerCard, SkillStory
from sim_core.arrays import Floats, Ints
from sim_core.holes import OUTCOMES
from sim_core.live.adjustments import players_in
from sim_core.live.priors import player_priors
from sim_core.live.situation import assess
from sim_core.markets.finish import position_limits
from sim_core.markets.hole_stats import RESULTS, estimates
from sim_core.rules.cards import as_shown
from sim_core.simulate.plan import hole_chances


def player_card(pricer: Pricer, row: int, dead_heat: bool) -> PlayerCard:
    player, snapshot = (
        pricer.inputs.definition.players[row],
        pricer.snapshot().predictions(dead_heat),
    )
    snapshot["players"] = [each for each in snapshot["players"] if each["id"] == player.id]
    pricer.quoter.annotate(snapshot, errors=True)
    return {
        **pricer.basis(),
        "player": snapshot["players"][0],
        "country": player.country,
        "starting_strokes": player.starting_strokes,
        "skill": _skill(pricer, row),
        "rounds": _cards(pricer, row),
        "finish": markets.finishes(pricer, [row])[0],
        "finish_limits": _finish_limits(pricer, row, snapshot["players"][0]["win"]),
        "score": markets.player_scores(pricer, row, None),
    }


def _finish_limits(pricer: Pricer, row: int, win: float) -> FinishLimits | None:
    if not (limits := position_limits(pricer.sample().reach, row)):
        return None
    # Whoever loses a playoff is second, though no card is better than his.
    return {"best": max(limits[0], 1 + (win == 0)), "worst": max(limits[1], 1 + (win < 1))}


def _skill(pricer: Pricer, row: int) -> SkillStory:
    inputs, posterior = pricer.inputs, pricer.situation().posterior
    prior = inputs.priors.players[inputs.tournament.players[row].id]
    variance = player_priors(inputs.tournament, inputs.priors.model).skill_variance[row]
    adjustment = inputs.facts.skill_adjustment(inputs.tournament.players[row].id)
    updated = by_play = float(posterior.skill[row])
    if inputs.facts.decimal_odds:
        unpriced = replace(inputs.facts, decimal_odds={})
        by_play = float(
            assess(inputs.tournament, unpriced, inputs.priors.model).posterior.skill[row]
        )
    return {
        "source": prior.source,
        "rounds": prior.skill.rounds,
        "sd": prior.skill.sd,
        "prior": _belief(prior.skill.mean, variance),
        "from_odds": round(updated - by_play, 4),
        "from_adjustment": adjustment,
        "from_play": round(by_play - prior.skill.mean - adjustment, 4) + 0.0,  # never -0.0
        "updated": _belief(updated, posterior.skill_variance[row]),
    }


def _belief(mean: float, variance: float) -> Belief:
    return {"mean": round(mean, 4), "uncertainty": round(float(variance) ** 0.5, 4)}


def _cards(pricer: Pricer, row: int) -> list[Card]:
    """Those that he has begun, or may yet."""
    inputs, situation = pricer.inputs, pricer.situation()
    cards, remaining = situation.cards, situation.field.remaining[row].copy()
    may = pricer.sample().reach.may[:, row]
    remaining[np.flatnonzero(~may)] = False  # beyond a cut that he cannot make
    difficulty = estimates(situation)
    found: list[Card] = []
    for number in np.flatnonzero((cards.played[row] | remaining).any(-1)).tolist():
        card = row, number
        course, tee = (
            inputs.definition.courses[cards.course[card]],
            inputs.tournament.tee_sheet.time[card],
        )
        played, (_, field) = cards.played[card], difficulty[cards.course[card], number]
        strokes = inputs.facts.strokes[card].tolist()
        total = int(cards.to_par[card] + cards.par[card] @ played)
        holes: list[CardHole] = [
            {
                "hole": index + 1,
                "par": hole.par,
                "yards": round(hole.yards) if hole.yards else None,
                "strokes": None if inputs.assumed_strokes else strokes[index] or None,
                "to_par": strokes[index] - hole.par if strokes[index] else None,
                "field_to_par": round(float(field[index]), 3),
            }
            for index, hole in enumerate(course.holes)
        ]
        if remaining[number].any():
            (chances,) = hole_chances(situation, np.array([row]), np.array([number]))
            for index in np.flatnonzero(remaining[number]):
                _add_outlook(holes[index], OUTCOMES, chances[index])
        if (ball := situation.balls.get(row)) and ball.round == number + 1:
            scores = situation.ball_chances.of(row)
            to_par = np.array(list(scores)) - ball.par
            _add_outlook(holes[ball.hole - 1], to_par, np.array(list(scores.values())))
        score = int(as_shown(cards.score, inputs.definition.scoring)[card])
        found.append(
            {
                "round": number + 1,
                "course": course.id,
                "assumed_pars": inputs.assumed_pars,
                "tee_time": None if np.isnan(tee) else datetime.fromtimestamp(tee, UTC),
                "thru": int(played.sum()),
                "strokes": None if inputs.assumed_strokes else total or None,
                "score": score if played.any() else None,
                "form": round(float(situation.posterior.form[card]), 4),
                "harder_by": _harder_by(pricer, row, number + 1),
                "holes": [holes[index] for index in np.argsort(cards.nth[card])],
            }
        )
    return found


def _harder_by(pricer: Pricer, row: int, number: int) -> float:
    facts, situation = pricer.inputs.facts, pricer.situation()
    strokes = (
        adjustment.strokes
        for part, adjustment in facts.round_adjustments.items()
        if part.round == number
        and players_in(part, situation.tournament, facts, situation.cards, situation.field)[row]
    )
    return round(sum(strokes), 4)


def _add_outlook(hole: CardHole, to_par: Ints, chances: Floats) -> None:
    results = np.bincount(to_par.clip(-2, 2) + 2, chances, len(RESULTS)).round(5).tolist()
    hole["expected_to_par"] = round(float(chances @ to_par), 3)
    hole["chances"] = dict(zip(RESULTS, results, strict=True))
