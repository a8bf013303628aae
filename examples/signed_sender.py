"""Send one score, signed with CUTLINE_WEBHOOK_SECRET in place of a key.

python examples/signed_sender.py http://127.0.0.1:8000/v1/tournaments/spring p1 ROUND HOLE STROKES
"""

import os
import sys

from cutline import Client
from cutline.errors import CutlineError


def main(url: str, player_id: str, round_: str, hole: str, strokes: str) -> None:
    server, _, tournament_id = url.partition("/v1/tournaments/")
    numbers = {"round": int(round_), "hole": int(hole), "strokes": int(strokes)}
    batch = {"scores": [{"player_id": player_id, **numbers}]}
    with Client(server, webhook_secret=os.environ["CUTLINE_WEBHOOK_SECRET"]) as client:
        print(client.send_scores(tournament_id, batch).model_dump_json())


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except CutlineError as error:
        sys.exit(error.detail)
