"""What a route can reach. `app.wiring` builds it."""

from dataclasses import dataclass
from typing import Annotated

from sqlalchemy import Engine
from starlette.requests import HTTPConnection

from app.auth.access import Access
from app.auth.route_classes import TAKES_KEY
from app.forecasts.cache import ForecastCache
from app.forecasts.forecaster import Forecaster
from app.forecasts.live import LiveForecasts
from app.forecasts.subscribers import Subscribers
from app.history.ratings.service import RatingsService
from app.ingest.feeds.receiver import FeedReceiver
from app.reads.datagolf.current import Catalogue
from app.reads.pools.store import PoolStore
from app.reads.timeline.recorder import Recorder
from app.tournaments.store import TournamentStore


@dataclass(frozen=True)
class Services:
    engine: Engine
    access: Access
    rater: RatingsService
    ledger: TournamentStore
    forecaster: Forecaster
    board: LiveForecasts
    audience: Subscribers
    desk: ForecastCache
    pools: PoolStore
    recorder: Recorder
    intake: FeedReceiver
    catalogue: Catalogue


def services(connection: HTTPConnection) -> Services:
    found: Services = connection.app.state.services
    return found


async def admin_only(connection: HTTPConnection, _key: Annotated[object, TAKES_KEY]) -> None:
    """A dependency."""
    services(connection).access.check_key(connection, "admin")
