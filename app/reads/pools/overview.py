"""What a page needs besides the standings: the tournament, the rules, the lock and the field."""

from datetime import UTC, datetime
from typing import Any

from app.forecasts.context import ReadContext
from app.reads.pools.lock import first_tee_time
from app.reads.pools.stored import StoredEntry, StoredPool
from cutline.inputs.pool import PoolDefinition
from cutline.pools.checking import non_starters
from cutline.pools.drawing import choices
from cutline.pools.presets import presets
from cutline.prices.pricer import Pricer
from cutline.replies.pool_pages import Entry, Lock, PoolOptions, PublicOverview


def stated_rules(rules: PoolDefinition) -> dict[str, Any]:
    return rules.model_dump(exclude={"entries"})


def options(context: ReadContext, locked: bool) -> PoolOptions:
    return {
        **_lock(context, locked),
        "presets": presets(context.inputs.definition, context.inputs.is_mostly_rated),
        "choices": choices(context.pricer, PoolDefinition()),
    }


def public_overview(context: ReadContext, pool: StoredPool) -> PublicOverview:
    return {
        **_lock(context, pool.locked),
        "id": pool.id,
        "version": pool.version,
        "rules": stated_rules(pool.rules),
        "entries": len(pool.entries),
        "changes": pool.changes,
        "choices": choices(context.pricer, pool.definition),
    }


def _lock(context: ReadContext, locked: bool) -> Lock:
    definition, tee_time = context.inputs.definition, first_tee_time(context.inputs)
    return {
        "tournament": {
            "id": context.inputs.tournament_id,
            "name": definition.name,
            "status": context.live.status,
            "scoring": definition.scoring,
            "rounds": definition.rounds,
            "simulated": definition.simulated,
        },
        "locked": locked,
        "locks_at": None if tee_time is None else datetime.fromtimestamp(tee_time, UTC),
    }


def flagged(entries: list[StoredEntry], pricer: Pricer) -> list[Entry]:
    """With their golfers who withdrew, or were taken out of the field, before starting."""
    playing = pricer.inputs.tournament.player_index.keys() - non_starters(pricer)
    return [
        {
            "id": each.entry.id,
            "name": each.entry.name,
            "players": each.entry.players,
            "winning_score": each.entry.winning_score,
            "source": each.source,
            "withdrawn": [id_ for id_ in each.entry.players if id_ not in playing],
        }
        for each in entries
    ]
