"""A past event as a tournament and its facts: whole, or as it stood at some moment."""

from dataclasses import replace

import numpy as np
import polars as pl

from sim_core.facts import Exit, Facts
from sim_core.history import CATEGORIES, HOLE_COLUMNS, History
from sim_core.live.schedule import HOLE_SECONDS
from sim_core.rules.cards import read_cards
from sim_core.rules.field import read_field
from sim_core.tournament import HOLES, Course, CutRule, Player, Skill, TeeTime, Tournament


def past_event(history: History, event_id: str, skill: Skill) -> tuple[Tournament, Facts]:
    """The whole event, final. Every player has `skill` until he is rated."""
    history = history.event(event_id)
    if history.events.is_empty():
        raise ValueError(f"there is no event {event_id!r}")
    event = history.events.row(0, named=True)
    cards = history.cards.filter(pl.col("round") <= event["rounds"]).with_columns(
        time=pl.col("tee_time").dt.epoch("s").cast(pl.Float64)
    )
    entries = history.entries.sort("player_id")
    rule = [event[name] for name in ("cut_after", "cut_size", "cut_within", "second_cut_above")]
    tournament = Tournament(
        players=tuple(
            Player(player_id, skill, start)
            for player_id, start in entries.select("player_id", "starting_strokes").rows()
        ),
        courses=courses_of(history),
        rounds=event["rounds"],
        cut=CutRule(*rule) if event["cut_after"] and event["cut_size"] else None,
        tee_times=tuple(
            TeeTime(*row)
            for row in cards.select("player_id", "round", "time", "start_hole", "course").rows()
        ),
    )

    def where(table: pl.DataFrame) -> tuple[list[int], list[int]]:
        rows = [tournament.player_index[player_id] for player_id in table["player_id"]]
        return rows, (table["round"] - 1).to_list()

    facts = Facts.empty(tournament)
    facts.strokes[where(cards)] = cards.select(HOLE_COLUMNS).fill_null(0).to_numpy()
    facts.round_strokes[where(cards)] = cards["total"].fill_null(0).to_numpy()
    facts.round_strokes[(facts.strokes > 0).all(-1)] = 0
    gained = history.strokes_gained.join(cards, on=["player_id", "round"], how="semi")
    facts.categories[where(gained)] = gained.select(CATEGORIES).to_numpy()
    read = read_cards(tournament, facts)
    # A past card has no times, so its holes count as posted at the usual pace.
    posted = tournament.tee_sheet.time[..., None] + (read.nth + 1) * HOLE_SECONDS
    facts.at = np.where(read.posted, posted, np.nan)

    # Whoever stopped early withdrew, unless his last round was whole and a cut came after it.
    finished = read.played.all(-1).cumprod(1).sum(1)
    stopped = {
        tournament.players[row].id: int(n) for row, n in enumerate(finished) if n < event["rounds"]
    }
    facts.exits = {player_id: Exit("wd", rounds + 1) for player_id, rounds in stopped.items()}
    without_exits = _without_those_cut(tournament, facts)
    listed = set(entries.filter(pl.col("status") == "wd")["player_id"])
    facts.exits = {
        player_id: facts.exits.get(player_id, Exit("wd"))
        for player_id in sorted(without_exits | listed)
    }
    facts.status = "final"
    winners = entries.filter(pl.col("position") == 1)["player_id"]
    facts.winner_id = winners.item() if len(winners) == 1 else None
    return tournament, facts


def replayable(history: History) -> list[str]:
    """By date, the events that have cards, and the pars of every course that they use."""
    key = ["event_id", "course"]
    with_pars = history.holes.group_by(key).agg(pl.col("hole").n_unique()).filter(hole=HOLES)
    used = pl.concat([history.cards.select(key).unique(), history.events.select(key)])
    events = history.events.join(history.cards, on="event_id", how="semi")
    events = events.join(used.join(with_pars, on=key, how="anti"), on="event_id", how="anti")
    return events.sort("start_date", "event_id")["event_id"].to_list()


def courses_of(event: History) -> tuple[Course, ...]:
    """The courses of a one-event history, the host first, with each hole's mean length."""
    host = event.events["course"].item()
    layout = event.holes.group_by("course", "hole").agg(
        pl.col("par").first(), pl.col("yards").mean()
    )
    courses = []
    for name in [host, *sorted(set(event.cards["course"]) - {host})]:
        holes = layout.filter(pl.col("course") == name).sort("hole")
        if len(holes) != HOLES:
            raise ValueError(f"the history lacks the 18 pars of {name!r} for this event")
        courses.append(Course(name, tuple(holes["par"]), tuple(holes["yards"])))
    return tuple(courses)


def _without_those_cut(tournament: Tournament, facts: Facts) -> set[str]:
    """Those of `facts.exits` whom no cut accounts for."""
    cards = read_cards(tournament, facts)
    exits = dict(facts.exits)
    cut = tournament.cut
    for number in (cut.after_round, cut.after_round + 1) if cut else ():
        staying = {name: leaving for name, leaving in exits.items() if leaving.round != number + 1}
        status = read_field(tournament, replace(facts, exits=staying), cards).status
        for name in exits.keys() - staying.keys():
            if status[tournament.player_index[name]] in ("cut", "mdf"):
                del exits[name]
    return set(exits)
