"""A pool's standings and chances, as JSON."""

import numpy as np
from typing_extensions import TypedDict

from cutline.inputs.pool import PoolDefinition, build_pool
from cutline.prices.pricer import Pricer
from cutline.prices.quotes import Price
from cutline.prices.schemas import BASIS, Basis, example, priced
from sim_core.markets.pools import pool_chances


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


def standings(pricer: Pricer, pool_id: str, version: str, stated: PoolDefinition) -> PoolStandings:
    """The likeliest winners first."""
    pool = build_pool(stated, pricer.inputs.tournament)
    found = pool_chances(pricer.sample(), pool)
    win, paid = pricer.quoter.prices(found.win), pricer.quoter.prices(found.paid)
    payouts, errors = found.payout.round(4).tolist(), found.payout_error.round(4).tolist()
    sign = -1 if pricer.inputs.definition.scoring == "stableford" else 1
    positions = np.array([position or np.inf for position in found.position])
    return {
        **pricer.basis(),
        "pool_id": pool_id,
        "name": stated.name,
        "version": version,
        "entries": [
            {
                "id": stated.entries[row].id,
                "name": stated.entries[row].name,
                "score": (score := found.score[row]) and sign * score,
                "position": found.position[row],
                "win": win[row],
                "paid": paid[row],
                "payout": {"expected": payouts[row], "standard_error": errors[row]},
            }
            for row in np.lexsort((positions, -found.payout, -found.win)).tolist()
        ],
    }
