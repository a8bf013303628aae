"""What the routes that work on request share: which write, how many simulations, what odds."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from typing import Annotated

from fastapi import Depends, Query, Request, Response
from pydantic import AfterValidator

from app.forecasts import limits
from app.forecasts.cache import ForecastCache, usual_sims
from app.forecasts.channel import Channel
from app.forecasts.live import LiveForecasts
from app.forecasts.moments import At, Moments
from app.forecasts.replies import MinSeq, answer, covering
from app.forecasts.supposing import Suppose, supposed
from app.forecasts.tables import CSV, Format, Row, Table, csv_document
from app.platform.dependencies import part
from app.platform.documents import Document
from app.platform.executors import ReadExecutors
from app.platform.paths import TournamentId
from app.tournaments.catalogue import LogId
from app.tournaments.store import TournamentStore
from cutline.errors import InvalidError
from cutline.inputs.margin import MARGIN, checked_margin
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
Margin = Annotated[float | None, Query(description=MARGIN), AfterValidator(checked_margin)]


@dataclass(frozen=True)
class ReadContext:
    """One request's view of a tournament. What simulates must be called from inside `reply`."""

    request: Request
    channel: Channel
    live: Snapshot  # the latest that was served
    pricer: Pricer
    is_past: bool = False  # it asked for a `seq` or a time

    @property
    def inputs(self) -> Inputs:
        return self.pricer.inputs

    async def reply(self, build: Callable[[], object], *also: object) -> Response:
        """As JSON, built once for each write, URL and whatever it `also` depends on."""
        found = await self._document(lambda: Document.of(build()), also)
        return answer(self.request, self.channel, found)

    async def table(
        self, file_format: Format, build: Callable[[], Row], table: Table, *also: object
    ) -> Response:
        """Like `reply`, or as a CSV file."""
        if file_format == "json":
            return await self.reply(build, *also)
        return await self.csv_file(table.name, lambda: csv_document(build(), table), *also)

    async def csv_file(self, name: str, make: Callable[[], Document], *also: object) -> Response:
        response = answer(self.request, self.channel, await self._document(make, also), CSV)
        file_name = f"{self.inputs.tournament_id}-{name}.csv"
        response.headers["Content-Disposition"] = f'attachment; filename="{file_name}"'
        return response

    async def _document(self, make: Callable[[], Document], also: object) -> Document:
        query = [each for each in self.request.query_params.multi_items() if each[0] != "min_seq"]
        parts = self.request.scope["path"], query, self.inputs.key, self.pricer.stale, also
        key = sha256(repr(parts).encode()).digest()
        return await part(self.request, ReadExecutors).document(key, make)


async def read(
    request: Request,
    tournament_id: TournamentId,
    min_seq: MinSeq = 0,
    seq: Seq = None,
    sims: Sims = None,
    odds_format: AskedOdds = None,
    margin: Margin = None,
    at: At = None,
    suppose: Suppose = None,
) -> ReadContext:
    store, results = part(request, TournamentStore), part(request, ForecastCache)
    channel = await part(request, LiveForecasts).channel(tournament_id)
    live = (await covering(channel, min_seq)).snapshot
    if seq and at:
        raise InvalidError("Give `seq` or `at`, not both", "at")
    if seq:
        inputs, stale = await inputs_at(request, channel.log_id, seq), False
    elif at:
        inputs, stale = await part(request, Moments).as_of(channel.log_id, at)
    else:
        inputs, stale = await store.at_least(channel.log_id, channel.log_seq), channel.stale
    players = len(inputs.definition.players)
    if sims and sims > (most := limits.PLAYER_SIMS // players):
        raise InvalidError(f"At most {most:,} for a field of {players:,}", "sims")
    sims, threads = sims or usual_sims(inputs), results.spare_threads
    pricer = Pricer(inputs, sims, odds_format, results, live, margin, stale, threads=threads)
    if suppose:
        pricer = await part(request, ReadExecutors).work.run(partial(supposed, pricer, suppose))
    return ReadContext(request, channel, live, pricer, is_past=bool(seq or at))


async def inputs_at(request: Request, log_id: LogId, seq: int) -> Inputs:
    recent = part(request, ForecastCache).recent_inputs(log_id, seq)
    return recent or await part(request, TournamentStore).at(log_id, seq)


async def read_plainly(
    request: Request,
    tournament_id: TournamentId,
    min_seq: MinSeq = 0,
    seq: Seq = None,
    at: At = None,
) -> ReadContext:
    return await read(request, tournament_id, min_seq, seq, at=at)


Read = Annotated[ReadContext, Depends(read)]
PlainRead = Annotated[ReadContext, Depends(read_plainly)]  # for a route that quotes no prices
