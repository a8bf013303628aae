"""The forms in which a subscriber may take a snapshot: some players, fewer decimals, changes only.

Each message is made once, however many subscribers take it.
"""

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

import numpy as np
import orjson
from cachetools import LRUCache

from app.forecasts.hub.interface import Snapshot
from cutline.prices.predictions import MARKETS
from sim_core.settled import DECIMALS, rounded

Content = dict[str, Any]

_PARSED_PLAYERS = 16_000  # about a hundred snapshots of a full field
_MESSAGE_BYTES = 8 * 2**20


class MessageFormat(NamedTuple):
    dead_heat: bool = False
    compact: bool = False
    decimals: int = DECIMALS
    players: frozenset[str] = frozenset()  # none: the whole field


class Messages:
    """Call it on the event loop."""

    def __init__(self) -> None:
        self._parsed: LRUCache[Hashable, Content] = LRUCache(
            _PARSED_PLAYERS, lambda content: len(content["players"]) + 10
        )
        self._messages: LRUCache[Hashable, str] = LRUCache(
            _MESSAGE_BYTES, lambda text: min(len(text) + 512, _MESSAGE_BYTES)
        )

    def message(
        self, tournament_id: str, snapshot: Snapshot, form: MessageFormat, since: int
    ) -> str:
        """For one who holds snapshot `since`. If that is no longer kept, he gets a whole one."""
        if not (form.compact or form.players or form.decimals < DECIMALS):
            return snapshot.predictions(form.dead_heat).text
        key = tournament_id, snapshot.seq, form, since if form.compact else 0
        if (text := self._messages.get(key)) is None:
            before = self._parsed.get(_key(tournament_id, since, form)) if form.compact else None
            content = _chosen(self.parsed(tournament_id, snapshot, form), form.players)
            if before:
                content = changes(_chosen(before, form.players), content)
            text = self._messages[key] = orjson.dumps(content).decode()
        return text

    def parsed(self, tournament_id: str, snapshot: Snapshot, form: MessageFormat) -> Content:
        key = _key(tournament_id, snapshot.seq, form)
        if key not in self._parsed:
            content = orjson.loads(snapshot.predictions(form.dead_heat).body)
            if form.decimals < DECIMALS:
                _shorten(content, form.decimals)
            self._parsed[key] = content
        return self._parsed[key]


def changes(before: Content, after: Content) -> Content:
    """What turns one snapshot into the next; or the next, whole, if the field is not the same."""
    old, new = ({each["id"]: each for each in content["players"]} for content in (before, after))
    if old.keys() != new.keys() or before["scoring"] != after["scoring"]:
        return after
    moved = {id_: _differences(old[id_], each) for id_, each in new.items() if each != old[id_]}
    message = {"type": "changes", "since": before["seq"], **_differences(before, after)}
    message.pop("players", None)
    return message | {"changes": moved} | ({} if list(old) == list(new) else {"order": list(new)})


def _key(tournament_id: str, seq: int, form: MessageFormat) -> Hashable:
    return tournament_id, seq, form.dead_heat, form.decimals


def _differences(before: Mapping[str, Any], after: Mapping[str, Any]) -> Content:
    return {name: value for name, value in after.items() if value != before.get(name)}


def _chosen(content: Content, ids: frozenset[str]) -> Content:
    if not ids:
        return content
    return content | {
        "players": [each for each in content["players"] if each["id"] in ids],
        "gaps": [each for each in content["gaps"] if each["player_id"] in ids],
    }


def _shorten(content: Content, decimals: int) -> None:
    columns = [(content["players"], market) for market in MARKETS]
    for rows, name in [*columns, (content["cut_line"], "probability")]:
        chances = rounded(np.array([row[name] for row in rows]), decimals)
        for row, chance in zip(rows, chances, strict=True):
            row[name] = chance
