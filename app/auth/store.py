"""Keys in SQL. Only a hash of each is stored, and no row is ever deleted."""

import secrets
import time
from datetime import datetime
from hashlib import sha256
from typing import Annotated, Literal

import sqlalchemy as sa
from pydantic import BaseModel, Field

from app.platform import limits
from app.platform.api_key import KEY_PREFIX
from app.platform.database import metadata
from cutline.errors import NotFoundError
from cutline.inputs.fields import NUMBER, Body, Id, Text

# `embed` reads only what embeds show, so it may be published. `pools` only makes pools.
Role = Literal["embed", "read", "pools", "write", "admin"]

_Seconds = Annotated[float, Field(gt=0, le=366 * 86_400), NUMBER]

keys = sa.Table(
    "access_keys",
    metadata,
    sa.Column("id", sa.String(16), primary_key=True),
    sa.Column("digest", sa.String(64), nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("role", sa.String(16), nullable=False),
    sa.Column("tournaments", sa.JSON(none_as_null=True)),  # null: all of them
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column("revoked_at", sa.Double),
    sa.Column("expires_at", sa.Double),  # null: never
    sa.Column("revision", sa.Integer, nullable=False, server_default="0"),  # of its scope and end
)


class WantedKey(Body):
    name: Text = Field(description="Who holds it.", examples=["Broadcast truck"])
    role: Role = "read"
    tournaments: Annotated[list[Id], Field(min_length=1, max_length=limits.KEY_SCOPE)] | None = None
    seconds: _Seconds | None = Field(None, description="How long it lasts. By default, for ever.")


class Renewal(Body):
    seconds: _Seconds = Field(description="How long it is to last, from now.")


class Key(BaseModel):
    id: str
    name: str
    role: Role
    tournaments: list[str] | None
    created_at: datetime
    revoked_at: datetime | None
    expires_at: datetime | None


class NewKey(Key):
    key: str = Field(description="Shown this once.", repr=False)


def digest(key: str) -> str:
    """A key is 256 random bits, so a slow hash would add nothing."""
    return sha256(key.encode()).hexdigest()


def create(connection: sa.Connection, wanted: WantedKey) -> NewKey:
    key = KEY_PREFIX + secrets.token_hex(32)
    row = {"id": secrets.token_hex(6), "created_at": (now := time.time()), "revoked_at": None}
    row |= wanted.model_dump(exclude={"seconds"})
    row["expires_at"] = wanted.seconds and now + wanted.seconds
    connection.execute(keys.insert(), row | {"digest": digest(key)})
    connection.commit()
    return NewKey.model_validate(row | {"key": key})


def revoke(connection: sa.Connection, key_id: str) -> None:
    first_time = sa.func.coalesce(keys.c.revoked_at, time.time())
    _change(connection, key_id, revoked_at=first_time)
    connection.commit()


def renew(connection: sa.Connection, key_id: str, seconds: float) -> None:
    """An expired key works again, as after the machine slept. A revoked one does not."""
    _change(connection, key_id, expires_at=time.time() + seconds, revision=keys.c.revision + 1)
    connection.commit()


def forget_tournament(connection: sa.Connection, tournament_id: str) -> None:
    """Keep a deleted tournament's keys from the next that takes its id. The caller commits."""
    limited = keys.select().where(keys.c.tournaments.is_not(None), keys.c.revoked_at.is_(None))
    for key in connection.execute(limited.order_by(keys.c.id).with_for_update()).all():
        rest = [each for each in key.tournaments if each != tournament_id]
        if not rest:
            _change(connection, key.id, revoked_at=time.time())
        elif rest != key.tournaments:
            _change(connection, key.id, tournaments=rest, revision=key.revision + 1)


def _change(connection: sa.Connection, key_id: str, **values: object) -> None:
    if not connection.execute(keys.update().filter_by(id=key_id).values(values)).rowcount:
        raise NotFoundError("No key has that id; `cutline keys list` shows them")


def by_digest(connection: sa.Connection) -> dict[str, Key]:
    """Every key, the oldest first."""
    rows = connection.execute(keys.select().order_by(keys.c.created_at))
    return {row.digest: Key.model_validate(row._asdict()) for row in rows}


def version(connection: sa.Connection) -> int:
    """It rises whenever a key is made, changed or revoked."""
    counts = sa.select(sa.func.sum(1 + keys.c.revision) + sa.func.count(keys.c.revoked_at))
    return int(connection.scalar(counts) or 0)
