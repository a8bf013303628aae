"""What a route can reach. `app.wiring` builds it."""

from dataclasses import dataclass

from starlette.requests import HTTPConnection

from app.http.access import Access
from app.markets.desk import Desk
from app.pools.store import PoolStore
from app.predictions.board import Board
from app.predictions.forecaster import Forecaster
from app.timeline.recorder import Recorder
from app.tournaments.ledger import Ledger
from app.tournaments.priors import PriorSource


@dataclass(frozen=True)
class Services:
    access: Access
    priors: PriorSource
    ledger: Ledger
    forecaster: Forecaster
    board: Board
    desk: Desk
    pools: PoolStore
    recorder: Recorder


def services(connection: HTTPConnection) -> Services:
    found: Services = connection.app.state.services
    return found
