"""Who is asking about a pool, and what he may see and do."""

from typing import NamedTuple

from starlette.requests import HTTPConnection

from app.auth.access import check_key
from app.auth.keyring import Grant
from app.auth.store import digest
from app.reads.pools.stored import StoredPool
from cutline.errors import ConflictError, ForbiddenError, UnauthorizedError
from cutline.replies.pool_pages import Role

REVOKED = "This link does not open the pool; it may have been replaced. Ask for a new one"


class Visitor(NamedTuple):
    role: Role
    entry_id: str | None = None  # an entrant's own

    def sees_picks(self, pool: StoredPool) -> bool:
        return pool.locked or self.role == "organiser"

    def check_sees_picks(self, pool: StoredPool) -> None:
        if not self.sees_picks(pool):
            raise ForbiddenError("Picks are hidden from all but the organiser until entries lock")

    def check_organiser(self) -> None:
        if self.role != "organiser":
            raise ForbiddenError("This needs the organiser's link, or a write key")

    def check_may_write(self, pool: StoredPool, entry_id: str | None) -> None:
        """That entry or, with None, a new one."""
        if self.role == "organiser":
            return
        if entry_id is None and self.role != "invited":
            raise ForbiddenError("A new entry needs the pool's invitation")
        if entry_id is not None and entry_id != self.entry_id:
            raise ForbiddenError("Only its entrant or the organiser can change an entry")
        if pool.locked:
            raise ConflictError("Entries have locked. Only the organiser can change one now")


class Credentials(NamedTuple):
    """What a request came with. Ask it about the pool in hand, since links can be revoked."""

    secret: str | None
    has_write_key: bool

    def visitor(self, pool: StoredPool) -> Visitor:
        if self.secret is None:
            return Visitor("organiser" if self.has_write_key else "reader")
        hashed = digest(self.secret)
        if hashed == pool.organiser_digest:
            return Visitor("organiser")
        if hashed == pool.invitation_digest:
            return Visitor("invited")
        if entry_id := pool.entrants.get(hashed):
            return Visitor("entrant", entry_id)
        raise UnauthorizedError(REVOKED, "Authorization")


def credentials_of(connection: HTTPConnection) -> Credentials:
    grant: Grant | None = connection.scope.get("grant")
    writes = grant and grant.has("write") and grant.covers(connection.path_params["tournament_id"])
    return Credentials(connection.scope.get("pool_secret"), bool(writes))


def check_secret_or_key(connection: HTTPConnection) -> None:
    if "pool_secret" not in connection.scope:
        check_key(connection)
