from collections.abc import Callable, Iterator
from typing import Annotated

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from app.forecasts.channel import Channel
from app.forecasts.dependencies import Live
from app.forecasts.live import LiveForecasts
from app.forecasts.replicator import Replicator
from app.platform.dependencies import provided
from app.platform.writability import Writability

router = APIRouter(tags=["health"])

_BY_TOURNAMENT: dict[str, tuple[str, Callable[[Channel], float | None]]] = {
    "lag_writes": ("Writes that the snapshot lacks", lambda each: each.log_seq - each.seq),
    "stale": ("1 while readers are told that it is stale", lambda each: each.stale),
    "subscribers": ("On this process", lambda each: each.subscribers),
    "feed_age_seconds": ("Since the latest news of play", lambda each: each.data_age),
}


class _Gauges(Collector):
    """Read at each scrape, so that a tournament's series end when it leaves memory."""

    def __init__(
        self, live: LiveForecasts, replicator: Replicator, writability: Writability
    ) -> None:
        self._live = live
        self._down = {
            "redis": replicator.outage.ongoing,
            "database": live.database.ongoing or writability.fault is not None,
        }

    def collect(self) -> Iterator[GaugeMetricFamily]:
        for name, down in self._down.items():
            yield GaugeMetricFamily(f"cutline_{name}_down", "1 in an outage", down)
        for name, (meaning, value) in _BY_TOURNAMENT.items():
            gauge = GaugeMetricFamily(f"cutline_{name}", meaning, labels=["tournament"])
            for tournament_id, channel in self._live.channels.open.items():
                if (known := value(channel)) is not None:
                    gauge.add_metric([tournament_id], known)
            yield gauge


@router.get("/metrics", response_class=PlainTextResponse)
async def get_metrics(
    live: Live,
    replicator: Annotated[Replicator, provided(Replicator)],
    writability: Annotated[Writability, provided(Writability)],
) -> Response:
    """This process's metrics, for Prometheus."""
    text = generate_latest() + generate_latest(_Gauges(live, replicator, writability))
    return Response(text, media_type=CONTENT_TYPE_LATEST)
