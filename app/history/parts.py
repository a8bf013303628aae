"""History as parts: one table's rows for one event, or one day's rankings, as gzipped CSV.

A part is replaced whole. Seven seasons are 2,000 parts in place of 400,000 rows, which keeps
an import's write lock, and a server's load of everything, to a fraction of a second.
"""

import gzip
import hashlib
import zlib
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby

import polars as pl

from app.history.writing import Part
from cutline.history.layout import LAYOUTS
from cutline.names import tour_label
from sim_core.history import SCHEMAS, History

_BYTES_AT_ONCE = 2**20  # bounds the text held in memory
_GZIP = 16 + zlib.MAX_WBITS


def part_key(table: str) -> pl.Expr:
    return pl.col("date").cast(pl.String) if table == "rankings" else pl.col("event_id")


def pack(history: History) -> Iterator[Part]:
    for table, schema in SCHEMAS.items():
        rows = getattr(history, table).select(schema.names()).cast(schema).rechunk()
        # The order alone, since a sorted copy of a whole table may be large.
        order = rows.select(pl.arg_sort_by(LAYOUTS[table].key)).to_series()
        keys, start = rows.select(part_key(table)).to_series().gather(order).rle(), 0
        for length, key in keys.struct.unnest().rows():
            text = rows[order.slice(start, length)].write_csv().encode()
            yield Part(key, table, hashlib.sha256(text).hexdigest(), gzip.compress(text, 1))
            start += length


def batches(
    table: str, parts: Iterable[bytes], columns: Collection[str] | None = None
) -> Iterator[pl.DataFrame]:
    """The rows of a few whole parts at a time. Columns go by name, so a release can add one.

    Given `columns`, the others are left null.
    """
    schema = SCHEMAS[table]
    yield (empty := getattr(History.empty(), table))
    texts = (zlib.decompress(part, _GZIP).partition(b"\n") for part in parts if part)
    for header, alike in groupby(texts, key=lambda text: text[0]):
        stored = {name: schema[name] for name in header.decode().split(",")}
        wanted = [name for name in stored if columns is None or name in columns]
        while body := _joined(text[2] for text in alike):
            rows = pl.scan_csv(body, has_header=False, schema=stored).select(wanted).collect()
            # The columns of nulls that `concat` adds take no memory, unlike those that are read.
            given = rows.select(column for column in rows if column.count())
            yield pl.concat([empty, given], how="diagonal")


def _joined(texts: Iterable[bytes]) -> bytes:
    """As many as are read at once."""
    taken, size = [], 0
    for text in texts:
        taken.append(text)
        if (size := size + len(text)) >= _BYTES_AT_ONCE:
            break
    return b"".join(taken)


def unpack(
    table: str, parts: Iterable[bytes], columns: Collection[str] | None = None
) -> pl.DataFrame:
    """The rows of some parts of a table."""
    rows = pl.concat(batches(table, parts, columns))
    if table == "events":  # an earlier release stored each tour as it was given
        labels = {tour: tour_label(tour) for tour in rows["tour"].unique()}
        rows = rows.with_columns(pl.col("tour").replace(labels))
    return rows
