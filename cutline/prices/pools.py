"""A pool's standings and chances, as JSON."""

import numpy as np

from cutline.inputs.pool import PoolDefinition, build_pool
from cutline.prices.pricer import Pricer
from cutline.replies.pools import PoolStandings
from sim_core.markets.pools import pool_chances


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
