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

router = APIRouter(tags=["health"])

_BY_TOURNAMENT: dict[str, tuple[str, Callable[[Channel], float]]] = {
    "lag_writes": ("Writes that the snapshot lacks", lambda each: each.log_seq - each.seq),
    "stale": ("1 while readers are told that it is stale", lambda each: each.stale),
    "subscribers": ("On this process", lambda each: each.subscribers),
    "feed_age_seconds": ("Since the latest write", lambda each: each.data_age),
}


class _Gauges(Collector):
    """Read at each scrape, so that a tournament's series end when it leaves memory."""

    def __init__(self, live: LiveForecasts, replicator: Replicator) -> None:
        self._live = live
        self._outages = {"redis": replicator.outage, "database": live.database}

    def collect(self) -> Iterator[GaugeMetricFamily]:
        for name, outage in self._outages.items():
            yield GaugeMetricFamily(f"cutline_{name}_down", "1 in an outage", outage.ongoing)
        for name, (meaning, value) in _BY_TOURNAMENT.items():
            gauge = GaugeMetricFamily(f"cutline_{name}", meaning, labels=["tournament"])
            for tournament_id, channel in self._live.channels.open.items():
                gauge.add_metric([tournament_id], value(channel))
            yield gauge


@router.get("/metrics", response_class=PlainTextResponse)
async def get_metrics(
    live: Live, replicator: Annotated[Replicator, provided(Replicator)]
) -> Response:
    """This process's metrics, for Prometheus."""
    text = generate_latest() + generate_latest(_Gauges(live, replicator))
    return Response(text, media_type=CONTENT_TYPE_LATEST)
