import sys
import time
from typing import Annotated

import typer

from cutline.errors import UnavailableError


def wind(
    tournament_id: Annotated[str, typer.Argument(help="Its host course needs coordinates.")],
    url: Annotated[str, typer.Option(help="The server.")] = "http://127.0.0.1:8000",
    every: Annotated[
        int | None,
        typer.Option(min=5, max=1440, help="Repeat after so many minutes, until it is final."),
    ] = None,
) -> None:
    """Fetch a tournament's wind from Open-Meteo, and post it to a running server."""
    from app.auth.server_key import CommandClient, server_key
    from app.ingest.weather.follow import WindFollower
    from app.platform.settings import load_settings
    from sim_core.reprs import counted

    settings, url = load_settings(), url.rstrip("/")
    with CommandClient(url, server_key(settings, url)) as client:
        follower = WindFollower(client, tournament_id, settings.open_meteo_url)
        while (status := client.predictions(tournament_id)["status"]) not in ("cancelled", "final"):
            try:
                changed = follower.update()
                print(f"Posted {changed} hourly readings. Data: Open-Meteo.com", flush=True)
            except UnavailableError as error:
                if every is None:
                    raise
                wait = counted(every, "minute")
                print(f"{error.detail}; trying again in {wait}", file=sys.stderr)
            if every is None:
                return
            time.sleep(60 * every)
    print(f"The tournament is {status}, so it needs no more wind")
