from typing import Annotated

from fastapi import APIRouter, Depends, Path
from pydantic import BaseModel

from app.auth import store
from app.auth.guards import WriteRoute, admin_only
from app.auth.keyring import Keyring
from app.auth.store import Key, NewKey, Renewal, WantedKey
from app.platform.dependencies import Database, provided
from app.platform.sql import in_sql

router = APIRouter(prefix="/v1/keys", tags=["keys"], dependencies=[Depends(admin_only)])
writes = APIRouter(
    prefix="/v1/keys", tags=["keys"], dependencies=[Depends(admin_only)], route_class=WriteRoute
)

_KeyId = Annotated[str, Path(pattern="^[0-9a-f]+$")]


class Keys(BaseModel):
    keys: list[Key]


@writes.post("", status_code=201)
async def create_key(engine: Database, wanted: WantedKey) -> NewKey:
    """Make a key. Without `tournaments` it covers them all."""
    return await in_sql(engine, lambda sql: store.create(sql, wanted))


@router.get("")
async def list_keys(engine: Database) -> Keys:
    found = await in_sql(engine, store.by_digest)
    return Keys(keys=list(found.values()))


@writes.patch("/{key_id}", status_code=204)
async def renew_key(engine: Database, key_id: _KeyId, renewal: Renewal) -> None:
    """Set when a key expires. It does not undo a revocation."""
    await in_sql(engine, lambda sql: store.renew(sql, key_id, renewal.seconds))


@router.delete("/{key_id}", status_code=204)
async def revoke_key(
    engine: Database,
    keyring: Annotated[Keyring, provided(Keyring)],
    key_id: _KeyId,
) -> None:
    await in_sql(engine, lambda sql: store.revoke(sql, key_id))
    await keyring.refresh()
