"""Carrying on while Redis or SQL is down, with one line in the log each way."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

logger = logging.getLogger(__name__)


class Outage:
    def __init__(self, name: str, failure: type[Exception]) -> None:
        self.ongoing = False
        self._name, self._failure = name, failure

    @contextmanager
    def tolerated(self) -> Iterator[None]:
        try:
            yield
        except self._failure as error:
            if not self.ongoing:
                cause = str(error.__cause__ or error)
                logger.warning("%s cannot be used", self._name, extra={"cause": cause})
            self.ongoing = True
        else:
            if self.ongoing:
                logger.warning("%s is back", self._name)
            self.ongoing = False
