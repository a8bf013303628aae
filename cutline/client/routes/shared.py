"""What routes of several areas have in common."""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any, TypedDict

from cutline.client.call import Call, Reply, to_json, tournament_path
from cutline.inputs.batch import Batch
from sim_core.markets.odds import OddsFormat

Json = Mapping[str, Any]


class MarketOptions(TypedDict, total=False):
    """What every market takes. `docs/reference/markets.md` explains each."""

    min_seq: int | None
    seq: int | None
    at: datetime | str | None
    sims: int | None
    suppose: Batch | Json | None
    odds_format: OddsFormat | None
    margin: float | None


def priced(
    tournament_id: str,
    path: str,
    parse: Callable[[bytes], Reply],
    options: MarketOptions,
    body: bytes | None = None,
    **query: object,
) -> Call[Reply]:
    """A read that takes the markets' options. With a body, it is a POST that stores nothing."""
    if unknown := options.keys() - MarketOptions.__optional_keys__:
        raise TypeError(f"Unexpected keyword argument '{min(unknown)}'")
    method = "GET" if body is None else "POST"
    query = {**query, **options}
    if (supposed := options.get("suppose")) is not None:
        query["suppose"] = to_json(supposed).decode()
    return Call(method, tournament_path(tournament_id, path), parse, query, body)


def nothing(_body: bytes) -> None:
    return None
