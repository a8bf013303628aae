"""Chances as they are quoted: with their standard error and, if asked, odds and a margin."""

from dataclasses import dataclass

import numpy as np

from cutline.prices.market_state import MarketState
from cutline.replies.markets import Price
from cutline.replies.predictions import MARKETS, Predictions
from sim_core.arrays import Floats
from sim_core.markets.odds import Odds, OddsFormat, as_odds, shown_error
from sim_core.settled import rounded

_LONGEST_QUOTE = 100_000  # beyond it, a chance says only that the thing is not impossible


@dataclass(frozen=True)
class Quoter:
    sims: float
    odds_format: OddsFormat | None
    margin: float | None
    market: MarketState

    def price(self, chance: float) -> Price:
        return self.prices(np.array([chance]))[0]

    def prices(self, chances: Floats) -> list[Price]:
        return [self._price(chance) for chance in rounded(chances)]

    def annotate(self, content: Predictions, errors: bool) -> None:
        """Add to a snapshot's players and cut lines, leaving its probabilities where they are."""
        content["market_status"], content["suspension"] = self.market
        sims = self.sims
        for player in content["players"]:
            if errors:
                player["standard_error"] = {
                    each: shown_error(player[each], sims) for each in MARKETS
                }
            if style := self.odds_format:
                player["odds"] = {each: as_odds(player[each], style) for each in MARKETS}
            if self.margin is not None:
                player["quote"] = {each: self._quote(player[each]) for each in MARKETS}
        for line in content["cut_line"]:
            if errors:
                line["standard_error"] = shown_error(line["probability"], sims)
            if self.odds_format:
                line["odds"] = as_odds(line["probability"], self.odds_format)
            if self.margin is not None:
                line["quote"] = self._quote(line["probability"])

    def _price(self, chance: float) -> Price:
        price: Price = {"probability": chance, "standard_error": shown_error(chance, self.sims)}
        if self.odds_format:
            price["odds"] = as_odds(chance, self.odds_format)
        if self.margin is not None:
            price["quote"] = self._quote(chance)
        return price

    def _quote(self, chance: float) -> Odds:
        """Each chance is raised in proportion, so any market's overround is the margin."""
        implied = round(chance * (1 + (self.margin or 0)), 12)
        if self.market.is_open and 1 / _LONGEST_QUOTE <= implied < 1:
            return as_odds(implied, self.odds_format or "decimal")
        return None
