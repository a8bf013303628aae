from collections.abc import Callable, Iterator

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from app.forecasts.channel import Channel
from app.forecasts.live import LiveForecasts
from app.services import services

router = APIRouter(tags=["health"])

_BY_TOURNAMENT: dict[str, tuple[str, Callable[[Channel], float]]] = {
    "lag_writes": ("Writes that the snapshot lacks", lambda each: each.log_seq - each.seq),
    "stale": ("1 while readers are told that it is stale", lambda each: each.stale),
    "subscribers": ("On this process", lambda each: each.subscribers),
    "feed_age_seconds": ("Since the latest write", lambda each: each.data_age),
}


class _BoardGauges(Collector):
    """Read at each scrape, so that a tournament's series end when it leaves memory."""

    def __init__(self, board: LiveForecasts) -> None:
        self._board = board

    def collect(self) -> Iterator[GaugeMetricFamily]:
        for name, outage in [("redis", self._board.redis), ("database", self._board.database)]:
            yield GaugeMetricFamily(f"cutline_{name}_down", "1 in an outage", outage.ongoing)
        for name, (meaning, value) in _BY_TOURNAMENT.items():
            gauge = GaugeMetricFamily(f"cutline_{name}", meaning, labels=["tournament"])
            for tournament_id, channel in self._board.channels.items():
                gauge.add_metric([tournament_id], value(channel))
            yield gauge


@router.get("/metrics", response_class=PlainTextResponse)
async def get_metrics(request: Request) -> Response:
    """This process's metrics, for Prometheus."""
    text = generate_latest() + generate_latest(_BoardGauges(services(request).board))
    return Response(text, media_type=CONTENT_TYPE_LATEST)
