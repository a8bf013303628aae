"""A client for a Cutline server, sync and async. `docs/reference/client.md` is its guide."""

from cutline.client.clients import AsyncClient, Client
from cutline.client.failures import UnreachableError
from cutline.client.watching import Heartbeat

__all__ = ["AsyncClient", "Client", "Heartbeat", "UnreachableError"]
