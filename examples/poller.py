"""Print the favourite whenever the forecast changes, until the tournament is final.

python examples/poller.py http://127.0.0.1:8000/v1/tournaments/demo [SECONDS]
"""

import os
import sys
import time
from collections.abc import Iterator
from typing import Any

import httpx


def forecasts(client: httpx.Client, url: str, seconds: float) -> Iterator[dict[str, Any]]:
    """Each new forecast. While there is none, the server answers 304 with no body."""
    headers: dict[str, str] = {}
    while True:
        wait = seconds
        try:
            response = client.get(f"{url}/predictions", headers=headers)
        except httpx.TransportError as error:
            print(f"Will try again: {error}", file=sys.stderr)
        else:
            if response.status_code == 200:
                headers = {"If-None-Match": response.headers["ETag"]}
                yield response.json()
            elif response.status_code == 429 or response.is_server_error:
                wait = max(seconds, float(response.headers.get("Retry-After", 0)))
            elif response.status_code != 304:
                sys.exit(response.text)
        time.sleep(wait)


def main(url: str, seconds: str = "5") -> None:
    key = os.environ.get("CUTLINE_READ_KEY")
    with httpx.Client(headers={"Authorization": f"Bearer {key}"} if key else {}) as client:
        for forecast in forecasts(client, url, float(seconds)):
            favourite = max(forecast["players"], key=lambda player: player["win"])
            print(f"{forecast['seq']}: {favourite['name']} {favourite['win']:.1%}", flush=True)
            if forecast["status"] == "final":
                return


if __name__ == "__main__":
    main(*sys.argv[1:])
