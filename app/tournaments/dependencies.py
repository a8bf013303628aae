from typing import Annotated

from fastapi import Depends, Request

from app.auth.access import is_limited
from app.platform.dependencies import part, provided
from app.tournaments.store import TournamentStore
from app.tournaments.writer import TournamentWriter

Store = Annotated[TournamentStore, provided(TournamentStore)]


async def _writer(request: Request) -> TournamentWriter:
    return part(request, TournamentWriter).for_key(is_limited(request))


Writer = Annotated[TournamentWriter, Depends(_writer)]
