"""A pool's standings, worked out once for each forecast, and cut into pages for its readers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any, NamedTuple

import orjson

from app.platform.cache import Cache, MemoryBudget
from app.platform.coalescer import SharedWork
from app.platform.documents import Document
from app.platform.executors import ReadExecutors
from app.reads.pools import limits
from app.reads.pools.stored import StoredPool
from cutline.errors import InvalidError
from cutline.inputs.pool import PoolDefinition
from cutline.names import searchable
from cutline.prices.market_state import MarketState
from cutline.prices.pool_core import build_pool
from cutline.prices.pools import PricedPool
from cutline.prices.pricer import Pricer
from cutline.replies.pools import PoolStandings


def affordable(pricer: Pricer, pool: PoolDefinition, sims_were_asked: bool = False) -> Pricer:
    """A large pool gets fewer simulations."""
    picks = len(pool.entries) * max((len(entry.players) for entry in pool.entries), default=0)
    work = max(picks, 1) * (pricer.inputs.tournament.rounds if pool.count_by == "round" else 1)
    if not sims_were_asked:
        return replace(pricer, sims=min(pricer.sims, max(limits.USUAL_PICK_SIMS // work, 100)))
    if pricer.sims > (most := max(limits.PICK_SIMS // work, 100)):
        raise InvalidError(f"At most {most:,} for a pool of this size", "sims")
    return pricer


class View(NamedTuple):
    """The part of a board that one reader wants."""

    offset: int = 0
    limit: int = 50
    search: str = ""
    entry: str | None = None


@dataclass(frozen=True)
class Ranked:
    """Every entry of a pool, in the board's order."""

    key: tuple[object, ...]
    pool: StoredPool
    standings: PoolStandings  # without its entries
    order: list[str]  # the entries' ids
    golfers: dict[str, orjson.Fragment]
    priced: PricedPool | None  # None while picks are hidden

    def rows(self, ids: Sequence[str]) -> list[dict[str, Any]]:
        held = self.pool.entries
        if self.priced is None:
            return [{"id": id_, "name": held[id_].entry.name} for id_ in ids]
        times = (held[id_].changed_at for id_ in ids)
        return [
            {**row, "changed_at": datetime.fromtimestamp(at, UTC) if at else None}
            for row, at in zip(self.priced.entries(ids), times, strict=True)
        ]

    def covers(self, pool: StoredPool, seq: int) -> bool:
        as_new = self.pool.version == pool.version or self.pool.revision > pool.revision
        return as_new and self.standings["seq"] >= seq


class _Page(NamedTuple):
    matching: int
    rows: orjson.Fragment
    golfers: dict[str, orjson.Fragment]
    size: int


class Boards:
    """Call it on the event loop."""

    def __init__(self, readers: ReadExecutors, budget: MemoryBudget) -> None:
        self._readers, self._shared = readers, SharedWork()
        self._ranked: Cache[Ranked] = budget.cache(_ranked_bytes, share=0.3)
        self._pages: Cache[_Page] = budget.cache(lambda page: page.size, share=0.05)

    async def ranked(self, pool: StoredPool, pricer: Pricer, hidden: bool) -> Ranked:
        """As of that write and that version of the pool, or of later ones."""
        place = pool.key, pool.made_at, pricer.inputs.generation, pricer.inputs.supposed, hidden
        if (kept := self._ranked.find(place)) and kept.covers(pool, pricer.inputs.seq):
            return kept
        key = place, pool.version, pricer.inputs.seq

        async def work() -> Ranked:
            rank = _hidden if hidden else _ranked
            ranked = await self._readers.work.run(lambda: rank(key, pool, pricer))
            return self._ranked.keep(place, ranked)

        return await self._shared.once(key, work)

    def board(
        self, ranked: Ranked, view: View, status: str, market: MarketState, locked: bool
    ) -> Document:
        """It costs a reader little more than a copy, since all who see one page share it."""
        page = self._pages.get((ranked.key, view[:3]), lambda: _page(ranked, view))
        standings = ranked.standings
        own = ranked.rows([view.entry]) if view.entry and view.entry in ranked.pool.entries else []
        figures = "seq", "sims", "version", "scoring", "score_by", "pot", "final", "unclaimed"
        return Document.of(
            {
                "type": "board",
                **{name: standings[name] for name in figures},  # type: ignore[literal-required]
                "status": status,
                **market.fields(),
                "locked": locked,
                "hidden": ranked.priced is None,
                "total": len(ranked.order),
                "matching": page.matching,
                "entries": page.rows,
                "entry": own[0] if own else None,
                "golfers": list((page.golfers | _golfers(ranked, own)).values()),
            }
        )


def _ranked(key: tuple[object, ...], pool: StoredPool, pricer: Pricer) -> Ranked:
    priced = PricedPool(affordable(pricer, pool.definition), pool.definition)
    pricer.results.give_way()
    standings = priced.standings(pool.id, pool.version, ())
    golfers = {each["id"]: orjson.Fragment(Document.of(each).body) for each in standings["golfers"]}
    return Ranked(key, pool, standings, priced.in_order_of_position(), golfers, priced)


def _without_entries(pool: StoredPool, pricer: Pricer) -> PoolStandings:
    """Nothing in it follows from anybody's picks."""
    payouts = build_pool(pool.definition, pricer.inputs.tournament).payouts
    return {
        **pricer.basis(),
        "sims": 0,
        "pool_id": pool.id,
        "name": pool.rules.name,
        "version": pool.version,
        "score_by": pool.rules.score_by,
        "pot": round(float(payouts.sum()), 2),
        "final": False,
        "unclaimed": None,
        "entries": [],
        "golfers": [],
    }


def _hidden(key: tuple[object, ...], pool: StoredPool, pricer: Pricer) -> Ranked:
    order = sorted(pool.entries, key=lambda id_: (pool.entries[id_].searchable_name, id_))
    return Ranked(key, pool, _without_entries(pool, pricer), order, {}, None)


def _page(ranked: Ranked, view: View) -> _Page:
    ids = ranked.order
    if wanted := searchable(view.search):
        ids = [id_ for id_ in ids if wanted in ranked.pool.entries[id_].searchable_name]
    shown = ranked.rows(ids[view.offset : view.offset + view.limit])
    body = Document.of(shown).body
    return _Page(len(ids), orjson.Fragment(body), _golfers(ranked, shown), len(body) + 5_000)


def _golfers(ranked: Ranked, rows: list[dict[str, Any]]) -> dict[str, orjson.Fragment]:
    return {id_: ranked.golfers[id_] for row in rows for id_ in row.get("players", ())}


def _ranked_bytes(ranked: Ranked) -> int:
    if ranked.priced is None:
        return 300 * len(ranked.order)
    return ranked.priced.nbytes + 300 * len(ranked.order) + 1_000 * len(ranked.golfers)
