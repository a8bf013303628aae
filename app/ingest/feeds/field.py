"""Placing a body's players in the history, and in the tournament's field."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from app.history.aliases.matching import Matches, Roster
from app.ingest.feeds.event import Entrant, FeedEvent, changed_layout, quoted
from app.tournaments.state import State
from cutline.errors import ConflictError
from cutline.inputs.definition import PlayerSpec

SYNCED = "espn"  # the provider whose ids `cutline sync` gives to a history


@dataclass(frozen=True)
class PlacedField:
    players: list[PlayerSpec]  # as the tournament should have them
    entrants: dict[str, Entrant]  # by the tournament's id
    left_out: list[Entrant]
    same_ids: bool  # the tournament uses this provider's ids


def history_ids(
    provider: str, event: FeedEvent, history: Roster, aliases: Mapping[str, str]
) -> dict[str, str]:
    """By the provider's id. One who is not found gets an id that is nobody else's."""
    names = {player.id: player.name for player in event.players}
    if len(names) < len(event.players):
        raise changed_layout("a player is listed twice", "body")
    matches = history.match(names, aliases, trust=provider == SYNCED)
    taken = set(matches.ids.values())
    return {
        id_: matches.ids.get(id_)
        or (id_ if matches.same_ids and id_ not in taken else f"{provider}:{id_}")
        for id_ in names
    }


def place(
    state: State,
    event: FeedEvent,
    rated_as: Mapping[str, str],
    leads: bool,
    aliased: Collection[str],
) -> PlacedField:
    """Nobody is removed, and whomever the operator has stated is left as he is."""
    specs = {player.id: player for player in state.definition.players}
    by_history = {player.rated_as: player.id for player in specs.values()}
    matches = _match(specs, event, {id_: by_history.get(ours) for id_, ours in rated_as.items()})
    if specs and not matches.ids:
        raise ConflictError(f"No player of {quoted(event.name)} is in this tournament", "body")
    # With the field under other ids, a name that is not found may be there under another spelling.
    shared = sum(theirs == ours for theirs, ours in matches.ids.items())
    same_ids = matches.same_ids and 2 * shared >= len(matches.ids)
    entrants, left_out = {}, []
    for player in event.players:
        id_ = matches.ids.get(player.id)
        if (
            id_ is None
            and same_ids
            and not (player.id in specs or player.id in state.stated.players)
        ):
            id_ = player.id
            specs[id_] = PlayerSpec(id=id_, name=player.name, country=player.country)
        if id_ is None:
            left_out.append(player)
            continue
        entrants[id_], spec = player, specs[id_]
        update: dict[str, str | None] = {}
        stated = id_ in state.stated.players
        if same_ids and leads and not stated:
            update |= {"name": player.name, "country": player.country or spec.country}
        if same_ids and not (stated and spec.history_id) and rated_as[player.id] not in by_history:
            update["history_id"] = None if rated_as[player.id] == id_ else rated_as[player.id]
        if player.id in aliased and rated_as[player.id] == spec.rated_as:
            update["history_id"] = spec.rated_as  # an alias holds whatever the names say
        if any(getattr(spec, name) != value for name, value in update.items()):
            specs[id_] = spec.model_copy(update=update)
    return PlacedField(list(specs.values()), entrants, left_out, same_ids)


def _match(
    specs: Mapping[str, PlayerSpec], event: FeedEvent, through_history: Mapping[str, str | None]
) -> Matches:
    """An id that the history leads to serves as an alias, but never displaces a shared id."""
    field = Roster({id_: spec.name for id_, spec in specs.items()})
    names = {player.id: player.name for player in event.players}
    links = {theirs: ours for theirs, ours in through_history.items() if ours and ours != theirs}
    if field.match(names, {}, trust=True).same_ids:
        links = {k: ours for k, ours in links.items() if k not in specs and ours not in names}
    return field.match(names, links, trust=True)
