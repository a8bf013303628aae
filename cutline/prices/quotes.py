"""Chances as they are quoted: with their standard error and, if asked, as odds."""

from dataclasses import dataclass
from typing import Annotated, Any, NotRequired

import numpy as np
from fastapi import Query
from typing_extensions import TypedDict

from cutline.prices.predictions import MARKETS
from sim_core.arrays import Floats
from sim_core.markets.odds import Odds, OddsFormat, as_odds, standard_error
from sim_core.settled import rounded

AskedOdds = Annotated[
    OddsFormat | None, Query(description="Add `odds` in this format beside each probability.")
]


class Price(TypedDict):
    probability: float
    standard_error: float
    odds: NotRequired[Odds]


@dataclass(frozen=True)
class Quoter:
    sims: float
    odds_format: OddsFormat | None

    def price(self, chance: float) -> Price:
        return self.prices(np.array([chance]))[0]

    def prices(self, chances: Floats) -> list[Price]:
        return [self._quote(chance) for chance in rounded(chances)]

    def annotate(self, snapshot: dict[str, Any], errors: bool) -> None:
        """Add to a snapshot's players and cut lines, leaving its probabilities where they are."""
        for player in snapshot["players"]:
            quotes: dict[str, Any] = {market: self._quote(player[market]) for market in MARKETS}
            for part in ["standard_error"] * errors + ["odds"] * bool(self.odds_format):
                player[part] = {market: quote[part] for market, quote in quotes.items()}
        for line in snapshot["cut_line"]:
            line |= self._quote(line["probability"])
            if not errors:
                del line["standard_error"]

    def _quote(self, chance: float) -> Price:
        error = round(standard_error(chance, self.sims), 7)
        price: Price = {"probability": chance, "standard_error": error}
        if self.odds_format:
            price["odds"] = as_odds(chance, self.odds_format)
        return price
