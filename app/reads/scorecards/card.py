"""One player: his scorecards, the holes ahead of him, his skill and how he may finish."""

from dataclasses import replace
from datetime import UTC, datetime
from typing import NotRequired

import numpy as np
from typing_extensions import TypedDict

from cutline.prices import markets, schemas
from cutline.prices.predictions import PlayerPrediction
from cutline.prices.pricer import Pricer
from cutline.prices.schemas import BASIS, FINISH, ONE, SCORES, Basis, example
from sim_core.holes import OUTCOMES
from sim_core.live.priors import player_priors
from sim_core.live.situation import assess
from sim_core.markets.hole_stats import RESULTS, sessions
from sim_core.rules.cards import as_shown
from sim_core.simulate.plan import hole_chances


class CardHole(TypedDict):
    """`field_to_par` is the hole's difficulty. One still to play also has his own outlook."""

    hole: int
    par: int
    yards: float | None
    strokes: int | None
    field_to_par: float
    expected_to_par: NotRequired[float]
    chances: NotRequired[dict[str, float]]


class Card(TypedDict):
    """Holes are in his order of play. `form` is his gain on the day, beyond his skill."""

    round: int
    course: str
    tee_time: datetime | None
    thru: int
    strokes: int | None
    score: int | None
    form: float
    holes: list[CardHole]


class Belief(TypedDict):
    """Of his mean strokes gained a round."""

    mean: float
    uncertainty: float


class SkillStory(TypedDict):
    """`prior.mean`, `from_odds` and `from_play` add up to `updated.mean`."""

    source: str
    rounds: float
    sd: float
    prior: Belief
    from_odds: float
    from_play: float
    updated: Belief


_PLAYED = {"hole": 10, "par": 4, "yards": 445, "strokes": 3, "field_to_par": 0.17}
_AHEAD = {"hole": 11, "par": 5, "yards": 560, "strokes": None, "field_to_par": -0.35} | {
    "expected_to_par": -0.43,
    "chances": dict(zip(RESULTS, (0.03, 0.46, 0.43, 0.07, 0.01), strict=True)),
}


@example(
    **BASIS,
    player=ONE
    | {"status": "active", "position": 3, "to_par": -1, "today": -1, "round": 1, "thru": 1}
    | {"win": 0.081, "top_5": 0.33, "top_10": 0.52, "top_20": 0.74, "make_cut": 0.998},
    country=None,
    starting_strokes=0,
    skill={"source": "given", "rounds": 150, "sd": 2.75, "from_odds": 0, "from_play": 0.03}
    | {"prior": {"mean": 1.2, "uncertainty": 0.5}, "updated": {"mean": 1.23, "uncertainty": 0.5}},
    rounds=[
        {"round": 1, "course": "north", "tee_time": "2027-04-01T12:10:00Z", "thru": 1}
        | {"strokes": 3, "score": -1, "form": 0.01, "holes": [_PLAYED, _AHEAD]}
    ],
    finish=ONE | FINISH,
    score=ONE | SCORES,
)
class PlayerCard(Basis):
    player: PlayerPrediction
    country: str | None
    starting_strokes: int
    skill: SkillStory
    rounds: list[Card]
    finish: schemas.PlayerFinish
    score: schemas.PlayerScores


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
        "score": markets.player_scores(pricer, row, None),
    }


def _skill(pricer: Pricer, row: int) -> SkillStory:
    inputs, posterior = pricer.inputs, pricer.situation().posterior
    prior = inputs.priors.players[inputs.tournament.players[row].id]
    variance = player_priors(inputs.tournament, inputs.priors.model).skill_variance[row]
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
        "from_play": round(by_play - prior.skill.mean, 4),
        "updated": _belief(updated, posterior.skill_variance[row]),
    }


def _belief(mean: float, variance: float) -> Belief:
    return {"mean": round(mean, 4), "uncertainty": round(float(variance) ** 0.5, 4)}


def _cards(pricer: Pricer, row: int) -> list[Card]:
    """Those that he has begun, or may yet."""
    inputs, situation = pricer.inputs, pricer.situation()
    cards, remaining = situation.cards, situation.field.remaining[row]
    difficulty = {(s.course, s.round): s.estimate for s in sessions(situation, inputs.facts)}
    found: list[Card] = []
    for number in np.flatnonzero((cards.played[row] | remaining).any(-1)).tolist():
        card = row, number
        course, tee = (
            inputs.definition.courses[cards.course[card]],
            inputs.tournament.tee_sheet.time[card],
        )
        played, field = cards.played[card], difficulty[cards.course[card], number + 1]
        holes: list[CardHole] = [
            {
                "hole": index + 1,
                "par": hole.par,
                "yards": hole.yards,
                "strokes": int(inputs.facts.strokes[row, number, index]) or None,
                "field_to_par": round(float(field[index]), 3),
            }
            for index, hole in enumerate(course.holes)
        ]
        if remaining[number].any():
            (chances,) = hole_chances(situation, np.array([row]), np.array([number]))
            for index in np.flatnonzero(remaining[number]):
                results = np.bincount(OUTCOMES.clip(-2, 2) + 2, chances[index]).round(5).tolist()
                holes[index]["expected_to_par"] = round(float(chances[index] @ OUTCOMES), 3)
                holes[index]["chances"] = dict(zip(RESULTS, results, strict=True))
        score = int(as_shown(cards.score, inputs.definition.scoring)[card])
        found.append(
            {
                "round": number + 1,
                "course": course.id,
                "tee_time": None if np.isnan(tee) else datetime.fromtimestamp(tee, UTC),
                "thru": int(played.sum()),
                "strokes": int(cards.to_par[card] + cards.par[card] @ played) or None,
                "score": score if played.any() else None,
                "form": round(float(situation.posterior.form[card]), 4),
                "holes": [holes[index] for index in np.argsort(cards.nth[card])],
            }
        )
    return found
