"""Past tournaments as tables, for ratings, fits and backtests."""

from dataclasses import dataclass, field, fields
from datetime import date
from typing import Self

import polars as pl

from sim_core.reprs import counted
from sim_core.tournament import HOLES

HOLE_COLUMNS = [f"h{hole}" for hole in range(1, HOLES + 1)]
CATEGORIES = ["sg_ott", "sg_app", "sg_arg", "sg_putt"]

_UTC = pl.Datetime("us", "UTC")
_CARD = {"event_id": pl.String(), "player_id": pl.String(), "round": pl.Int16()}

SCHEMAS: dict[str, pl.Schema] = {
    "events": pl.Schema(
        {
            "event_id": pl.String(),
            "name": pl.String(),
            "tour": pl.String(),
            "start_date": pl.Date(),
            "course": pl.String(),  # the host
            "rounds": pl.Int16(),
            "cut_after": pl.Int16(),  # this and the next three are null without such a cut
            "cut_size": pl.Int16(),
            "cut_within": pl.Int16(),
            "second_cut_above": pl.Int16(),
            "major": pl.Boolean(),
        }
    ),
    "entries": pl.Schema(
        {
            "event_id": pl.String(),
            "player_id": pl.String(),
            "player_name": pl.String(),
            "country": pl.String(),  # may be null
            "starting_strokes": pl.Int16(),
            "status": pl.String(),  # finished, cut, mdf or wd; null if unknown
            "position": pl.Int16(),  # null without one
        }
    ),
    "holes": pl.Schema(
        {
            "event_id": pl.String(),
            "course": pl.String(),
            "round": pl.Int16(),
            "hole": pl.Int16(),
            "par": pl.Int16(),
            "yards": pl.Int16(),  # may be null
        }
    ),
    "cards": pl.Schema(
        {
            **_CARD,
            "course": pl.String(),
            "tee_time": _UTC,  # may be null
            "start_hole": pl.Int16(),
            **dict.fromkeys(HOLE_COLUMNS, pl.Int16()),  # strokes; null if not played or not known
            "total": pl.Int16(),  # strokes of a finished round, with or without its holes
        }
    ),
    "strokes_gained": pl.Schema(
        {
            **_CARD,
            **dict.fromkeys(
                [*CATEGORIES, "driving_dist", "driving_acc", "hole_outs"], pl.Float64()
            ),  # any may be null
        }
    ),
    "rankings": pl.Schema(
        {
            "date": pl.Date(),
            "player_id": pl.String(),
            "rank": pl.Int32(),
            "player_name": pl.String(),  # this and the next may be null
            "country": pl.String(),
        }
    ),
    "odds": pl.Schema(
        {"event_id": pl.String(), "player_id": pl.String(), "decimal_odds": pl.Float64()}
    ),
    "checkpoints": pl.Schema(
        {"event_id": pl.String(), "checkpoint": pl.String(), "round": pl.Int16(), "clock": _UTC}
    ),
}

# Shots are read for fits, replays and strokes gained. They are too many to store with the rest.
SHOTS = pl.Schema(
    {
        **_CARD,
        "hole": pl.Int16(),
        "par": pl.Int16(),  # may be null
        "strokes": pl.Int16(),
        "lie": pl.String(),
        "yards": pl.Float64(),  # may be null
    }
)

# Each takes a millisecond to build, and no time to clone.
_EMPTY = {name: schema.to_frame() for name, schema in SCHEMAS.items()}
_NO_SHOTS = SHOTS.to_frame()


@dataclass(frozen=True)
class History:
    """One table for each of `SCHEMAS`, and the `SHOTS`, which may be of other events too.

    Every card has its event and its entry. The other tables may be empty or cover some events.
    """

    events: pl.DataFrame
    entries: pl.DataFrame
    holes: pl.DataFrame
    cards: pl.DataFrame
    strokes_gained: pl.DataFrame
    rankings: pl.DataFrame
    odds: pl.DataFrame
    checkpoints: pl.DataFrame
    shots: pl.DataFrame = field(default_factory=_NO_SHOTS.clone)

    def __post_init__(self) -> None:
        for name in *SCHEMAS, "shots":
            table = getattr(self, name)
            if not isinstance(table, pl.DataFrame):
                raise ValueError(f"{name} must be a polars DataFrame, not {type(table).__name__}")

    def __repr__(self) -> str:
        days = self.events["start_date"]
        span = f" from {days.min()!s} to {days.max()!s}" if len(days) else ""
        return (
            f"<History: {counted(len(days), 'event')}{span}, "
            f"{counted(self.entries['player_id'].n_unique(), 'player')}, "
            f"{counted(self.cards.height, 'card')}>"
        )

    @classmethod
    def empty(cls) -> Self:
        return cls(**{name: rows.clone() for name, rows in _EMPTY.items()})

    def only(self, events: pl.Expr, rankings: pl.Expr) -> Self:
        """The events and the rankings that pass each filter, and all rows of those events."""
        ids = self.events.filter(events)["event_id"].implode()
        kept = {
            table.name: getattr(self, table.name)
            .lazy()  # an eager frame in many chunks would first be copied whole
            .filter(rankings if table.name == "rankings" else pl.col("event_id").is_in(ids))
            .collect()
            for table in fields(self)
        }
        return type(self)(**kept)

    def before(self, day: date) -> Self:
        """The events that started, and the rankings dated, before `day`."""
        return self.only(pl.col("start_date") < day, pl.col("date") < day)

    def event(self, event_id: str) -> Self:
        """One event alone."""
        return self.only(pl.col("event_id") == event_id, pl.lit(False))
