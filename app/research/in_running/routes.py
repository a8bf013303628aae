from typing import Annotated

import numpy as np
from fastapi import APIRouter, Body, Response
from fastapi.openapi.models import Example

from app.platform.bodies import QuestionRoute
from app.platform.executors import Readers
from app.research.in_running import limits
from app.research.in_running.parameter_file import shipped
from app.research.in_running.schemas import Game, GameChance, GameForecast, GameScore
from sim_core.in_running.probit import SHIFT, Moments, elapsed_in, home_win, risk_equalising

_EXAMPLES = {
    "break": Example(
        summary="An underdog leads at the last break",
        value={
            "home_price": 2.65,
            "away_price": 1.5,
            "scores": [{"quarter": 3, "home_score": 80, "away_score": 68}],
        },
    ),
    "events": Example(
        summary="Timed scoring events",
        value={
            "home_price": 1.6,
            "away_price": 2.4,
            "scores": [
                {"quarter": 1, "seconds": seconds, "quarter_seconds": 1800} | score
                for seconds, score in [
                    (95, {"home_score": 0, "away_score": 6}),
                    (310, {"home_score": 1, "away_score": 6}),
                ]
            ],
        },
    ),
    "another_sport": Example(
        summary="Your own parameters (these are made up)",
        value={
            "pre_game": 0.55,
            "scores": [{"elapsed": 0.9, "home_score": 98, "away_score": 101}],
            "parameters": {"intercept": 0, "lead": 0.08, "home": 0, "price": 1}
            | {"lead_exponent": 0.45, "home_exponent": 0.5, "price_exponent": 0.6},
        },
    ),
}


class _GameRoute(QuestionRoute):
    body_bytes = limits.BODY_BYTES


router = APIRouter(prefix="/v1/in-running", tags=["in-running"], route_class=_GameRoute)


@router.post("", response_model=GameForecast)
async def forecast_game(
    readers: Readers, game: Annotated[Game, Body(openapi_examples=_EXAMPLES)]
) -> Response:
    """Win probability at each given score of a timed contest between two sides."""
    body = await readers.work.run(lambda: _forecast(game).model_dump_json())
    return Response(body, media_type="application/json")


def _forecast(game: Game) -> GameForecast:
    pre_game = game.pre_game
    if pre_game is None:
        pre_game = float(risk_equalising(np.array(game.home_price), np.array(game.away_price)))
    moments = Moments(
        lead=np.array([score.home_score - score.away_score for score in game.scores], float),
        elapsed=np.array([_elapsed(score) for score in game.scores]),
        pre_game=np.full(len(game.scores), pre_game),
    )
    parameters = game.parameters or shipped()
    chances = (home_win(parameters, moments, shift) for shift in (0, -SHIFT, SHIFT))
    forecasts = [
        GameChance(
            elapsed=elapsed,
            lead=lead,
            home_win=chance,
            away_win=1 - chance,
            home_win_minus_10=lower,
            home_win_plus_10=higher,
        )
        for elapsed, lead, chance, lower, higher in zip(
            moments.elapsed, moments.lead, *chances, strict=True
        )
    ]
    return GameForecast(pre_game=pre_game, forecasts=forecasts)


def _elapsed(score: GameScore) -> float:
    if score.elapsed is not None:
        return score.elapsed
    share = (score.seconds or 0) / score.quarter_seconds if score.quarter_seconds else 1.0
    return float(elapsed_in(np.array(score.quarter), np.array(share)))
