"""What the routes that work on request share: which write, how many simulations, what odds."""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from typing import Annotated

from fastapi import Depends, Query, Request, Response

from app.forecasts import limits
from app.forecasts.cache import ForecastCache, usual_sims
from app.forecasts.channel import Channel
from app.forecasts.live import LiveForecasts
from app.forecasts.replies import MinSeq, answer, covering
from app.platform.dependencies import part
from app.platform.documents import Document
from app.platform.executors import ReadExecutors
from app.platform.paths import TournamentId
from app.tournaments.store import TournamentStore
from cutline.errors import InvalidError
from cutline.inputs.to_core import Inputs
from cutline.prices.pricer import Pricer
from cutline.prices.snapshot import Snapshot
from sim_core.markets.odds import OddsFormat

Seq = Annotated[int | None, Query(ge=1, lt=2**31, description="As of this write, not the latest.")]
Sims = Annotated[
    int | None,
    Query(ge=1, le=limits.SIMS, description="By default the snapshot's, up to 20,000."),
]
AskedOdds = Annotated[
    OddsFormat | None, Query(description="Add `odds` in this format beside each probability.")
]


@dataclass(frozen=True)
class ReadContext:
    """One request's view of a tournament. What simulates must be called from inside `reply`."""

    request: Request
    channel: Channel
    live: Snapshot  # the latest that was served
    pricer: Pricer

    @property
    def inputs(self) -> Inputs:
        return self.pricer.inputs

    async def reply(self, build: Callable[[], object], *also: object) -> Response:
        """As JSON, built once for each write, URL and whatever it `also` depends on."""
        query = [each for each in self.request.query_params.multi_items() if each[0] != "min_seq"]
        key = sha256(
            repr((self.request.scope["path"], query, self.inputs.key, also)).encode()
        ).digest()
        found = await part(self.request, ReadExecutors).document(key, lambda: Document.of(build()))
        return answer(self.request, self.channel, found)


async def read(
    request: Request,
    tournament_id: TournamentId,
    min_seq: MinSeq = 0,
    seq: Seq = None,
    sims: Sims = None,
    odds_format: AskedOdds = None,
) -> ReadContext:
    store, results = part(request, TournamentStore), part(request, ForecastCache)
    channel = await part(request, LiveForecasts).channel(tournament_id)
    live = (await covering(channel, min_seq)).snapshot
    if seq:
        inputs = await store.at(channel.log_id, seq)
    else:
        inputs = await store.at_least(channel.log_id, channel.log_seq)
    players = len(inputs.definition.players)
    if sims and sims > (most := limits.PLAYER_SIMS // players):
        raise InvalidError(f"At most {most:,} for a field of {players:,}", "sims")
    pricer = Pricer(inputs, sims or usual_sims(inputs), odds_format, results, at_hand=live)
    return ReadContext(request, channel, live, pricer)


async def read_plainly(
    request: Request, tournament_id: TournamentId, min_seq: MinSeq = 0, seq: Seq = None
) -> ReadContext:
    return await read(request, tournament_id, min_seq, seq)


Read = Annotated[ReadContext, Depends(read)]
PlainRead = Annotated[ReadContext, Depends(read_plainly)]  # for a route that quotes no prices
