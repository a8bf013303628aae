import sys
import time
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from app.tournaments.catalogue import LogId


def delete(tournament_id: Annotated[str, typer.Argument(help="The tournament.")]) -> None:
    """Delete a tournament and all that is stored of it, for good. Servers may be running."""
    import asyncio

    from app.forecasts.deletion import store
    from app.platform.database import command_connection
    from app.platform.settings import load_settings
    from app.tournaments import log

    with command_connection() as connection:
        namespace, log_id = log.identity(connection), store.delete_rows(connection, tournament_id)
        connection.commit()
    if redis_url := load_settings().redis_url:
        asyncio.run(_retire(redis_url, namespace, log_id))
    time.sleep(store.NOTICE_SECONDS)
    print(f"Deleted '{tournament_id}'")


async def _retire(redis_url: str, namespace: str, log_id: "LogId") -> None:
    from app.forecasts.hub.interface import HubError
    from app.forecasts.hub.redis import RedisHub

    hub = RedisHub(redis_url, namespace)
    try:
        await hub.retire(log_id)
    except HubError:
        print("Redis cannot be reached. Its snapshot goes at the next read", file=sys.stderr)
    finally:
        await hub.close()
