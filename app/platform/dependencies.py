"""How a route gets a part that `app.wiring` has built. Each feature names its own with these."""

from typing import Annotated, Any, TypeVar

from fastapi import Depends
from sqlalchemy import Engine
from starlette.requests import HTTPConnection

Part = TypeVar("Part")


def part(connection: HTTPConnection, kind: type[Part]) -> Part:
    found: Part = connection.scope["state"]["parts"][kind]
    return found


def provided(kind: type[Any]) -> Any:
    """For `Annotated[Kind, provided(Kind)]`."""

    async def dependency(connection: HTTPConnection) -> object:
        return part(connection, kind)

    return Depends(dependency)


Database = Annotated[Engine, provided(Engine)]
