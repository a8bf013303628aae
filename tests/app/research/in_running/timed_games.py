"""Made-up games whose true probit is known."""

import numpy as np
import polars as pl
from scipy.special import ndtr


def timed_games(count, events=20, spread=30.0, seed=0):
    """Tables of games and of their timed scores.

    The lead is Brownian motion with a drift that the prices know, rounded to whole points. So the
    true probit has square roots, a lead weight of 1 / spread, a price weight of 1 and no more.
    """
    rng = np.random.default_rng(seed)
    strength = rng.normal(0.1, 0.5, (count, 1))
    times = np.c_[np.sort(rng.uniform(0, 1, (count, events))), np.ones(count)]
    steps = np.diff(times, prepend=0)
    lead = np.rint(spread * rng.normal(strength * steps, np.sqrt(steps)).cumsum(1)).astype(int)
    moves = np.diff(lead, prepend=0)
    home, away = np.maximum(moves, 0).cumsum(1), np.maximum(-moves, 0).cumsum(1)
    chance = 0.02 + ndtr(strength[:, 0])
    ids = [f"g{number}" for number in range(count)]
    games = pl.DataFrame(
        {
            "game_id": ids,
            "season": 2001 + np.arange(count) % 2,
            "home_price": np.maximum(1 / chance, 1).round(2),
            "away_price": np.maximum(1 / (1.04 - chance), 1).round(2),
            "home_score": home[:, -1],
            "away_score": away[:, -1],
        }
    )
    quarters, share = np.divmod(4 * times[:, :-1].ravel(), 1)
    lengths = rng.integers(1600, 2000, (count, 4))
    length = lengths[np.repeat(np.arange(count), events), quarters.astype(int)]
    scores = pl.DataFrame(
        {
            "game_id": np.repeat(ids, events),
            "quarter": quarters.astype(int) + 1,
            "seconds": (share * length).round(),
            "quarter_seconds": length,
            "home_score": home[:, :-1].ravel(),
            "away_score": away[:, :-1].ravel(),
        }
    )
    return games, scores
