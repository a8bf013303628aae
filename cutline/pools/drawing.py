"""Tiers and salaries drawn from a forecast, and the golfers that an entrant chooses among."""

import math
from typing import TypeVar

from cutline import limits
from cutline.errors import InvalidError
from cutline.inputs.pool import PoolDefinition
from cutline.inputs.pool_rules import PickLimits, PoolRules, Tier
from cutline.pools.checking import non_starters
from cutline.prices.pricer import Pricer
from cutline.prices.snapshot import PlayerRow
from cutline.replies.pool_forms import Choices

_Rules = TypeVar("_Rules", bound=PoolRules)

_CHEAPEST, _DEAREST = 0.7, 1.4  # salaries, as parts of what the cap allows for each pick


def drawn(pool: _Rules, pricer: Pricer) -> _Rules:
    """With whatever was still to be drawn. Drawing it again later changes nothing."""
    names = (pool.field_names or {}) | {p.id: p.name for p in pricer.inputs.definition.players}
    filled: dict[str, object] = {"field_names": dict([*names.items()][-2 * limits.PLAYERS :])}
    if pool.tiers and any(tier.size and tier.players is None for tier in pool.tiers):
        filled["tiers"] = _tiers(pool.tiers, _starters(pricer))
    if pool.salary_cap and pool.picks_each and pool.salaries is None:
        filled["salaries"] = _salaries(pool.salary_cap, pool.picks_each, _starters(pricer)) or None
    return pool.model_copy(update=filled)


def choices(pricer: Pricer, pool: PoolDefinition) -> Choices:
    """The strongest golfers first."""
    given, out = PickLimits(pool), non_starters(pricer)
    countries = {player.id: player.country for player in pricer.inputs.definition.players}
    return {
        "picks": pool.picks_each or (None if pool.count else pool.counting),
        "count": pool.counting,
        "salary_cap": pool.salary_cap,
        "needs_guess": pool.ties == "winning_score",
        "rated": pricer.inputs.is_mostly_rated,
        "tiers": [
            {"name": name, "picks": tier.picks}
            for name, tier in zip(given.tier_names, pool.tiers or (), strict=True)
        ],
        "golfers": [
            {
                "id": player.id,
                "name": player.name,
                "country": countries[player.id],
                "tier": (tier := given.tier(player.id)),
                "salary": given.salary(player.id) if pool.salary_cap else None,
                "win": player.win,
                "available": player.id not in out and (tier is not None or not pool.tiers),
            }
            for player in _strongest_first(pricer)
        ],
    }


def _strength(player: PlayerRow) -> float:
    """The chance of winning alone is too small to tell the weaker half of a field apart."""
    return player.win + player.top_5 + player.top_10 + player.top_20 + player.make_cut


def _strongest_first(pricer: Pricer) -> list[PlayerRow]:
    return sorted(pricer.snapshot().players, key=lambda player: (-_strength(player), player.id))


def _starters(pricer: Pricer) -> list[PlayerRow]:
    out = non_starters(pricer)
    return [player for player in _strongest_first(pricer) if player.id not in out]


def _tiers(tiers: list[Tier], ranked: list[PlayerRow]) -> list[Tier]:
    placed = {id_ for tier in tiers for id_ in tier.players or ()}
    left, filled = [player.id for player in ranked if player.id not in placed], []
    for index, tier in enumerate(tiers):
        if tier.players is None and tier.size:
            if not left:
                raise InvalidError("The tiers before it hold the whole field", f"tiers[{index}]")
            tier, left = tier.model_copy(update={"players": left[: tier.size]}), left[tier.size :]
        filled.append(tier)
    return filled


def _salaries(cap: int, picks: int, ranked: list[PlayerRow]) -> dict[str, int]:
    """In round figures, rising with strength. The cheapest golfers always fit under the cap."""
    strengths = [_strength(player) for player in ranked]
    least, most = min(strengths, default=0), max(strengths, default=0)
    parts = [
        _CHEAPEST + (_DEAREST - _CHEAPEST) * (each - least) / (most - least or 1)
        for each in strengths
    ]
    for_a_pick = cap / max(picks, sum(parts[-picks:]))
    step = 10 ** max(math.floor(math.log10(for_a_pick / 50)), 0)
    return {
        player.id: int(part * for_a_pick / step) * step
        for player, part in zip(ranked, parts, strict=True)
    }
