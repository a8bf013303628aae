from typing import Annotated

from fastapi import APIRouter, Depends, Path, Request
from pydantic import BaseModel

from app.auth.keys import store
from app.auth.keys.store import Key, NewKey, WantedKey
from app.auth.route_classes import WriteRoute
from app.platform.sql import in_sql
from app.services import admin_only, services

router = APIRouter(prefix="/v1/keys", tags=["keys"], dependencies=[Depends(admin_only)])
writes = APIRouter(
    prefix="/v1/keys", tags=["keys"], dependencies=[Depends(admin_only)], route_class=WriteRoute
)


class Keys(BaseModel):
    keys: list[Key]


@writes.post("", status_code=201)
async def create_key(request: Request, wanted: WantedKey) -> NewKey:
    """Make a key. Without `tournaments` it covers them all."""
    return await in_sql(services(request).engine, lambda sql: store.create(sql, wanted))


@router.get("")
async def list_keys(request: Request) -> Keys:
    found = await in_sql(services(request).engine, store.by_digest)
    return Keys(keys=list(found.values()))


@router.delete("/{key_id}", status_code=204)
async def revoke_key(request: Request, key_id: Annotated[str, Path(pattern="^[0-9a-f]+$")]) -> None:
    await in_sql(services(request).engine, lambda sql: store.revoke(sql, key_id))
    await services(request).access.keyring.refresh()
