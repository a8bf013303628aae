import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from app.ingest.feeds.follow.choosing import insist
from app.ingest.feeds.follow.site import Site, SiteError
from app.platform import limits


@pytest.fixture
def site(espn):
    with closing(Site(espn.url, "pga", timeout=0.2)) as site:
        yield site


def waits(site, monkeypatch, calls):
    """How long the site would wait before each call."""
    asked = []
    monkeypatch.setattr(site.stop, "wait", asked.append)
    for _ in range(calls):
        with pytest.raises(SiteError):
            site.scoreboard()
    return asked


def test_it_backs_off_up_to_a_limit_and_recovers(site, espn, monkeypatch):
    espn.play(scoreboard=[(500, {})] * 11 + [{"events": []}])
    asked = waits(site, monkeypatch, 11)
    assert 1.5 < asked[7] / asked[6] < 2.6
    assert 2.4 < asked[9] < 3.2 > asked[10]
    site.scoreboard()
    espn.play(scoreboard=[(500, {})])
    assert waits(site, monkeypatch, 1)[0] < 0.02


@pytest.mark.parametrize("as_date", [False, True])
def test_it_obeys_retry_after(site, espn, monkeypatch, as_date):
    later = format_datetime(datetime.now(UTC) + timedelta(seconds=90), usegmt=True)
    espn.play(scoreboard=[(429, {"Retry-After": later if as_date else "90"})])
    assert 80 < waits(site, monkeypatch, 2)[1] <= 90


def test_it_gives_up_on_silence_and_on_a_flood(site, espn, monkeypatch):
    monkeypatch.setattr(limits, "BODY_BYTES", 100)
    espn.play(scoreboard=["hang", b" " * 101])
    began = time.monotonic()
    with pytest.raises(SiteError, match="timed out"):
        site.scoreboard()
    assert time.monotonic() - began < 4  # the stand-in would hang for five
    with pytest.raises(SiteError, match="over 100 bytes"):
        site.scoreboard()


def test_insisting_says_each_fault_and_ends_at_the_sixth_or_at_one_that_lasts(site, espn):
    espn.play(scoreboard=[b"{", *[(500, {})] * 5, (404, {})])
    said = []
    with pytest.raises(SiteError, match=r"answered 500 .* \(6 attempts\)"):
        insist(site.scoreboard, said.append)
    with pytest.raises(SiteError, match=r"answered 404 for /pga/scoreboard$"):
        insist(site.scoreboard, said.append)
    assert said[0].startswith("ESPN's answer cannot be used")
    assert said[1:] == ["ESPN answered 500 for /pga/scoreboard"] * 5
