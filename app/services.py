"""What a route can reach. `app.wiring` builds it."""

from dataclasses import dataclass
from typing import Annotated

from sqlalchemy import Engine
from starlette.requests import HTTPConnection

from app.datagolf.catalogue import Catalogue
from app.feeds.intake import Intake
from app.http.access import Access
from app.http.writes import TAKES_KEY
from app.markets.desk import Desk
from app.pools.store import PoolStore
from app.predictions.audience import Audience
from app.predictions.board import Board
from app.predictions.forecaster import Forecaster
from app.ratings.rater import Rater
from app.timeline.recorder import Recorder
from app.tournaments.ledger import Ledger


@dataclass(frozen=True)
class Services:
    engine: Engine
    access: Access
    rater: Rater
    ledger: Ledger
    forecaster: Forecaster
    board: Board
    audience: Audience
    desk: Desk
    pools: PoolStore
    recorder: Recorder
    intake: Intake
    catalogue: Catalogue


def services(connection: HTTPConnection) -> Services:
    found: Services = connection.app.state.services
    return found


async def admin_only(connection: HTTPConnection, _key: Annotated[object, TAKES_KEY]) -> None:
    """A dependency."""
    services(connection).access.check_key(connection, "admin")
