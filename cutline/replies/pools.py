"""A tournament's pools, and the standings of one."""

from typing_extensions import TypedDict

from cutline.replies.markets import BASIS, Basis, Price, example, priced


@example(id="office", name="Office pool", entries=2, version="9f86d081884c7d659a2feaa0")
class SavedPool(TypedDict):
    id: str
    name: str | None
    entries: int
    version: str


class SavedPools(TypedDict):
    pools: list[SavedPool]


class Payout(TypedDict):
    expected: float
    standard_error: float


class EntryChances(TypedDict):
    """`score` and `position` are as things stand, and null once it is eliminated."""

    id: str
    name: str | None
    score: int | None
    position: int | None
    win: Price
    paid: Price
    payout: Payout


_ENTRY = {"id": "ann", "name": None, "score": -9, "position": 1, "win": priced(0.62)}


@example(
    **BASIS,
    pool_id="office",
    name="Office pool",
    version="9f86d081884c7d659a2feaa0",
    entries=[_ENTRY | {"paid": priced(0.9), "payout": {"expected": 51.8, "standard_error": 0.2}}],
)
class PoolStandings(Basis):
    pool_id: str
    name: str | None
    version: str
    entries: list[EntryChances]
