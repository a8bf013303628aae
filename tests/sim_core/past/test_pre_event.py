"""Course records: from earlier weeks only, and net of who played."""

from datetime import date

import pytest

from sim_core.past.course_records import CourseRecords
from sim_core.past.event import courses_of
from sim_core.past.pre_event import PreEvent
from sim_core.tournament import Course
from tests.made_up_history import made_up_history
from tests.sim_core.events import MODEL

HISTORY = made_up_history()
EVENT_ID, START = HISTORY.events.select("event_id", "start_date").row(0)
(COURSE,) = courses_of(HISTORY.event(EVENT_ID))


def test_a_course_has_a_record_only_after_its_first_week_and_at_the_same_pars():
    before = PreEvent(HISTORY, MODEL)
    assert before.with_record(COURSE, START).record is None
    assert before.with_record(COURSE, date(2030, 1, 1)).record is not None
    assert before.with_record(Course(COURSE.id, (4,) * 18), date(2030, 1, 1)).record is None


def test_a_record_is_each_holes_mean_for_a_player_of_skill_zero():
    record = CourseRecords(HISTORY).record(COURSE, START, {EVENT_ID: 1.8}, decay=0.7)
    first_hole = HISTORY.cards.filter(event_id=EVENT_ID)["h1"].drop_nulls()
    assert record.to_par[0] == pytest.approx(first_hole.mean() - COURSE.pars[0] + 0.1, abs=0.01)
    assert sum(record.outcomes[0]) == len(first_hole)


def test_older_events_count_for_less():
    records = CourseRecords(HISTORY)
    fresh, old = (
        records.record(COURSE, START.replace(year=START.year + years), {EVENT_ID: 0}, decay=0.5)
        for years in (1, 3)
    )
    assert old.years == pytest.approx(fresh.years / 4, rel=0.01)
