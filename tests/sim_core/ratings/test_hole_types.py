from dataclasses import replace
from datetime import timedelta

import polars as pl
import pytest

from sim_core.ratings.book import RatingBook
from sim_core.ratings.hole_types import HOLE_TYPES, layout_of
from sim_core.ratings.parameters import RatingModel
from sim_core.tournament import Course, CourseRecord
from tests.made_up_history import COURSES, FIRST_DAY, made_up_history

USUAL = (3,) * 4 + (4,) * 11 + (5,) * 3


def test_what_is_not_known_of_a_course_counts_as_usual():
    assert layout_of(Course("c", USUAL)) == pytest.approx([0, 0, 0, 0])


def test_length_and_difficulty_are_judged_against_the_par():
    yards = (235.0, *[None] * 16, 605.0)
    record = CourseRecord(1, (0.05,) * 4 + (0.04,) * 11 + (-0.2,) * 3, ((0,) * 7,) * 18)
    layout = dict(zip(HOLE_TYPES, layout_of(Course("c", USUAL, yards, record)), strict=True))
    assert (layout["long"], layout["hard"]) == pytest.approx((2, 3))


def test_a_player_who_gains_on_par_5s_is_rated_higher_where_there_are_more():
    history = made_up_history(events=24, players=20)
    cards = history.cards
    for course, pars in COURSES.items():
        his = ((pl.col("player_id") == "p0") & (pl.col("course") == course)).cast(pl.Int16)
        fives = [f"h{hole}" for hole, par in enumerate(pars, 1) if par == 5]
        cards = cards.with_columns(pl.col(fives) - his, pl.col("total") - len(fives) * his)
    book = RatingBook(replace(history, cards=cards), RatingModel())
    many, few = (
        book.rate(FIRST_DAY + timedelta(weeks=24), ["p0"], course=Course("new", COURSES[name]))[
            "p0"
        ]
        for name in ("Heath", "Links")
    )
    assert many.skill.by_par[2] > 0.1 > 0 > many.skill.by_par[1]
    assert many.parts["hole_fit"] > 0.1 > -0.1 > few.parts["hole_fit"]
