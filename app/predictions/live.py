"""The WebSocket. Nothing queues for a subscriber: each send takes whatever is latest by then."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from app import limits
from app.errors import CutlineError, UnavailableError
from app.http.fields import TournamentId
from app.predictions.channel import Channel
from app.services import services

router = APIRouter(prefix="/v1/tournaments")

_REASON_BYTES = 123  # the most that a closing frame holds


@router.websocket("/{tournament_id}/live")
async def live(websocket: WebSocket, tournament_id: TournamentId, dead_heat: bool = False) -> None:
    board = services(websocket).board
    await websocket.accept()  # first, because a browser cannot see why a handshake was refused
    try:
        channel = await board.channel(tournament_id)
        if board.subscribers >= limits.SUBSCRIBERS:
            raise UnavailableError(f"This server has its {limits.SUBSCRIBERS:,} subscribers")
    except CutlineError as error:
        with suppress(WebSocketDisconnect):
            await websocket.close(4000 + error.status, error.detail[:_REASON_BYTES])
        return
    channel.subscribers += 1
    sending = asyncio.create_task(_send(websocket, channel, dead_heat))
    try:
        while (await websocket.receive())["type"] != "websocket.disconnect":
            pass  # whatever a subscriber says is dropped
    finally:
        channel.subscribers -= 1
        sending.cancel()


async def _send(websocket: WebSocket, channel: Channel, dead_heat: bool) -> None:
    # uvicorn raises RuntimeError if it has itself begun to close the connection.
    with suppress(WebSocketDisconnect, RuntimeError):
        sent = 0
        while True:
            snapshot = await channel.covering(sent + 1)
            await websocket.send_text(snapshot.predictions(dead_heat).text)
            sent = snapshot.seq
            while channel.seq == sent:
                await channel.woken()
                if channel.seq == sent:
                    await websocket.send_json(_heartbeat(channel))


def _heartbeat(channel: Channel) -> dict[str, object]:
    return {
        "type": "heartbeat",
        "log_seq": channel.log_seq,
        "data_age": channel.data_age,
        "stale": channel.stale,
    }
