"""Which of several reports of the same thing stands. Every kind of fact follows this one rule."""

from collections.abc import MutableMapping
from typing import Any, Literal, NamedTuple

# Each kind of claim, and the parts of its key. These names are stored in the log.
KEYS: dict[str, tuple[str, ...]] = {
    "score": ("player_id", "round", "hole"),  # strokes, or PICKED_UP
    "round_total": ("player_id", "round"),  # strokes
    "running_total": ("player_id", "round"),  # (thru, to par); only feeds state it
    "strokes_gained": ("player_id", "round"),  # the four categories
    "playoff": ("player_id", "hole"),  # strokes
    "status": ("player_id",),  # (status, round)
    "odds": ("player_id",),  # decimal odds
    "event": ("part",),  # by part: status, winner_id or official_cut
    "wind": ("time", "course", "kind"),  # mph
}
PICKED_UP = "picked_up"
FEED_REVISION = -1  # of whatever a feed reports, and so below all that an operator can


class Claim(NamedTuple):
    """One report of one fact."""

    kind: str
    key: tuple[Any, ...]
    value: Any  # None retracts
    revision: int
    at: float  # Unix seconds


class Standing(NamedTuple):
    claim: Claim
    replaced: tuple[Any, ...] = ()  # earlier values of the same revision


Register = MutableMapping[tuple[str, tuple[Any, ...]], Standing]
Verdict = Literal["new", "same", "lower_revision", "retry"]


def judge(register: Register, claim: Claim) -> Verdict:
    """The highest revision wins; at equal revision, so does any value not logged before."""
    standing = register.get((claim.kind, claim.key))
    if standing is None or claim.revision > standing.claim.revision:
        return "new"
    if claim.value == standing.claim.value:
        return "same"
    if claim.revision < standing.claim.revision:
        return "lower_revision"
    return "retry" if claim.value in standing.replaced else "new"


def record(register: Register, claim: Claim) -> None:
    """Make a claim that was judged new the standing one."""
    standing = register.get(key := claim[:2])
    replaced: tuple[Any, ...] = ()
    if standing and standing.claim.revision == claim.revision:
        replaced = (*standing.replaced, standing.claim.value)
    register[key] = Standing(claim, replaced)
