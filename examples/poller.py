"""Print the favourite whenever the forecast changes, until the tournament is final.

python examples/poller.py http://127.0.0.1:8000/v1/tournaments/demo [SECONDS]
"""

import os
import sys

from cutline import Client
from cutline.errors import CutlineError


def main(url: str, seconds: str = "5") -> None:
    server, _, tournament_id = url.partition("/v1/tournaments/")
    with Client(server, os.environ.get("CUTLINE_READ_KEY")) as client:
        for forecast in client.poll(tournament_id, float(seconds)):
            favourite = max(forecast["players"], key=lambda player: player["win"])
            print(f"{forecast['seq']}: {favourite['name']} {favourite['win']:.1%}", flush=True)
            if forecast["status"] == "final":
                return


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except CutlineError as error:
        sys.exit(error.detail)
