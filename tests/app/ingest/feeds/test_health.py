import orjson
import pytest

from app.ingest.feeds.health import FeedRecord
from app.ingest.feeds.receiver import read
from tests.feed_bodies import THURSDAY, Event

TEE, MINUTE = THURSDAY.timestamp(), 60


def noted(health, event, outcome, now):
    health.note(*read("espn", orjson.dumps(event.leaderboard()), None), outcome, now)
    return health


@pytest.mark.parametrize(
    ("status", "minutes"), [("STATUS_IN_PROGRESS", 5), ("STATUS_SUSPENDED", 20)]
)
def test_silence_makes_a_feed_stale(status, minutes):
    event = Event().play(1, 3).now(status)
    health = noted(noted(FeedRecord(), event, "applied", TEE), event, "older", TEE + MINUTE)
    assert health.deadline() == (TEE + minutes * MINUTE, "No current body has come")


def test_a_finished_event_never_goes_stale():
    assert noted(FeedRecord(), Event().finish(), "applied", TEE).deadline() is None


def test_the_same_body_is_current_only_until_play_should_have_begun():
    health = noted(FeedRecord(), Event(), "applied", TEE - 600 * MINUTE)
    assert not noted(health, Event(), "seen", TEE + 29 * MINUTE).stale_cause(TEE + 29 * MINUTE)
    assert "nothing new" in health.stale_cause(TEE + 31 * MINUTE)
    assert not health.is_watching("leaderboard", TEE + 31 * MINUTE)
