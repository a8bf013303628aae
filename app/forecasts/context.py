"""What the routes that work on request share: which write, how many simulations, what odds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from hashlib import sha256
from typing import Annotated, Any

import orjson
from fastapi import Depends, Query, Request, Response

from app.forecasts import limits
from app.forecasts.cache import ForecastCache, usual_sims
from app.forecasts.channel import Channel
from app.forecasts.hub.interface import Document, Snapshot
from app.forecasts.replies import MinSeq, answer, covering
from app.platform.paths import TournamentId
from app.services import services
from app.tournaments.state import Inputs
from cutline.errors import InvalidError
from cutline.prices.quotes import AskedOdds, Quoter
from cutline.prices.schemas import Basis, Named
from sim_core.live.situation import Situation
from sim_core.markets.odds import OddsFormat
from sim_core.markets.sample import Sample

Content = Mapping[str, Any] | bytes  # JSON, or JSON that is already serialised

Seq = Annotated[int | None, Query(ge=1, lt=2**31, description="As of this write, not the latest.")]
Sims = Annotated[
    int | None,
    Query(ge=1, le=limits.SIMS, description="By default the snapshot's, up to 20,000."),
]


@dataclass(frozen=True)
class ReadContext:
    """One request's view of a tournament. What simulates must be called from inside `reply`."""

    request: Request
    desk: ForecastCache
    channel: Channel
    live: Snapshot
    inputs: Inputs
    sims: int
    odds_format: OddsFormat | None

    @property
    def quoter(self) -> Quoter:
        return Quoter(self.sims, self.odds_format)

    def situation(self) -> Situation:
        return self.desk.situation(self.inputs)

    def sample(self) -> Sample:
        return self.desk.sample(self.inputs, self.sims)

    def snapshot(self, dead_heat: bool, inputs: Inputs | None = None) -> dict[str, Any]:
        """A copy, as JSON, at this request's number of simulations."""
        snapshot = self.desk.snapshot(inputs or self.inputs, self.sims, self.live)
        content: dict[str, Any] = orjson.loads(snapshot.predictions(dead_heat).body)
        return content

    def basis(self) -> Basis:
        return {
            "tournament_id": self.inputs.tournament_id,
            "seq": self.inputs.seq,
            "sims": self.sims,
            "scoring": self.inputs.definition.scoring,
        }

    def named(self, row: int) -> Named:
        player = self.inputs.definition.players[row]
        return {"id": player.id, "name": player.name}

    def rows(self, ids: list[str]) -> list[int]:
        index = self.inputs.tournament.player_index
        for place, player_id in enumerate(ids):
            if player_id not in index:
                raise InvalidError(f"'{player_id[:200]}' is not in the field", "player")
            if player_id in ids[:place]:
                raise InvalidError(f"'{player_id}' is listed twice", "player")
        return [index[player_id] for player_id in ids]

    async def reply(self, build: Callable[[], Content], *also: object) -> Response:
        """Built in the workshop, once for each write, URL and whatever it `also` depends on."""
        query = [each for each in self.request.query_params.multi_items() if each[0] != "min_seq"]
        key = sha256(
            repr((self.request.scope["path"], query, self.inputs.seq, also)).encode()
        ).digest()
        found = await self.desk.workshop.document(key, lambda: document(build()))
        return answer(self.request, self.channel, found)


def document(content: Content) -> Document:
    if isinstance(content, bytes):
        return Document(content)
    return Document(orjson.dumps(content, option=orjson.OPT_UTC_Z | orjson.OPT_SERIALIZE_NUMPY))


async def read(
    request: Request,
    tournament_id: TournamentId,
    min_seq: MinSeq = 0,
    seq: Seq = None,
    sims: Sims = None,
    odds_format: AskedOdds = None,
) -> ReadContext:
    desk, channel = services(request).desk, await services(request).board.channel(tournament_id)
    live = await covering(channel, min_seq)
    inputs = await (desk.as_of(tournament_id, seq) if seq else desk.latest(tournament_id, channel))
    players = len(inputs.definition.players)
    if sims and sims > (most := limits.PLAYER_SIMS // players):
        raise InvalidError(f"At most {most:,} for a field of {players:,}", "sims")
    return ReadContext(
        request, desk, channel, live, inputs, sims or usual_sims(inputs), odds_format
    )


async def read_plainly(
    request: Request, tournament_id: TournamentId, min_seq: MinSeq = 0, seq: Seq = None
) -> ReadContext:
    return await read(request, tournament_id, min_seq, seq)


Read = Annotated[ReadContext, Depends(read)]
PlainRead = Annotated[ReadContext, Depends(read_plainly)]  # for a route that quotes no prices
