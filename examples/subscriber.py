"""Print the favourite as each forecast is made, through restarts, until the tournament is final.

python examples/subscriber.py ws://127.0.0.1:8000/v1/tournaments/demo
"""

import json
import os
import random
import sys
import time
from collections.abc import Iterator
from typing import Any

from websockets.exceptions import ConnectionClosed, InvalidHandshake
from websockets.sync.client import connect

SILENT_SECONDS = 40  # a heartbeat is due every 15


def forecasts(url: str, headers: dict[str, str]) -> Iterator[dict[str, Any]]:
    """Each new forecast. A reconnection says which is held, so that none comes twice or late."""
    query, pause = "", 0.25
    while True:
        try:
            with connect(f"{url}/live{query}", additional_headers=headers) as socket:
                while True:
                    message, pause = json.loads(socket.recv(SILENT_SECONDS)), 0.25
                    if "players" in message:  # and otherwise it is a heartbeat
                        query = f"?since={message['seq']}"
                        yield message
        except ConnectionClosed as closed:
            if closed.rcvd and closed.rcvd.code >= 4000 and closed.rcvd.code not in (4429, 4503):
                sys.exit(closed.rcvd.reason)
        except (OSError, InvalidHandshake) as error:  # a time-out is an OSError
            print(f"Will try again: {error}", file=sys.stderr)
        time.sleep(random.uniform(0, pause))  # so that a crowd does not return all at once
        pause = min(2 * pause, 15)


def main(url: str) -> None:
    key = os.environ.get("CUTLINE_READ_KEY")
    for forecast in forecasts(url, {"Authorization": f"Bearer {key}"} if key else {}):
        favourite = max(forecast["players"], key=lambda player: player["win"])
        print(f"{forecast['seq']}: {favourite['name']} {favourite['win']:.1%}", flush=True)
        if forecast["status"] == "final":
            return


if __name__ == "__main__":
    main(*sys.argv[1:])
