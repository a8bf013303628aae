"""Who has played where and when, to put names and dates to ratings."""

from collections.abc import Callable, Collection
from datetime import date, timedelta
from typing import Any

import polars as pl

from cutline.errors import NotFoundError
from cutline.history.linking import LinkedHistory
from cutline.history.schemas import PastEvent, RatedPlayer
from cutline.names import week_of
from sim_core.history import History
from sim_core.ratings.book import RatingBook
from sim_core.ratings.coming import Rating

_PLAYERS_A_STEP = 100


class Directory:
    def __init__(self, linked: LinkedHistory) -> None:
        history, self._identities = linked.history, linked.identities
        finishes = history.entries.lazy().select("event_id", "player_id", "status", "position")
        self._starts = finishes.collect()
        self._venues, self._names = _venues(history), _names(history)
        days = self._venues["start_date"].to_list()
        # The first day on which every event counts.
        self.complete_from = week_of(max(days)) + timedelta(weeks=1) if days else date.min

    def courses(self, event_ids: Collection[str]) -> set[str]:
        """Those that were played in those events."""
        return set(self._venues.filter(pl.col("event_id").is_in(list(event_ids)))["course"])

    def table(
        self, book: RatingBook, as_of: date, pause: Callable[[], None] = lambda: None
    ) -> list[RatedPlayer]:
        """Everyone who had finished a round, for no course in particular.

        The men come first and then the women, each ranked among their own. It calls `pause`
        between its steps.
        """
        table = []
        for women in False, True:
            tour = book.main_tour(as_of, women=women)
            last_played, ratings = book.last_played(as_of, tour), dict[str, Rating]()
            own = [id_ for id_ in last_played if (id_ in book.women) == women]
            for first in range(0, len(own), _PLAYERS_A_STEP):
                pause()
                ratings |= book.rate(as_of, own[first : first + _PLAYERS_A_STEP], tour=tour)
            pause()
            order = sorted(own, key=lambda id_: (-ratings[id_].skill.mean, id_))
            table += [
                RatedPlayer(
                    id_,
                    *self._names[id_],
                    rank,
                    last_played[id_],
                    ratings[id_].skill,
                    ratings[id_].driving_dist,
                    ratings[id_].driving_acc,
                    women,
                    self._identities.other_ids(id_),
                )
                for rank, id_ in enumerate(order, 1)
            ]
        return table

    def player(self, player_id: str) -> tuple[str, str | None]:
        """His name and country, by any of his ids."""
        if (main := self._identities.main_id(player_id)) not in self._names:
            raise NotFoundError(f"The history has no player '{player_id}'")
        return self._names[main]

    def events_of(self, book: RatingBook, player_id: str, as_of: date) -> list[PastEvent]:
        """Those in which he finished a round, the latest first."""
        player_id = self._identities.main_id(player_id)
        rounds = book.rounds_of(player_id, as_of)
        entries = (
            self._starts.join(rounds, on="event_id", how="semi")
            .with_columns(tied=pl.col("position").count().over("event_id", "position") > 1)
            .filter(player_id=player_id)
        )
        skills = book.skills_before(player_id, as_of)
        events: list[Any] = (
            rounds.group_by("event_id", "name", "tour", "start_date", "course")
            .agg(rounds=pl.struct("round", "strokes", "adjusted_sg").sort_by("round"))
            .join(entries.select("event_id", "status", "position", "tied"), on="event_id")
            .sort("start_date", "event_id", descending=True)
            .to_dicts()
        )
        for event in events:
            event["skill_before"] = skills.get(event["event_id"])
        return events


def _venues(history: History) -> pl.DataFrame:
    """Each course on which an event has been played, its host included."""
    played = history.cards.lazy().select("event_id", "course").unique().collect()
    hosts = history.events.join(played, on="event_id", how="semi").select(played.columns)
    events = history.events.select("event_id", "start_date")
    return pl.concat([played, hosts]).unique().join(events, on="event_id")


def _names(history: History) -> dict[str, tuple[str, str | None]]:
    """The latest name and country that were given for each player."""
    name = pl.col("player_name")
    said = "player_id", "player_name", "country"
    events = history.events.sort("start_date", "event_id").with_row_index("nth")
    latest = (
        history.entries.lazy()
        .join(events.lazy().select("event_id", "nth"), on="event_id")
        .group_by(said)
        .agg(pl.col("nth").max())
        .collect(engine="streaming")
        .sort("nth")
        .group_by("player_id")
        .agg(name.filter(name != pl.col("player_id")).last(), pl.col("country").drop_nulls().last())
    )
    return {id_: (name or id_, country) for id_, name, country in latest.rows()}
