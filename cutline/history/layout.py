"""The files of a history folder: their columns, and what each may hold."""

from dataclasses import dataclass

import polars as pl

from sim_core.facts import MAX_ROUNDS, MAX_STROKES
from sim_core.history import CATEGORIES, HOLE_COLUMNS, SCHEMAS
from sim_core.tournament import HOLES


@dataclass(frozen=True)
class Layout:
    key: tuple[str, ...]  # no two rows share it
    required: tuple[str, ...]
    extra: tuple[str, ...] = ()  # columns that are read besides those of the table's schema
    value: str | None = None  # a row that leaves this blank says nothing, and is skipped
    spread: str | None = None  # required, unless there is a column for each of its values

    @property
    def header(self) -> list[str]:
        """The columns that every file of this layout has."""
        return [name for name in self.required if name != self.spread]


_CARD = ("event_id", "player_id", "round")
_ENTRY = ("event_id", "player_id")

ROUND_COLUMNS = {f"R{number}": number for number in range(1, MAX_ROUNDS + 1)}

LAYOUTS = {
    "events": Layout(("event_id",), ("event_id", "start_date")),
    "entries": Layout(_ENTRY, _ENTRY),
    "holes": Layout(("event_id", "course", "round", "hole"), ("event_id", "hole", "par")),
    "cards": Layout(
        _CARD, _CARD, extra=("player_name", "status", "position", *ROUND_COLUMNS), spread="round"
    ),
    "strokes_gained": Layout(_CARD, _CARD),
    "rankings": Layout(("date", "player_id"), ("date", "player_id", "rank"), value="rank"),
    "odds": Layout(_ENTRY, (*_ENTRY, "decimal_odds"), value="decimal_odds"),
    "checkpoints": Layout(("event_id", "checkpoint"), ("event_id", "checkpoint", "round", "clock")),
    "shots": Layout((*_CARD, "hole", "strokes"), (*_CARD, "hole", "strokes", "lie")),
}
ESSENTIAL = ("events", "cards")
HEADER_KEYS = ("event_id", "player_id")  # a row that names neither is a title or a note

RANGES: dict[str, tuple[float, float]] = {
    **dict.fromkeys(["round", "rounds", "cut_after"], (1, MAX_ROUNDS)),
    **dict.fromkeys(["cut_size", "second_cut_above", "position"], (1, 10_000)),
    **dict.fromkeys(["hole", "start_hole"], (1, HOLES)),
    **dict.fromkeys(HOLE_COLUMNS, (1, MAX_STROKES)),
    **dict.fromkeys(CATEGORIES, (-50, 50)),
    **dict.fromkeys(["total", *ROUND_COLUMNS], (1, HOLES * MAX_STROKES)),
    "cut_within": (0, 100),
    "starting_strokes": (-100, 100),
    "par": (3, 6),
    "yards": (1, 1200),
    "driving_dist": (0, 600),
    "driving_acc": (0, 1),
    "hole_outs": (0, HOLES),
    "rank": (1, 1_000_000),
    "decimal_odds": (1, 1_000_000),
}

_ORDINALS = ["1st", "2nd", "3rd", *(f"{number}th" for number in range(4, MAX_ROUNDS + 1))]

# Other headings for a column that is not there under its own.
# Case, spaces and punctuation never count.
ALIASES = {
    "total": ("round total", "strokes"),
    "position": ("pos", "place", "finish"),
    **{
        name: (
            *(f"{word} {number}" for word in ("rd", "rnd", "round", "day")),
            *(f"{word} {number} score" for word in ("r", "rd", "round")),
            *(f"{_ORDINALS[number - 1]} {word}" for word in ("rd", "round")),
        )
        for name, number in ROUND_COLUMNS.items()
    },
    **{name: (f"hole {hole}", str(hole)) for hole, name in enumerate(HOLE_COLUMNS, 1)},
}


def in_order(table: str, rows: pl.DataFrame) -> pl.DataFrame:
    """The table's own columns, with events by start date and any other rows by their key."""
    order = ("start_date", "event_id") if table == "events" else LAYOUTS[table].key
    places = rows.select(pl.arg_sort_by(order)).to_series()
    # A column at a time, since `sort` would hold two copies of a frame that is in many chunks.
    return pl.DataFrame([rows[name].gather(places) for name in SCHEMAS[table]])
