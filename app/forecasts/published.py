"""What a forecast leaves for every server: its snapshot, and what is kept out of that."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from app.forecasts.staleness import stale_at
from app.tournaments.catalogue import LogId
from cutline.inputs.to_core import Inputs
from cutline.prices.pricer import Groundwork
from cutline.prices.snapshot import Snapshot, make_snapshot
from sim_core.forecast import Forecast


@dataclass(frozen=True)
class Published:
    """Times are Unix seconds. They go with the snapshot, so no server has one without the other."""

    snapshot: Snapshot
    generation: int
    news_at: float  # of the latest news of play or, before any, of the tournament's creation
    stale_at: float | None  # unless news comes first

    @classmethod
    def of(cls, inputs: Inputs, forecast: Forecast) -> Self:
        return cls(
            make_snapshot(inputs, forecast),
            inputs.generation,
            inputs.news_at or inputs.created_at,
            stale_at(inputs, forecast.standings),
        )

    @property
    def log_id(self) -> LogId:
        return LogId(self.snapshot.tournament_id, self.generation)


class Made(NamedTuple):
    """A forecast, in the process that made it."""

    published: Published
    groundwork: Groundwork

    @classmethod
    def of(cls, inputs: Inputs, forecast: Forecast) -> "Made":
        published = Published.of(inputs, forecast)
        groundwork = Groundwork(inputs, forecast.situation, forecast.plan, published.snapshot)
        return cls(published, groundwork)
