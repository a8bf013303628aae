"""The keys as a server knows them: in memory, so that a request never waits for SQL."""

import asyncio
import math
import time
from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Engine

from app.auth import store
from app.auth.store import Key, Role
from app.platform.api_key import KEY_PREFIX
from app.platform.background import repeat
from app.platform.sql import LOOK_SECONDS, in_sql, within
from cutline.errors import ForbiddenError

REFRESH_SECONDS = 1.0
_ALSO: dict[Role, set[Role]] = {"write": {"read", "pools"}, "admin": {"read", "pools", "write"}}


@dataclass(frozen=True)
class Grant:
    """What one key may do."""

    digest: str
    role: Role
    tournaments: frozenset[str] | None = None  # None: all of them
    expires_at: float = math.inf

    def covers(self, tournament_id: str | None) -> bool:
        """None stands for whatever is not about one tournament."""
        return self.tournaments is None or tournament_id in self.tournaments

    def has(self, role: Role) -> bool:
        return role == self.role or role in _ALSO.get(self.role, ())

    def require(self, role: Role, tournament_id: str | None) -> None:
        if not self.has(role):
            raise ForbiddenError(f"This needs the role {role}; the key has {self.role}")
        if not self.covers(tournament_id):
            raise ForbiddenError("The key is limited to certain tournaments, and this is not one")


class Keyring:
    def __init__(self, engine: Engine, admin_keys: Iterable[str]) -> None:
        self._engine = engine
        self._configured = {each: Grant(each, "admin") for each in map(store.digest, admin_keys)}
        self._grants = self._configured
        self._version, self._read_at = -1, -REFRESH_SECONDS
        self._reading = asyncio.Lock()

    async def find(self, key: str) -> Grant | None:
        digest = store.digest(key)
        if not self._standing(digest) and key.startswith(KEY_PREFIX):
            await within(LOOK_SECONDS, self.refresh())  # it may have been made a moment ago
        return self._standing(digest)

    def stands(self, grant: Grant) -> bool:
        return self._standing(grant.digest) is not None

    def _standing(self, digest: str) -> Grant | None:
        grant = self._grants.get(digest)
        return grant if grant and time.time() < grant.expires_at else None

    async def refresh(self) -> None:
        """Those who ask while SQL is being read share the next reading."""
        asked_at = time.monotonic()
        async with self._reading:
            if self._read_at <= asked_at:
                began = time.monotonic()
                version = await in_sql(self._engine, store.version)
                if version != self._version:
                    self._grants = self._configured | _grants(
                        await in_sql(self._engine, store.by_digest)
                    )
                self._version, self._read_at = version, began

    async def keep_fresh(self) -> None:
        """While SQL is down, the keys last read still work."""
        await repeat(self.refresh, REFRESH_SECONDS)


def _grants(keys: dict[str, Key]) -> dict[str, Grant]:
    return {
        digest: Grant(
            digest,
            key.role,
            frozenset(key.tournaments) if key.tournaments else None,
            key.expires_at.timestamp() if key.expires_at else math.inf,
        )
        for digest, key in keys.items()
        if key.revoked_at is None
    }
