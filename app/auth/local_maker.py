"""Letting whoever runs `cutline demo` or `cutline follow` make pools, with no further command."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from cutline.client import Client
from cutline.client.call import Call, to_json
from cutline.errors import CutlineError

LEASE_SECONDS = 30.0


@contextmanager
def passing_maker_key(url: str, admin_key: str, name: str) -> Iterator[str | None]:
    """A key that makes pools until the command ends. None if the server will not give one.

    It lasts only while it is renewed, since a command that is killed cannot revoke it.
    """
    lease, ended = {"seconds": LEASE_SECONDS}, threading.Event()
    with Client(url, admin_key, retries=0) as client:

        def ask(method: str, path: str, body: dict[str, Any] | None = None) -> bytes | None:
            with suppress(CutlineError):
                return client.send(Call(method, path, bytes, body=to_json(body) if body else None))
            return None

        def keep_renewing(path: str) -> None:
            while not ended.wait(LEASE_SECONDS / 3):
                ask("PATCH", path, lease)
            ask("DELETE", path)

        if not (reply := ask("POST", "/v1/keys", {"name": name, "role": "pools", **lease})):
            yield None
            return
        made = json.loads(reply)
        keeper = threading.Thread(
            target=keep_renewing, args=[f"/v1/keys/{made['id']}"], daemon=True
        )
        keeper.start()
        try:
            yield made["key"]
        finally:
            ended.set()
            keeper.join()
