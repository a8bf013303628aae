"""Long tables a part at a time, since a join needs several times the memory of its rows."""

from collections.abc import Iterator

import polars as pl

ROWS_AT_ONCE = 50_000


def in_batches(keys: pl.Series, rows: int) -> Iterator[pl.Expr]:
    """Filters, at least one, that each keep some of `keys`. All of them have so many `rows`."""
    distinct = keys.unique(maintain_order=True)
    step = max(1, len(distinct) * ROWS_AT_ONCE // max(rows, 1))
    for first in range(0, len(distinct) or 1, step):
        yield pl.col(keys.name).is_in(distinct.slice(first, step).implode())
