"""The ids that stand in a route's path."""

from typing import Annotated

from fastapi import Path

from cutline.inputs.fields import ID_PATTERN

TournamentId = Annotated[str, Path(pattern=ID_PATTERN, max_length=100, examples=["spring"])]
PoolId = Annotated[str, Path(pattern=ID_PATTERN, max_length=100, examples=["office"])]
