"""A pool's standings and chances, and what one entry needs, as JSON."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from cutline.errors import NotFoundError
from cutline.inputs.pool import PoolDefinition
from cutline.prices.pool_core import build_pool, to_the_cent
from cutline.prices.pool_golfers import picked_golfers, shown_sign
from cutline.prices.pricer import Pricer
from cutline.replies.pools import EntryChances, Needs, PoolStandings
from sim_core.arrays import Floats
from sim_core.markets.pool_needs import Goal
from sim_core.markets.pools import pool_chances
from sim_core.settled import rounded

_LONG_ODDS = 20  # an entry plays for a paid place once that is so many times as likely as a win
_ENTRY_BYTES = 1_500  # of its definition and its figures


class PricedPool:
    """A pool as of one forecast. It keeps neither the pricer nor the forecast's simulations.

    Its figures stay in arrays until they are asked for. Made for every entry at every forecast,
    their objects would set off garbage collections, which stop every thread.
    """

    def __init__(self, pricer: Pricer, pool: PoolDefinition) -> None:
        give_way = pricer.results.give_way
        self._stated, self._basis, self._quoter = pool, pricer.basis(), pricer.quoter
        self._players, self._sign = pricer.inputs.definition.players, shown_sign(pricer, pool)
        self._pool = build_pool(pool, pricer.inputs.tournament)
        found = pool_chances(pricer.sample(), self._pool, give_way, pricer.threads)
        status = pricer.situation().standings.status
        self._found = found = found.called_off() if status == "cancelled" else found
        give_way()
        self._golfers = picked_golfers(pricer, pool, found.standing)
        self._absent = {golfer["id"] for golfer in self._golfers if golfer["never_started"]}
        is_final = found.decided and status in ("cancelled", "final")
        self._final = to_the_cent(found.payout).tolist() if is_final else None
        self._rows = {entry.id: row for row, entry in enumerate(pool.entries)}
        self._sharing = Counter(found.standing.position)
        self._positions = np.array([position or np.inf for position in found.standing.position])

    @property
    def nbytes(self) -> int:
        return self._found.runs.nbytes + _ENTRY_BYTES * len(self._rows)

    @property
    def wins(self) -> Floats:
        """In the pool's own order."""
        return self._found.win

    def likeliest_first(self) -> list[str]:
        return self._ids(self._positions, -self._found.payout, -self._found.win)

    def in_order_of_position(self) -> list[str]:
        """Of those who are level, the likeliest first."""
        return self._ids(-self._found.payout, -self._found.win, self._positions)

    def standings(self, pool_id: str, version: str, ids: Sequence[str]) -> PoolStandings:
        pot, final = round(float(self._pool.payouts.sum()), 2), self._final
        return {
            **self._basis,
            "pool_id": pool_id,
            "name": self._stated.name,
            "version": version,
            "score_by": self._stated.score_by,
            "pot": pot,
            "final": final is not None,
            "unclaimed": None if final is None else abs(round(pot - sum(final), 2)),
            "entries": self.entries(ids),
            "golfers": self._golfers,
        }

    def needs(self, entry_id: str) -> Needs:
        if (row := self._rows.get(entry_id)) is None:
            raise NotFoundError(f"The pool has no entry '{entry_id[:200]}'")
        win, paid = rounded(np.array([self._found.win[row], self._found.paid[row]]))
        goal = None if self._found.decided else _goal(win, paid)
        own = self._stated.entries[row].players
        return {
            **self._basis,
            "entry_id": entry_id,
            "goal": goal,
            "chance": paid if goal == "paid" else win,
            "golfers": [
                {
                    "id": (player := self._players[need.row]).id,
                    "name": player.name,
                    "mine": player.id in own,
                    "wants": "better" if need.weight > 0 else "worse",
                    "weight": round(abs(need.weight), 3),
                    "if_better": need.if_better and round(need.if_better, 4),
                    "if_worse": need.if_worse and round(need.if_worse, 4),
                }
                for need in (self._found.runs.needs(row, goal) if goal else ())
            ],
        }

    def entries(self, ids: Sequence[str]) -> list[EntryChances]:
        found, standing, rows = self._found, self._found.standing, [self._rows[id_] for id_ in ids]
        win, paid = self._quoter.prices(found.win[rows]), self._quoter.prices(found.paid[rows])
        payouts = found.payout[rows].round(4).tolist()
        errors = found.payout_error[rows].round(4).tolist()
        counts, costs = standing.counts[rows].tolist(), standing.missed_cost[rows].tolist()
        return [
            {
                "id": (entry := self._stated.entries[row]).id,
                "name": entry.name,
                "score": (score := standing.score[row]) and self._sign * score,
                "position": (position := standing.position[row]),
                "tied": position is not None and self._sharing[position] > 1,
                "win": win[n],
                "paid": paid[n],
                "payout": {"expected": payouts[n], "standard_error": errors[n]},
                "players": entry.players,
                "counts": counts[n][: len(entry.players)],
                "winning_score": entry.winning_score,
                "missed_cost": self._sign * costs[n],
                "withdrawn": [each for each in entry.players if each in self._absent],
                "final_payout": self._final[row] if self._final else None,
            }
            for n, row in enumerate(rows)
        ]

    def _ids(self, *keys: Floats) -> list[str]:
        """Sorted by the last key first."""
        return [self._stated.entries[row].id for row in np.lexsort(keys).tolist()]


def standings(pricer: Pricer, pool_id: str, version: str, stated: PoolDefinition) -> PoolStandings:
    priced = PricedPool(pricer, stated)
    return priced.standings(pool_id, version, priced.likeliest_first())


def _goal(win: float, paid: float) -> Goal | None:
    if 0 < paid < 1 and win * _LONG_ODDS < paid:
        return "paid"
    return "win" if 0 < win < 1 else None
