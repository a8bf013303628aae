"""Whether a tournament's markets are open, suspended or settled."""

from typing import NamedTuple

from cutline.inputs.to_core import Inputs
from cutline.replies.predictions import MarketStatus, Suspension, Tradable


class MarketState(NamedTuple):
    status: MarketStatus = "open"
    suspension: Suspension | None = None

    @property
    def is_open(self) -> bool:
        return self.status == "open"

    def when(self, stale: bool) -> "MarketState":
        """Staleness comes with the clock, so it is laid over what the log says."""
        return MarketState("suspended", "stale") if stale and self.is_open else self

    def fields(self) -> Tradable:
        return {"market_status": self.status, "suspension": self.suspension}


SETTLED = MarketState("settled")


def market_state(inputs: Inputs) -> MarketState:
    """By the log alone."""
    if inputs.facts.status == "final":
        return SETTLED
    if inputs.facts.status == "cancelled":
        return MarketState("suspended", "cancelled")
    if inputs.suspension:
        return MarketState("suspended", "operator")
    if inputs.facts.status == "suspended":
        return MarketState("suspended", "play")
    return MarketState()
