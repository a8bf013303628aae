from datetime import date

import numpy as np

from sim_core.ratings.rankings import Rankings
from sim_core.ratings.rounds import day_number
from tests.sim_core.ratings.planted import table


def test_the_latest_list_before_the_day_is_read_whole():
    first, second = date(2024, 1, 7), date(2024, 1, 14)
    rows = table("rankings", date=[second, first, first], player_id=list("bab"), rank=[900, 1, 300])
    days = day_number(first) + np.array([0, 7, 7, 8, 8, 8])
    ranks = Rankings(rows, {"a": 0, "b": 1}).before(days, np.array([0, 0, 1, 0, 1, 2]))
    assert ranks.rank.tolist() == [0, 1, 300, 0, 900, 0]
    assert ranks.depth.tolist()[1:] == [300, 300, 900, 900, 900]
    assert ranks.age.tolist() == [np.inf, 7, 7, 1, 1, 1]
