"""Chances as they are quoted: with their standard error and, if asked, as odds."""

from dataclasses import dataclass

import numpy as np

from cutline.replies.markets import Price
from cutline.replies.predictions import MARKETS, Predictions
from sim_core.arrays import Floats
from sim_core.markets.odds import OddsFormat, as_odds, standard_error
from sim_core.settled import rounded


@dataclass(frozen=True)
class Quoter:
    sims: float
    odds_format: OddsFormat | None

    def price(self, chance: float) -> Price:
        return self.prices(np.array([chance]))[0]

    def prices(self, chances: Floats) -> list[Price]:
        return [self._quote(chance) for chance in rounded(chances)]

    def annotate(self, content: Predictions, errors: bool) -> None:
        """Add to a snapshot's players and cut lines, leaving its probabilities where they are."""
        for player in content["players"]:
            if errors:
                player["standard_error"] = {each: self._error(player[each]) for each in MARKETS}
            if style := self.odds_format:
                player["odds"] = {each: as_odds(player[each], style) for each in MARKETS}
        for line in content["cut_line"]:
            if errors:
                line["standard_error"] = self._error(line["probability"])
            if self.odds_format:
                line["odds"] = as_odds(line["probability"], self.odds_format)

    def _error(self, chance: float) -> float:
        return round(standard_error(chance, self.sims), 7)

    def _quote(self, chance: float) -> Price:
        price: Price = {"probability": chance, "standard_error": self._error(chance)}
        if self.odds_format:
            price["odds"] = as_odds(chance, self.odds_format)
        return price
