"""What is served to make a pool, to enter one, and to draw its page."""

from datetime import datetime
from typing import Any, Literal

from typing_extensions import TypedDict

from cutline.replies.markets import Basis
from cutline.replies.pool_forms import Choices, Preset, SheetReading
from cutline.replies.pools import EntryChances, PoolGolfer, SavedPool
from cutline.replies.predictions import Tradable

Role = Literal["organiser", "entrant", "invited", "reader"]
Source = Literal["sheet", "link", "organiser"]
Link = Literal["organiser", "invitation"]
ChangeKind = Literal["made", "rules", "added", "changed", "removed"]


class PoolsTournament(TypedDict):
    id: str
    name: str
    status: str
    scoring: str
    rounds: int
    simulated: bool


class Lock(TypedDict):
    """`locks_at` is the first tee time, if it is known. A score locks the entries sooner."""

    tournament: PoolsTournament
    locked: bool
    locks_at: datetime | None


class PoolOptions(Lock):
    presets: list[Preset]
    choices: Choices


class DrawnRules(TypedDict):
    rules: dict[str, Any]
    choices: Choices


class MadePool(SavedPool):
    """The organiser's secret is shown this once."""

    organiser: str
    invitation: str


class Links(TypedDict):
    invitation: str | None
    has_invitation: bool
    has_organiser: bool


class Secret(TypedDict):
    secret: str


class Entry(TypedDict):
    """`withdrawn` are those of its golfers who left the field before starting."""

    id: str
    name: str | None
    players: list[str]
    winning_score: int | None
    source: Source
    withdrawn: list[str]


class Entries(TypedDict):
    entries: list[Entry]


class MadeEntry(Secret):
    """The entrant's secret is shown this once."""

    entry: Entry


class SheetCounts(TypedDict):
    """`kept` were made by link or by hand, and so stay whatever the sheet holds."""

    added: int
    changed: int
    removed: int
    kept: int


class Uploaded(SavedPool, SheetCounts):
    notes: list[str]


class CheckedSheet(SheetReading, SheetCounts):
    """The counts are of what an upload would do, once it has no problems."""


class You(TypedDict):
    role: Role
    entry: Entry | None


class PublicOverview(Lock):
    id: str
    version: str
    rules: dict[str, Any]
    entries: int
    changes: int
    choices: Choices


class Overview(PublicOverview):
    you: You


class Change(TypedDict):
    """`before` and `after` are the entry, or those of the rules that differ."""

    at: datetime
    kind: ChangeKind
    entry_id: str | None
    name: str | None
    before: dict[str, Any] | None
    after: dict[str, Any] | None


class Changes(TypedDict):
    total: int
    changes: list[Change]


class Entrant(TypedDict):
    id: str
    name: str | None


class HiddenStandings(Basis):
    """Before the lock. Each entry's `score`, `position`, `win`, `paid` and `payout` are null."""

    hidden: Literal[True]
    pool_id: str
    name: str | None
    version: str
    entries: list[Entrant]


class Row(EntryChances):
    """`changed_at` is when the organiser last changed it after the lock."""

    changed_at: datetime | None


class Board(Tradable):
    """While it is `hidden`, its rows have only names, and nothing has been simulated."""

    type: Literal["board"]
    seq: int
    sims: int
    version: str
    status: str
    locked: bool
    hidden: bool
    scoring: str
    score_by: str
    pot: float
    final: bool
    unclaimed: float | None
    total: int
    matching: int
    entries: list[Row] | list[Entrant]
    entry: Row | Entrant | None
    golfers: list[PoolGolfer]


class PickedGolfers(TypedDict):
    seq: int
    golfers: list[PoolGolfer]


class PoolMoment(TypedDict):
    seq: int
    status: str
    holes: float
    time: datetime
    last_score_at: datetime | None


class Curve(Entrant):
    win: list[float]


class PoolHistory(TypedDict):
    """Until it is `complete`, earlier points are still being worked out: ask again."""

    complete: bool
    points: list[PoolMoment]
    entries: list[Curve]
