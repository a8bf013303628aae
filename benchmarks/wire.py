"""Clients that speak the protocols themselves, since real ones would cost more than the server."""

import asyncio
import json
import random
import time
from collections import Counter
from contextlib import closing

from tests.serving import KEY


class Subscriber(asyncio.Protocol):
    """Counts the WebSocket's text frames, and answers its pings."""

    def __init__(self, path, arrived):
        self._path, self._arrived = path, arrived
        self._buffer, self._open = b"", False

    def connection_made(self, transport):
        self._transport = transport
        transport.write(upgrade(self._path).encode())

    def data_received(self, data):
        data = self._buffer + data
        if not self._open and b"\r\n\r\n" in data:
            self._open, data = True, data.partition(b"\r\n\r\n")[2]
        while self._open and len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (int.from_bytes(data[2:start]) if start > 2 else data[1])
            if len(data) < end:
                break
            if data[0] == 0x89:
                self._transport.write(bytes([0x8A, 0x80 | data[1], 0, 0, 0, 0]) + data[2:end])
            elif not data.startswith(b'{"type":"heartbeat"', start):
                self._arrived.put_nowait(end - start)
            data = data[end:]
        self._buffer = data


def get(path, headers=""):
    return f"GET {path} HTTP/1.1\r\nHost: a\r\n{headers}\r\n"


def upgrade(path):
    key = f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n"
    return get(path, f"Connection: Upgrade\r\nUpgrade: websocket\r\n{key}")


def question(path, body):
    """A POST without the key."""
    return f"POST {path} HTTP/1.1\r\nHost: a\r\nContent-Length: {len(body)}\r\n\r\n{body}"


def post(path, **parts):
    body, key = json.dumps(parts), f"Authorization: Bearer {KEY}"
    return f"POST {path} HTTP/1.1\r\nHost: a\r\n{key}\r\nContent-Length: {len(body)}\r\n\r\n{body}"


def repeated(request, seconds):
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        yield request


async def send(port, requests, connections):
    """Each connection sends the next of `requests`, until there are none. Count the statuses."""
    statuses = Counter()

    async def one():
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        for request in requests:
            writer.write(request.encode())
            head = await reader.readuntil(b"\r\n\r\n")
            length = head.partition(b"content-length: ")[2].partition(b"\r")[0]
            await reader.readexactly(int(length or 0))
            statuses[status := int(head[9:12])] += 1
            if status == 503:
                await asyncio.sleep(1)  # as Retry-After asks
        writer.close()

    await asyncio.gather(*(one() for _ in range(connections)))
    return statuses


async def keep_asking(port, requests, pause, statuses):
    """Send one of `requests` every `pause` seconds until cancelled, whatever Retry-After says."""
    await asyncio.sleep(random.uniform(0, pause))
    while True:
        try:
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            with closing(writer):
                reusable = True
                while reusable:
                    due = time.monotonic() + pause
                    writer.write(next(requests).encode())
                    reusable = await _count_reply(reader, statuses)
                    await asyncio.sleep(max(0, due - time.monotonic()))
        except (ConnectionError, asyncio.IncompleteReadError):
            statuses["dropped"] += 1


async def _count_reply(reader, statuses):
    """Whether the connection can take another request, which a subscription's cannot."""
    try:
        head = await reader.readuntil(b"\r\n\r\n")
        length = head.partition(b"content-length: ")[2].partition(b"\r")[0]
        await reader.readexactly(int(length or 1))
    except asyncio.CancelledError:
        statuses["still waiting"] += 1
        raise
    statuses[head[9:12].decode()] += 1
    return bool(length)
