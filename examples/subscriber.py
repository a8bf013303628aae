"""Print the favourite as each forecast is made, through restarts, until the tournament is final.

python examples/subscriber.py ws://127.0.0.1:8000/v1/tournaments/demo
"""

import os
import re
import sys

from cutline import Client
from cutline.errors import CutlineError


def main(url: str) -> None:
    server, _, tournament_id = re.sub("^ws", "http", url).partition("/v1/tournaments/")
    with Client(server, os.environ.get("CUTLINE_READ_KEY")) as client:
        for forecast in client.subscribe(tournament_id):
            favourite = max(forecast["players"], key=lambda player: player["win"])
            print(f"{forecast['seq']}: {favourite['name']} {favourite['win']:.1%}", flush=True)
            if forecast["status"] == "final":
                return


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except CutlineError as error:
        sys.exit(error.detail)
