from typing import Annotated

from fastapi import Depends, Query, Request

from app.auth.access import is_limited
from app.platform.dependencies import part, provided
from app.platform.paths import TournamentId
from app.tournaments.store import TournamentStore
from app.tournaments.writer import TournamentWriter
from cutline.errors import UnavailableError

Store = Annotated[TournamentStore, provided(TournamentStore)]


async def _writer(request: Request) -> TournamentWriter:
    return part(request, TournamentWriter).for_key(is_limited(request))


Writer = Annotated[TournamentWriter, Depends(_writer)]


async def _has_write(
    store: Store,
    tournament_id: TournamentId,
    min_seq: Annotated[int, Query(ge=0, description="Answer 503 until this write is made.")] = 0,
) -> None:
    if min_seq and (latest := (await store.head(tournament_id)).seq) < min_seq:
        raise UnavailableError(f"There is no write {min_seq} yet; the latest is {latest}")


# For a read that needs no forecast, so that every read of a tournament takes `min_seq`.
HAS_WRITE = Depends(_has_write)
