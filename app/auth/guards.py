"""What a route uses to ask for a key or a signature."""

from typing import Annotated

from fastapi import Request, Security
from fastapi.security import HTTPBearer

from app.auth.access import Access, check_key, is_limited
from app.platform.bodies import BodyRoute
from app.platform.dependencies import part
from cutline.errors import ForbiddenError

# A dependency that only tells OpenAPI of the key. The route classes check it, before the body.
TAKES_KEY = Security(HTTPBearer(auto_error=False))


class WriteRoute(BodyRoute):
    """Needs the key."""

    async def admit(self, request: Request) -> None:
        check_key(request)


class WebhookRoute(BodyRoute):
    """Needs the key or a signature."""

    async def admit(self, request: Request) -> None:
        await part(request, Access).check_key_or_signature(request)


async def admin_only(request: Request, _key: Annotated[object, TAKES_KEY]) -> None:
    """A dependency."""
    check_key(request, "admin")


async def unlimited_admin_only(request: Request, _key: Annotated[object, TAKES_KEY]) -> None:
    """A dependency, for what is about one tournament yet changes the history that all share."""
    check_key(request, "admin")
    if is_limited(request):
        raise ForbiddenError("This needs a key that is not limited to certain tournaments")
