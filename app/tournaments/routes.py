import time
from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Header, Request
from pydantic import BaseModel

from app.auth.route_classes import TAKES_KEY, WebhookRoute, WriteRoute
from app.platform.paths import TournamentId
from app.services import services
from app.tournaments.amend import amend
from app.tournaments.receive import receive
from cutline.inputs.batch import Batch, WindBatch
from cutline.inputs.definition import Definition
from cutline.replies import Amended, Received

reads = APIRouter(prefix="/v1/tournaments", tags=["tournaments"])
writes = APIRouter(
    prefix="/v1/tournaments", tags=["tournaments"], route_class=WriteRoute, dependencies=[TAKES_KEY]
)
webhook = APIRouter(
    prefix="/v1/tournaments",
    tags=["tournaments"],
    route_class=WebhookRoute,
    dependencies=[TAKES_KEY],
)


class Listed(BaseModel):
    id: str
    name: str
    simulated: bool
    seq: int
    updated_at: datetime


class Listing(BaseModel):
    tournaments: list[Listed]


@reads.get("")
async def list_tournaments(request: Request) -> Listing:
    """Every tournament that you may read, the latest written first."""
    reader = services(request).access.reader(request)
    return Listing(
        tournaments=[
            Listed(
                id=head.tournament_id,
                name=head.name,
                simulated=head.simulated,
                seq=head.seq,
                updated_at=datetime.fromtimestamp(head.written_at, UTC),
            )
            for head in await services(request).ledger.heads()
            if reader is None or reader.covers(head.tournament_id)
        ]
    )


@reads.get("/{tournament_id}")
async def get_tournament(request: Request, tournament_id: TournamentId) -> Definition:
    """The tournament as it stands after every PUT."""
    return (await services(request).ledger.inputs(tournament_id)).definition


@writes.put("/{tournament_id}")
async def put_tournament(
    request: Request, tournament_id: TournamentId, amendment: Definition
) -> Amended:
    """Create or amend a tournament."""
    now = time.time()
    return await services(request).rater.write(
        tournament_id, lambda state, source: amend(state, amendment, source, now)
    )


@webhook.post("/{tournament_id}/scores")
async def post_scores(
    request: Request,
    tournament_id: TournamentId,
    batch: Batch,
    webhook_id: Annotated[str | None, Header(max_length=256)] = None,
) -> Received:
    """Report scores, statuses and results. It answers once the batch is durable.

    A Standard Webhooks signature may take the place of the key.
    """
    now = time.time()
    return await services(request).ledger.write(
        tournament_id, lambda state: receive(state, batch, now, webhook_id)
    )


@writes.post("/{tournament_id}/wind")
async def post_wind(request: Request, tournament_id: TournamentId, batch: WindBatch) -> Received:
    """Report wind, observed or forecast."""
    now = time.time()
    return await services(request).ledger.write(
        tournament_id, lambda state: receive(state, batch, now)
    )
