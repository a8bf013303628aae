"""World rankings, looked up as they stood before a given week."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from sim_core.arrays import Floats, Ints

_CODES = 1 << 32  # more than there are players, so that a date and a player make one key


@dataclass(frozen=True)
class Ranks:
    """For each start, the latest list dated before its week."""

    rank: Ints  # 0 if he is not on the list
    depth: Ints  # the list's lowest rank
    age: Floats  # in days; infinite without a list


class Rankings:
    def __init__(self, rankings: pl.DataFrame, players: dict[str, int]) -> None:
        day = rankings["date"].to_physical().to_numpy().astype(np.int64)
        player = np.array([players[name] for name in rankings["player_id"]], np.int64)
        rank = rankings["rank"].to_numpy()
        order = np.lexsort((rank, player, day))
        # The rows added at either end give every search somewhere to land.
        self._keys = np.append((day * _CODES + player)[order], np.iinfo(np.int64).max)
        self._ranks = np.append(rank[order], 0)
        days, first = np.unique(day[order], return_index=True)
        self._days = np.append(-np.inf, days)
        self._depths = np.append(1, np.maximum.reduceat(rank[order], first))

    def before(self, day: Ints, player: Ints) -> Ranks:
        issue = np.searchsorted(self._days, day) - 1
        dated = self._days[issue]
        keys = np.where(issue > 0, dated, 0).astype(np.int64) * _CODES + player
        at = np.searchsorted(self._keys, keys)
        listed = (issue > 0) & (self._keys[at] == keys)
        return Ranks(self._ranks[at] * listed, self._depths[issue], day - dated)
