"""Migrations that change rows, each run on what the one before it stored."""

import pytest
import sqlalchemy as sa

from app.auth import store as keys
from app.platform.database import make_engine, upgrade
from app.platform.settings import Settings
from app.reads.pools import store as pools
from app.reads.pools.transfer import Exported, read_pools
from app.reads.pools.visitors import Credentials


@pytest.fixture
def connection(database_url):
    engine = make_engine(Settings(database_url=database_url))
    with engine.begin() as connection:
        yield connection
    engine.dispose()


def insert(connection, table, **row):
    connection.execute(sa.table(table, *map(sa.column, row)).insert().values(row))


def test_the_key_that_a_killed_follower_left_is_revoked(connection):
    upgrade(connection, "0017")
    for name in "cutline follow", "Pat":
        insert(
            connection, "access_keys", id=name, digest=name, name=name, role="pools", created_at=1
        )
    upgrade(connection)
    found = keys.by_digest(connection)
    assert found["cutline follow"].revoked_at
    assert (found["Pat"].revoked_at, found["Pat"].expires_at) == (None, None)


def test_an_invitation_that_was_stored_or_exported_as_it_is_still_opens_its_pool(connection):
    upgrade(connection, "0018")
    row = {"tournament_id": "t", "entries": 0, "version": "", "body": "{}"}
    insert(connection, "pools", **row, pool_id="open", invitation=(secret := "cutpool_12ab"))
    insert(connection, "pools", **row, pool_id="closed")
    upgrade(connection)
    assert secret not in str(connection.execute(sa.text("SELECT * FROM pools")).all())
    assert pools.load(connection, ("t", "closed")).invitation_digest is None
    (exported,) = read_pools(
        Exported({"open": "{}"}, {"open": f'{{"invitation": "{secret}"}}'}), "t"
    )
    for pool in pools.load(connection, ("t", "open")), exported.pool:
        assert Credentials(secret, False).visitor(pool).role == "invited"
