from typing import Annotated

from app.platform.dependencies import provided
from app.tournaments.store import TournamentStore
from app.tournaments.writer import TournamentWriter

Store = Annotated[TournamentStore, provided(TournamentStore)]
Writer = Annotated[TournamentWriter, provided(TournamentWriter)]
