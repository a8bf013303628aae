"""Pools in SQL."""

from hashlib import sha256
from typing import Any

import sqlalchemy as sa

from app.forecasts import limits
from app.platform.cache import Cache, MemoryBudget
from app.platform.database import metadata
from app.platform.sql import connected, upsert
from app.tournaments import log
from app.tournaments.catalogue import LogId
from app.tournaments.state import not_found
from cutline.errors import ConflictError, NotFoundError
from cutline.inputs.pool import PoolDefinition

pools = sa.Table(
    "pools",
    metadata,
    sa.Column("tournament_id", sa.String(100), primary_key=True),
    sa.Column("pool_id", sa.String(100), primary_key=True),
    sa.Column("name", sa.Text),
    sa.Column("entries", sa.Integer, nullable=False),
    sa.Column("version", sa.String(24), nullable=False),  # a hash of the body
    sa.Column("body", sa.Text, nullable=False),
)

_SAVE, _ADD = upsert(pools), upsert(pools, where="false")


def save_pool(
    connection: sa.Connection,
    tournament_id: str,
    pool_id: str,
    pool: PoolDefinition,
    replace: bool = True,
) -> str:
    """Return its version. The caller commits."""
    body = pool.model_dump_json(exclude_none=True)
    version = sha256(body.encode()).hexdigest()[:24]
    row = {"name": pool.name, "entries": len(pool.entries), "version": version, "body": body}
    key = {"tournament_id": tournament_id, "pool_id": pool_id}
    connection.execute(_SAVE if replace else _ADD, key | row)
    count = sa.select(sa.func.count()).where(pools.c.tournament_id == tournament_id)
    if connection.execute(count).scalar_one() > limits.POOLS:
        raise ConflictError(f"A tournament holds {limits.POOLS:,} pools; delete one first")
    return version


def pool_bodies(connection: sa.Connection, tournament_id: str) -> dict[str, str]:
    """A tournament's pools as they are stored, by id."""
    query = sa.select(pools.c.pool_id, pools.c.body).where(pools.c.tournament_id == tournament_id)
    return dict(sorted((pool_id, body) for pool_id, body in connection.execute(query)))


class PoolStore:
    """Every method waits for SQL, so none is called on the event loop."""

    def __init__(self, engine: sa.Engine, budget: MemoryBudget) -> None:
        self._engine = engine
        self._parsed: Cache[PoolDefinition] = budget.cache(
            lambda pool: 1200 * len(pool.entries), share=0.25
        )

    def save(self, log_id: LogId, pool_id: str, pool: PoolDefinition) -> str:
        """Create or replace it, and return its version."""
        with connected(self._engine) as connection:
            if not log.hold(connection, *log_id):
                raise not_found(log_id.tournament_id)
            version = save_pool(connection, log_id.tournament_id, pool_id, pool)
            connection.commit()
        self._parsed.keep(version, pool)
        return version

    def version(self, tournament_id: str, pool_id: str) -> str:
        return str(self._row(tournament_id, pool_id, pools.c.version).version)

    def load(self, tournament_id: str, pool_id: str, version: str) -> tuple[str, PoolDefinition]:
        """That version if it is at hand, else the latest."""
        if pool := self._parsed.find(version):
            return version, pool
        version, body = self._row(tournament_id, pool_id, pools.c.version, pools.c.body)
        return version, self._parsed.keep(version, PoolDefinition.model_validate_json(body))

    def listing(self, tournament_id: str) -> list[dict[str, object]]:
        columns = pools.c.pool_id.label("id"), pools.c.name, pools.c.entries, pools.c.version
        query = sa.select(*columns).where(pools.c.tournament_id == tournament_id)
        with connected(self._engine) as connection:
            return [row._asdict() for row in connection.execute(query.order_by(pools.c.pool_id))]

    def delete(self, tournament_id: str, pool_id: str) -> None:
        with connected(self._engine) as connection:
            if not connection.execute(pools.delete().where(_is(tournament_id, pool_id))).rowcount:
                raise _not_found(pool_id)
            connection.commit()

    def _row(self, tournament_id: str, pool_id: str, *columns: sa.Column[str]) -> Any:
        with connected(self._engine) as connection:
            row = connection.execute(sa.select(*columns).where(_is(tournament_id, pool_id))).first()
        if row is None:
            raise _not_found(pool_id)
        return row


def _is(tournament_id: str, pool_id: str) -> sa.ColumnElement[bool]:
    return (pools.c.tournament_id == tournament_id) & (pools.c.pool_id == pool_id)


def _not_found(pool_id: str) -> NotFoundError:
    return NotFoundError(f"There is no pool '{pool_id}'; a PUT creates one")
