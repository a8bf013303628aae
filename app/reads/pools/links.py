"""Setting a pool's links. Nothing that is stored opens one.

The organiser must be able to send the invitation again, so it is also kept masked by his secret.
"""

from dataclasses import replace

from app.auth.pool_secrets import masked
from app.auth.store import digest
from app.reads.pools.stored import StoredPool


def with_invitation(pool: StoredPool, secret: str | None, organiser: str | None) -> StoredPool:
    """`organiser` is the secret of his link, which a request with a write key does not have."""
    hashed = secret and digest(secret)
    kept = secret and organiser and masked(secret, organiser, hashed)
    return replace(pool, invitation_digest=hashed, masked_invitation=kept)


def with_organiser(pool: StoredPool, secret: str | None, before: str | None) -> StoredPool:
    """The invitation goes on working, but can be shown again only if `before` could show it."""
    if invitation := invitation_for(pool, before):
        pool = with_invitation(pool, invitation, secret)
    return replace(pool, organiser_digest=secret and digest(secret))


def invitation_for(pool: StoredPool, organiser: str | None) -> str | None:
    if not (pool.masked_invitation and organiser):
        return None
    secret = masked(pool.masked_invitation, organiser, pool.invitation_digest)
    return secret if digest(secret) == pool.invitation_digest else None
