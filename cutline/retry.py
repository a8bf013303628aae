"""How long to wait before trying again. It is a `wait` for tenacity's `Retrying`."""

import random
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from math import ceil

from tenacity import RetryCallState
from tenacity.wait import wait_base

_MOST_DOUBLINGS = 64  # or a retry that goes on for ever would overflow
_LONGEST_RETRY_AFTER = 3600


@dataclass(frozen=True)
class backoff(wait_base):  # in lower case, as tenacity's own waits are
    """The wait doubles with each failure, from `first_seconds` to `longest_seconds`.

    Up to `jitter` of it is taken off at random, so that a crowd does not return all at once.
    An error's `retry_after` is waited in full, even if that is longer than `longest_seconds`.
    """

    first_seconds: float
    longest_seconds: float
    _: KW_ONLY
    jitter: float = 0.5

    def __call__(self, retry_state: RetryCallState) -> float:
        error = retry_state.outcome.exception() if retry_state.outcome else None
        return self.seconds(retry_state.attempt_number, error)

    def seconds(self, failures: int, error: BaseException | None = None) -> float:
        """After so many failures in a row, for a caller that has a loop of its own."""
        doubled = self.first_seconds * 2.0 ** min(failures - 1, _MOST_DOUBLINGS)
        wait = min(doubled, self.longest_seconds) * random.uniform(1 - self.jitter, 1)
        return max(wait, getattr(error, "retry_after", None) or 0)


def retry_after_seconds(header: str) -> int | None:
    """A Retry-After header, which is a number or a date, as a wait of up to an hour."""
    with suppress(ValueError, TypeError):
        if header.isdigit():
            seconds = int(header)
        else:
            seconds = ceil((parsedate_to_datetime(header) - datetime.now(UTC)).total_seconds())
        return min(max(seconds, 0), _LONGEST_RETRY_AFTER)
    return None
