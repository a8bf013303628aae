"""Finding a provider's players among people whom we know: a history, or a tournament's field."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from anyascii import anyascii

from cutline.names import plain


@dataclass(frozen=True)
class Matches:
    ids: dict[str, str]  # ours by the provider's, for those who were found
    same_ids: bool  # the provider's ids are the ones that we use


class Roster:
    def __init__(self, names: Mapping[str, str]) -> None:
        """`names` is by id."""
        self.names = names
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for id_, name in names.items():
            self._by_name[_spelling(name)].append(id_)

    def match(self, given: Mapping[str, str], aliases: Mapping[str, str], trust: bool) -> Matches:
        """By alias, else by id, else by a name that one person has on each side.

        Providers' numbers overlap, so ids count only where more names agree with them than not.
        `trust` settles that if the names do not.
        """
        namesakes = {id_: self._by_name.get(_spelling(name), []) for id_, name in given.items()}
        lead = sum(1 if id_ in found else -1 for id_, found in namesakes.items() if found)
        same_ids = lead > 0 if lead else trust
        ids = {id_: aliases[id_] for id_ in given if id_ in aliases}
        taken, theirs = set(ids.values()), Roster(given)._by_name
        for id_, found in namesakes.items():
            if same_ids:
                found = [id_] if id_ in self.names else []
            elif len(theirs[_spelling(given[id_])]) > 1:
                continue
            if id_ not in ids and len(found) == 1 and found[0] not in taken:
                ids[id_] = found[0]
        return Matches(ids, same_ids)


@lru_cache(maxsize=16_384)
def _spelling(name: str) -> str:
    """Accents do not count. A suffix does, since it may be all that tells a son from his father."""
    return plain(anyascii(name))
