from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest
from tenacity import Retrying, stop_after_attempt

from cutline.errors import TooManyError
from cutline.retry import backoff, retry_after_seconds


def waits(wait, error, attempts):
    def fail():
        raise error

    slept = []
    with pytest.raises(type(error)):
        Retrying(slept.append, stop_after_attempt(attempts), wait, reraise=True)(fail)
    return slept


def test_the_wait_doubles_up_to_the_longest_however_many_the_failures():
    slept = waits(backoff(1, 5, jitter=0), MemoryError(), 1100)
    assert (slept[:5], slept[-1]) == ([1, 2, 4, 5, 5], 5)


def test_jitter_takes_off_up_to_half():
    slept = waits(backoff(4, 4), OSError(), 200)
    assert 2 <= min(slept) < 2.5 < 3.5 < max(slept) <= 4


def test_an_errors_retry_after_is_waited_in_full():
    assert waits(backoff(1, 5), TooManyError("Slow down", 9), 3) == [9, 9]


def test_retry_after_is_a_number_or_a_date_and_at_most_an_hour():
    soon = format_datetime(datetime.now(UTC) + timedelta(seconds=90), usegmt=True)
    assert 80 < retry_after_seconds(soon) <= 90
    headers = ["7", "86400", "Mon, 01 Jan 2001 00:00:00 GMT", "", "soon"]
    assert list(map(retry_after_seconds, headers)) == [7, 3600, 0, None, None]
