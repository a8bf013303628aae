"""Familiar sets of rules, fitted to one tournament."""

from typing import Any

from cutline.inputs.definition import Definition
from cutline.replies.pool_forms import Preset
from sim_core.reprs import counted

_TIER_SHARES = 0.05, 0.07, 0.1, 0.13, 0.17  # of the field; the last tier has the rest


def presets(field: Definition, rated: bool = True) -> list[Preset]:
    """The default comes first. For a field that is not `rated`, it needs no order of merit."""
    size, in_points = len(field.players), field.scoring == "stableford"
    picks = min(6, max(size // 2, 1))
    count = max(picks - 2, 1) if picks > 2 else picks
    fixed = {"rule": "fixed", **({"points": -8} if in_points else {"strokes": 80})}
    missed = "A missed round " + ("loses 8 points." if in_points else "scores 80.")
    tiers = [{"size": max(round(size * share), 2)} for share in _TIER_SHARES[: picks - 1]]
    best = {"picks": picks, "count": count, "missed_round": fixed, "ties": "best_golfer"}

    def preset(id_: str, name: str, description: str, **rules: Any) -> Preset:
        return {"id": id_, "name": name, "description": description, "rules": rules}

    familiar = [
        preset(
            "tiers",
            f"{counted(picks, 'tier')}, best {count} count",
            f"Pick one golfer from each tier of the forecast. {missed}",
            **best,
            tiers=[*tiers, {}],
        ),
        preset(
            "open",
            f"Pick {picks}, best {count} count",
            f"Pick any golfers. {missed} The nearest guess at the winning score breaks a tie.",
            **best | {"ties": "winning_score"},
        ),
        preset(
            "daily",
            f"Best {count} each day",
            f"Pick one from each tier. The best {count} scores of each round count. {missed}",
            **best,
            tiers=[*tiers, {}],
            count_by="round",
        ),
        preset(
            "salary",
            "Salary cap",
            f"Pick {picks} golfers who cost 50,000 or less. All count. {missed}",
            **best | {"count": picks},
            salary_cap=50_000,
        ),
        preset(
            "money",
            "Prize money",
            "Pick one golfer from each tier. Whoever's golfers win the most money wins.",
            picks=picks,
            tiers=[*tiers, {}],
            score_by="money",
            ties="best_golfer",
        ),
    ]
    return sorted(familiar, key=lambda each: not rated and each["id"] != "open")
