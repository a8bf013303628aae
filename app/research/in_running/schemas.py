from typing import Annotated, Self

from pydantic import BaseModel, Field, model_validator

from app.research.in_running import limits
from cutline.inputs.fields import NUMBER, Body
from sim_core.in_running.probit import QUARTERS, Parameters

Share = Annotated[float, Field(ge=0, le=1), NUMBER]
Price = Annotated[float, Field(ge=1, le=limits.PRICE), NUMBER]
Points = Annotated[int, Field(ge=0, le=limits.SCORE), NUMBER]


class GameScore(Body):
    """The running totals at one moment."""

    home_score: Points
    away_score: Points
    elapsed: Share | None = Field(None, description="The share of the game gone.")
    quarter: Annotated[int, Field(ge=1, le=QUARTERS), NUMBER] | None = Field(
        None, description="In place of `elapsed`. Without `seconds`, the end of this quarter."
    )
    seconds: Annotated[float, Field(ge=0, le=limits.SECONDS), NUMBER] | None = Field(
        None, description="Gone in the quarter."
    )
    quarter_seconds: Annotated[float, Field(gt=0, le=limits.SECONDS), NUMBER] | None = Field(
        None, description="The quarter's length; while it runs, your estimate."
    )

    @model_validator(mode="after")
    def _one_time(self) -> Self:
        times = (self.elapsed, self.quarter, self.seconds, self.quarter_seconds)
        match times:
            case (float(), None, None, None) | (None, int(), None, None):
                return self
            case (None, int(), float(seconds), float(length)):
                if seconds > length:
                    raise ValueError("seconds is more than quarter_seconds")
                return self
        raise ValueError(
            "Give elapsed alone, or quarter alone for a break, "
            "or quarter, seconds and quarter_seconds"
        )


class Game(Body):
    home_price: Price | None = Field(None, description="Decimal, before the game.")
    away_price: Price | None = None
    pre_game: Share | None = Field(None, description="Of a home win, in place of the prices.")
    scores: list[GameScore] = Field(min_length=1, max_length=limits.MOMENTS)
    parameters: Parameters | None = Field(
        None, description="As `cutline in-running fit` saves them. Default: Australian football."
    )

    @model_validator(mode="after")
    def _one_market(self) -> Self:
        prices = (self.home_price is not None) + (self.away_price is not None)
        if prices != (2 if self.pre_game is None else 0):
            raise ValueError("Give home_price and away_price, or else pre_game")
        return self


class GameChance(BaseModel):
    elapsed: float
    lead: int = Field(description="The home score less the away score.")
    home_win: float = Field(description="Given no draw. A finished draw is 0.5.")
    away_win: float
    home_win_minus_10: float = Field(description="Had `pre_game` been 0.1 lower.")
    home_win_plus_10: float = Field(description="Had `pre_game` been 0.1 higher.")


class GameForecast(BaseModel):
    pre_game: float = Field(description="The probability of a home win before the game.")
    forecasts: list[GameChance] = Field(description="One for each of `scores`, in order.")
