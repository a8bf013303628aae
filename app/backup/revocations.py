"""Keys and pools' links that were ended after a backup, which a restore must not bring back."""

from pathlib import Path

import sqlalchemy as sa

from app.backup.tables import sqlite_file

_KEYS = """
    UPDATE access_keys SET revoked_at = now.revoked_at FROM held.access_keys AS now
    WHERE now.id = access_keys.id AND now.revoked_at IS NOT NULL
"""
_SCOPES = """
    UPDATE access_keys
    SET (tournaments, expires_at, revision) = (now.tournaments, now.expires_at, now.revision)
    FROM held.access_keys AS now
    WHERE now.id = access_keys.id AND now.revision > access_keys.revision
"""
_LINKS = """
    UPDATE pools
    SET (maker_digest, organiser_digest, invitation_digest, masked_invitation)
        = (now.maker_digest, now.organiser_digest, now.invitation_digest, now.masked_invitation)
    FROM held.pools AS now
    WHERE (now.tournament_id, now.pool_id, now.made_at)
        = (pools.tournament_id, pools.pool_id, pools.made_at)
        AND now.revision > pools.revision
"""


def keep_revocations(held: Path, backup: Path) -> None:
    """Write those of `held` into `backup`. Both are SQLite files with the same tables."""
    with sqlite_file(backup) as connection:
        connection.execute(sa.text("ATTACH :file AS held"), {"file": str(held)})
        for statement in _KEYS, _SCOPES, _LINKS:
            connection.execute(sa.text(statement))
