from typing import Literal

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from app.services import services
from cutline.errors import UnavailableError

router = APIRouter(tags=["health"])


class Health(BaseModel):
    status: Literal["ok", "degraded"] = Field(description="`degraded`: working without its Redis.")


@router.get("/healthz")
async def healthz() -> Health:
    """The process lives."""
    return Health(status="ok")


@router.get("/readyz")
async def readyz(request: Request) -> Health:
    """It can forecast: the kernels are compiled and the database answers."""
    found = services(request)
    if found.board.draining:
        raise UnavailableError("This server is shutting down")
    if not (found.forecaster.ready and found.desk.ready):
        raise UnavailableError("The kernels are not compiled yet")
    await found.ledger.heads([])
    return Health(status="degraded" if found.board.redis.ongoing else "ok")
