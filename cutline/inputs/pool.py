"""A pool as its organiser states it. It is stored as this JSON, so every release must read it."""

from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import ConfigDict, Field, model_validator

from cutline import limits
from cutline.errors import InvalidError
from cutline.inputs.fields import NUMBER, Body, Money, Text
from sim_core.markets.pools import ABSENT, NO_PICK, Pool, Ties
from sim_core.rules.cards import as_shown
from sim_core.tournament import Tournament


class MissedRound(Body):
    """What a golfer scores for each round that he does not complete."""

    rule: Literal["fixed", "worst", "eliminated"] = Field(
        description="`worst` is the field's worst of that round; `eliminated` stops him counting."
    )
    strokes: Annotated[int, Field(ge=54, le=150), NUMBER] | None = Field(
        None, description="A fixed score, against the host course's par."
    )
    to_par: Annotated[int, Field(ge=-18, le=50), NUMBER] | None = None
    points: Annotated[int, Field(ge=-54, le=50), NUMBER] | None = Field(
        None, description="A fixed score in Stableford."
    )

    @model_validator(mode="after")
    def _has_one_score(self) -> Self:
        stated = sum(each is not None for each in (self.strokes, self.to_par, self.points))
        if stated != (self.rule == "fixed"):
            raise ValueError(
                "The rule 'fixed', and no other, takes one of strokes, to_par or points"
            )
        return self


class PoolEntry(Body):
    id: Text
    name: Text | None = None
    players: list[Text] = Field(min_length=1, max_length=limits.POOL_PICKS)
    winning_score: Annotated[int, Field(ge=-100, le=100), NUMBER] | None = Field(
        None, description="A guess for the tie-break: to par, or in points."
    )


_EXAMPLE: dict[str, Any] = {
    "name": "Office pool",
    "count": 2,
    "missed_round": {"rule": "fixed", "strokes": 80},
    "payouts": [70, 30],
    "entries": [
        {"id": "ann", "players": ["p1", "p2", "p3"]},
        {"id": "bo", "players": ["p1", "p4", "p5"]},
    ],
}


class PoolDefinition(Body):
    model_config = ConfigDict(json_schema_extra={"examples": [_EXAMPLE]})

    name: Text | None = None
    count: Annotated[int, Field(ge=1, le=limits.POOL_PICKS), NUMBER] | None = Field(
        None, description="How many of an entry's golfers count; by default, all."
    )
    count_by: Literal["tournament", "round"] = Field(
        "tournament", description="Choose the best on their totals, or afresh each round."
    )
    missed_round: MissedRound = MissedRound(rule="worst")
    ties: Ties = Field(
        "share",
        description="Tied entries split their places, or are first parted by their best golfer "
        "or by the nearer guess at the winning score.",
    )
    payouts: list[Money] = Field(
        [1], min_length=1, max_length=limits.POOL_PLACES, description="For each paid place."
    )
    entries: list[PoolEntry] = Field(min_length=1, max_length=limits.POOL_ENTRIES, fail_fast=True)

    @property
    def counting(self) -> int:
        return self.count or len(self.entries[0].players)


def check_pool(pool: PoolDefinition, tournament: Tournament) -> None:
    _missed_round(pool, tournament)
    ids: set[str] = set()
    for index, entry in enumerate(pool.entries):
        place, picks = f"entries[{index}]", len(entry.players)
        if entry.id in ids:
            raise InvalidError(f"'{entry.id}' is listed twice", f"{place}.id")
        ids.add(entry.id)
        if picks < pool.counting or (pool.count is None and picks != pool.counting):
            cause = f"It picks {picks}, and {pool.counting} count; `count` says how many do"
            raise InvalidError(cause, f"{place}.players")
        if pool.ties == "winning_score" and entry.winning_score is None:
            raise InvalidError("The tie rule needs a guess from each", f"{place}.winning_score")
        for nth, player_id in enumerate(entry.players):
            if player_id not in tournament.player_index:
                raise InvalidError(f"'{player_id}' is not in the field", f"{place}.players[{nth}]")
            if player_id in entry.players[:nth]:
                raise InvalidError(f"'{player_id}' is picked twice", f"{place}.players[{nth}]")


def build_pool(pool: PoolDefinition, tournament: Tournament) -> Pool:
    index, width = tournament.player_index, max(len(entry.players) for entry in pool.entries)
    picks = [
        [index.get(each, ABSENT) for each in entry.players]
        + [NO_PICK] * (width - len(entry.players))
        for entry in pool.entries
    ]
    guesses = np.array([entry.winning_score or 0 for entry in pool.entries])
    return Pool(
        picks=np.array(picks),
        count=pool.counting,
        missed_round=_missed_round(pool, tournament),
        payouts=np.array(pool.payouts, float),
        each_round=pool.count_by == "round",
        ties=pool.ties,
        guesses=as_shown(guesses, tournament.scoring),
    )


def _missed_round(
    pool: PoolDefinition, tournament: Tournament
) -> int | Literal["worst", "eliminated"]:
    missed, in_points = pool.missed_round, tournament.scoring == "stableford"
    if missed.rule != "fixed":
        return missed.rule
    if missed.points is not None and in_points:
        return -missed.points
    if missed.to_par is not None and not in_points:
        return missed.to_par
    if missed.strokes is not None and not in_points:
        return missed.strokes - sum(tournament.courses[0].pars)
    unit = "points" if in_points else "strokes or to_par"
    raise InvalidError(f"This tournament's fixed score must be in {unit}", "missed_round")
