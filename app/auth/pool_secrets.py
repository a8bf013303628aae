"""The secrets in a pool's links. They are no keys: each opens the routes of one pool alone."""

import re
import secrets
from hashlib import sha256
from operator import xor

from app.platform.api_key import POOL_SECRET_PREFIX
from cutline.inputs.fields import ID_PATTERN

_ID = ID_PATTERN.strip("^$")
_POOLS_ROUTE = re.compile(rf"/v1/tournaments/{_ID}/pools/{_ID}(/.*)?")


def new_pool_secret() -> str:
    return POOL_SECRET_PREFIX + secrets.token_hex(16)


def pool_secret_from(*parts: object) -> str:
    """Always the same for these parts, of which one must be random and private."""
    return POOL_SECRET_PREFIX + sha256(ascii(parts).encode()).hexdigest()[:32]


def masked(secret: str, *parts: object) -> str:
    """Unreadable without the parts, which must mask no other. Masking it again gives it back."""
    pair = (
        int(each.removeprefix(POOL_SECRET_PREFIX), 16)
        for each in (secret, pool_secret_from(*parts))
    )
    return f"{POOL_SECRET_PREFIX}{xor(*pair):032x}"


def is_pool_secret(bearer: str) -> bool:
    return re.fullmatch(rf"{POOL_SECRET_PREFIX}[0-9a-f]*", bearer) is not None


def is_for_its_pool(bearer: str, path: str) -> bool:
    """Whether it is a pool's secret, sent to a pool. Anywhere else it is just a wrong key."""
    return is_pool_secret(bearer) and _POOLS_ROUTE.fullmatch(path) is not None
