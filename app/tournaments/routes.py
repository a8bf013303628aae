import time
from datetime import UTC, datetime
from typing import Annotated, Any

from fastapi import APIRouter, Header, Path, Query, Request, Response

from app.auth.access import reader_of
from app.auth.embed_keys import is_embed
from app.auth.guards import TAKES_KEY, WebhookRoute, WriteRoute
from app.platform.documents import Document, json_response
from app.platform.executors import Readers
from app.platform.paths import TournamentId
from app.tournaments.amend import amend
from app.tournaments.dependencies import HAS_WRITE, Store, Writer
from app.tournaments.receive import receive
from app.tournaments.trading import adjust_player, adjust_round, change_markets
from cutline.inputs.batch import Batch, WindBatch
from cutline.inputs.definition import Definition
from cutline.inputs.trading import MarketsChange, PlayerChange, RoundChange
from cutline.replies.tournaments import Listed, Listing
from cutline.replies.writes import Adjusted, Amended, Received, Written
from sim_core.facts import MAX_ROUNDS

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


@reads.get("")
async def list_tournaments(request: Request, store: Store) -> Listing:
    """Every tournament that you may read, the latest written first."""
    reader = reader_of(request)
    return Listing(
        tournaments=[
            Listed(
                id=head.tournament_id,
                name=head.name,
                tour=head.tour,
                start_date=head.start_date,
                under_way=head.under_way,
                final=head.final,
                cancelled=head.cancelled,
                simulated=head.simulated,
                seq=head.seq,
                updated_at=datetime.fromtimestamp(head.written_at, UTC),
                awaits_approval=head.held is not None,
            )
            for head in await store.look_up()
            if reader is None or reader.covers(head.tournament_id)
        ]
    )


@reads.get("/{tournament_id}", response_model=Definition, dependencies=[HAS_WRITE])
async def get_tournament(
    request: Request, store: Store, readers: Readers, tournament_id: TournamentId
) -> Response:
    """The tournament as it stands after every PUT, with the `history_id` of each who was found."""
    inputs, public = await store.latest(tournament_id), is_embed(request)
    hidden: Any = (
        {"seed": True, "players": {"__all__": {"skill", "history_id"}}} if public else None
    )
    document = await readers.document(
        ("definition", inputs.key, public),
        lambda: Document(
            inputs.priors.shown(inputs.definition).model_dump_json(exclude=hidden).encode()
        ),
        brief=True,
    )
    return json_response(document)


@writes.put("/{tournament_id}")
async def put_tournament(
    writer: Writer,
    tournament_id: TournamentId,
    amendment: Definition,
    remove_players: Annotated[
        bool, Query(description="Confirms that `players` is meant to leave out much of the field.")
    ] = False,
) -> Amended:
    """Create or amend a tournament."""
    now = time.time()
    return await writer.write_rated(
        tournament_id,
        lambda state, source: amend(state, amendment, source, now, remove_players=remove_players),
    )


@webhook.post("/{tournament_id}/scores")
async def post_scores(
    writer: Writer,
    tournament_id: TournamentId,
    batch: Batch,
    webhook_id: Annotated[str | None, Header(max_length=256)] = None,
) -> Received:
    """Report scores, statuses and results. It answers once the batch is durable.

    A Standard Webhooks signature may take the place of the key.
    """
    now = time.time()
    return await writer.deliver(
        tournament_id,
        webhook_id,
        lambda state, noted: receive(state, batch, now, webhook_id, noted),
    )


@writes.post("/{tournament_id}/wind")
async def post_wind(writer: Writer, tournament_id: TournamentId, batch: WindBatch) -> Received:
    """Report wind, observed or forecast."""
    now = time.time()
    return await writer.write(tournament_id, lambda state: receive(state, batch, now))


@writes.patch("/{tournament_id}/markets")
async def patch_markets(
    writer: Writer, tournament_id: TournamentId, change: MarketsChange
) -> Written:
    """Suspend every market, or reopen them. Play goes on, and no price changes."""
    now = time.time()
    return await writer.write(tournament_id, lambda state: change_markets(state, change, now))


@writes.patch("/{tournament_id}/players/{player_id:path}")
async def patch_player(
    writer: Writer, tournament_id: TournamentId, player_id: str, change: PlayerChange
) -> Adjusted:
    """Mark a player up or down, on top of his rating, his odds and his play so far."""
    now = time.time()
    return await writer.write(
        tournament_id, lambda state: adjust_player(state, player_id, change, now)
    )


@writes.patch("/{tournament_id}/rounds/{round}")
async def patch_round(
    writer: Writer,
    tournament_id: TournamentId,
    round: Annotated[int, Path(ge=1, le=MAX_ROUNDS)],
    change: RoundChange,
) -> Adjusted:
    """Expect what is left of a round, or of one wave of it, to play harder or easier."""
    now = time.time()
    return await writer.write(tournament_id, lambda state: adjust_round(state, round, change, now))
