"""Where independent jobs run: here, or on any `concurrent.futures.Executor`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from sim_core import checks

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Workers:
    """Jobs must be pure and picklable. Results come in order, the same wherever they were made."""

    executor: Executor | None = None  # None: this process
    count: int = 1

    def __post_init__(self) -> None:
        checks.whole("the count of workers", self.count, 1)

    def run(self, jobs: Iterable[Callable[[], Result]]) -> Iterator[Result]:
        if self.executor is None:
            return (job() for job in jobs)
        futures = [self.executor.submit(job) for job in jobs]
        return (future.result() for future in futures)

    def share(
        self, job: Callable[[Sequence[Item]], list[Result]], items: Sequence[Item]
    ) -> list[Result]:
        """One call for each worker, on its share of the items: for a job that is slow to begin."""
        count = min(self.count, len(items))
        shares = list(self.run(partial(job, items[first::count]) for first in range(count)))
        return [shares[n % count][n // count] for n in range(len(items))]


HERE = Workers()
