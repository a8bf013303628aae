"""Which things are joined by a chain of pairs."""

from collections import defaultdict
from collections.abc import Iterable


def connected(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """For each that is in a pair, one that stands for its group.

    scipy has this too, but takes longer to import than adding an event does.
    """
    others = defaultdict(list)
    for one, other in pairs:
        others[one].append(other)
        others[other].append(one)
    groups: dict[str, str] = {}
    for first in others:
        waiting = [first]
        while waiting:
            if (id_ := waiting.pop()) not in groups:
                groups[id_] = first
                waiting += others[id_]
    return groups
