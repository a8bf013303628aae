"""Send one score, signed with CUTLINE_WEBHOOK_SECRET in place of a key.

python examples/signed_sender.py http://127.0.0.1:8000/v1/tournaments/spring p1 ROUND HOLE STROKES
"""

import json
import os
import sys
import time
import uuid
from datetime import UTC, datetime
from typing import Any

import httpx
from standardwebhooks.webhooks import Webhook

ATTEMPTS = 6


def send(url: str, secret: str, batch: dict[str, Any]) -> httpx.Response:
    """Every attempt has the same id, so the batch counts once even if a reply is lost."""
    webhook_id, body = f"msg_{uuid.uuid4().hex}", json.dumps(batch)
    for attempt in range(ATTEMPTS):
        now, wait = datetime.now(UTC), 0.25 * 2**attempt
        headers = {
            "webhook-id": webhook_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": Webhook(secret).sign(webhook_id, now, body),
        }
        try:
            response = httpx.post(f"{url}/scores", content=body, headers=headers, timeout=30)
        except httpx.TransportError as error:
            print(f"Not sent: {error}", file=sys.stderr)
        else:
            if response.status_code != 429 and not response.is_server_error:
                return response
            wait = float(response.headers.get("Retry-After", wait))
        time.sleep(wait)
    sys.exit(f"Gave up after {ATTEMPTS} attempts")


def main(url: str, player_id: str, round_: str, hole: str, strokes: str) -> None:
    numbers = {"round": int(round_), "hole": int(hole), "strokes": int(strokes)}
    batch = {"scores": [{"player_id": player_id, **numbers}]}
    response = send(url, os.environ["CUTLINE_WEBHOOK_SECRET"], batch)
    if not response.is_success:
        sys.exit(response.text)
    print(response.text)


if __name__ == "__main__":
    main(*sys.argv[1:])
