"""The golfers whom a sheet's names may mean: the field, and those who are missing from it."""

from collections.abc import Sequence
from math import inf

from cutline.history.schemas import RatedPlayer, one_side
from cutline.inputs.pool import PoolDefinition
from cutline.inputs.to_core import Inputs
from cutline.matching.typed import TypedNames
from cutline.matching.well_known import well_known_beside

_KNOWN = 600  # of the best rated, whose names are never taken for a slip
_STARS = 60  # of those, whom people pick without looking for them in the field


def typed_names(pool: PoolDefinition, inputs: Inputs, rated: Sequence[RatedPlayer]) -> TypedNames:
    """`rated` is the history's table, the best first."""
    players = inputs.definition.players
    names = {player.id: player.name for player in players}
    playing = {id_ for player in players for id_ in inputs.priors.history_ids(player)}
    women = any(each.women for each in one_side([each for each in rated if each.id in playing]))
    best = one_side(list(rated), women)[:_KNOWN]
    absent = {
        each.name: each.skill.mean if rank < _STARS else -inf
        for rank, each in enumerate(best)
        if each.id not in playing
    }
    if not best:
        absent = well_known_beside(names.values())
    # Whoever has left the field was there to be picked, however weak he is.
    absent |= {name: inf for id_, name in (pool.field_names or {}).items() if id_ not in names}
    return TypedNames(names, {id_: inputs.skill(id_).mean for id_ in names}, absent)
