"""`/historical-raw-data/rounds`. It loads polars, so it is imported only with a history."""

from collections import defaultdict
from collections.abc import Callable

import polars as pl
import sqlalchemy as sa

from app.history.index import HistoryIndex, ListedEvent
from app.history.store import load_results
from app.platform.sql import connected
from app.reads.datagolf.dialect import UNKNOWN, USUAL_ROUNDS, Output, Row, clock, last_first, places
from app.reads.datagolf.ids import course_number
from app.reads.datagolf.past_events import about
from app.reads.datagolf.players import Players
from sim_core.history import CATEGORIES, HOLE_COLUMNS, History
from sim_core.tournament import HOLES

_RESULTS = {
    "eagles_or_better": (-9, -2),
    "birdies": (-1, -1),
    "pars": (0, 0),
    "bogies": (1, 1),
    "doubles_or_worse": (2, 99),
}
_GAINS = "sg_putt", "sg_arg", "sg_app", "sg_ott", "sg_t2g"  # left out where they are not known
# Typed clients need each of these in every round. What is not known is 0 in JSON, and blank in CSV.
_ALWAYS: Row = {
    **dict.fromkeys(("course_par", "great_shots", "poor_shots", *_RESULTS), 0),
    **dict.fromkeys(("driving_dist", "driving_acc", "gir", "scrambling", "prox_fw"), 0.0),
    "prox_rgh": None,
    "teetime": UNKNOWN,
}
_COLUMNS = (
    "tour",
    "year",
    "season",
    "event_completed",
    "event_name",
    "event_id",
    "player_name",
    "dg_id",
    "fin_text",
    "round_num",
    "course_name",
    "course_num",
    "course_par",
    "start_hole",
    "teetime",
    "round_score",
    *_GAINS,
    "sg_total",
    "driving_dist",
    "driving_acc",
    "gir",
    "scrambling",
    "prox_rgh",
    "prox_fw",
    "great_shots",
    "poor_shots",
    *_RESULTS,
)


def past_rounds(
    engine: sa.Engine,
    event: ListedEvent,
    only: int | None,
    who: Players,
    give_way: Callable[[], None],
) -> Output:
    """Those of one event, or `only` one of them."""
    assert who.index
    with connected(engine) as connection:
        results = load_results(connection, [event.id])
    give_way()
    rounds, entrants = _rounds(results, only, who.index, give_way), _entrants(event, results, who)
    give_way()
    described = about(event)
    table = [
        described | entrant | card | {"round_num": number, "round_score": card["score"]}
        for player_id, entrant in entrants.items()
        for number, card in rounds[player_id].items()
    ]
    blank = dict.fromkeys(f"round_{n + 1}" for n in range(max(event.rounds, USUAL_ROUNDS)))
    scores = [
        entrant | blank | {f"round_{n}": _ALWAYS | card for n, card in rounds[player_id].items()}
        for player_id, entrant in entrants.items()
    ]
    return Output(described | {"scores": scores}, {}, table, _COLUMNS)


def _entrants(event: ListedEvent, results: History, who: Players) -> dict[str, Row]:
    """By their stored ids, the winner first."""
    assert who.index
    entries = _placed(results).sort("position", "status", "player_name", nulls_last=True)
    finishes = places(entries.select("position", "status").rows())
    return {
        id_: {
            "dg_id": who.dg_id(who.index.entrant(event.id, id_, name or id_), name or id_),
            "player_name": last_first(name or id_),
            "fin_text": finish,
        }
        for (id_, name), finish in zip(
            entries.select("player_id", "player_name").rows(), finishes, strict=True
        )
    }


def _placed(results: History) -> pl.DataFrame:
    """The entries. If the history says nothing of how they ended, their totals do."""
    entries, played = results.entries, pl.col("played")
    if entries["status"].count() or entries["position"].count():
        return entries
    totals = results.cards.group_by("player_id").agg(pl.sum("total"), played=pl.count("total"))
    finished = played == played.max()
    cut_after = results.events["cut_after"].max() or played.filter(~finished).mode().max()
    return entries.join(totals, on="player_id", how="left").with_columns(
        position=pl.when(finished)
        .then(pl.col("total") + pl.col("starting_strokes").fill_null(0))
        .rank("min"),
        status=pl.when(played == cut_after).then(pl.lit("cut")).otherwise(pl.lit("wd")),
    )


def _rounds(
    results: History, only: int | None, index: HistoryIndex, give_way: Callable[[], None]
) -> defaultdict[str, dict[int, Row]]:
    """The finished ones, by player and number. Each has only the fields that are known."""
    session, card = ["course", "round"], ["player_id", "round"]
    cards = results.cards.drop_nulls("total").filter(pl.col("round") == (only or pl.col("round")))
    pars = (
        results.holes.group_by(session)
        .agg(pars=pl.col("par").sort_by("hole"))
        .filter(pl.col("pars").list.len() == HOLES)
    )
    to_par = [pl.col(name) - pl.col("pars").list.get(n) for n, name in enumerate(HOLE_COLUMNS)]
    rows = (
        cards.join(pars, on=session, how="left")
        .join(results.strokes_gained, on=card, how="left")
        .sort(card)
        .select(
            *card,
            "course",
            "tee_time",
            pl.col("start_hole").fill_null(1),
            pl.col(*CATEGORIES, "driving_dist", "driving_acc").round(3),
            *(
                pl.sum_horizontal(
                    (each.is_between(*span).cast(pl.Int16) for each in to_par), ignore_nulls=False
                ).alias(name)
                for name, span in _RESULTS.items()
            ),
            score="total",
            course_par=pl.col("pars").list.sum(),
            sg_t2g=(pl.col("sg_ott") + pl.col("sg_app") + pl.col("sg_arg")).round(3),
            sg_total=(pl.col("total").mean().over(session) - pl.col("total")).round(3),
        )
    )
    courses = {
        stored: {"course_name": name or UNKNOWN, "course_num": course_number(name or stored)}
        for stored in cards["course"].unique()
        for name in [index.course(stored)]
    }
    found: defaultdict[str, dict[int, Row]] = defaultdict(dict)
    for row in rows.iter_rows(named=True):
        give_way()
        player_id, number, time = row.pop("player_id"), row.pop("round"), row.pop("tee_time")
        row["teetime"] = time and clock(time).replace(" ", "").lower()
        row |= courses[row.pop("course")]
        found[player_id][number] = {name: each for name, each in row.items() if each is not None}
    return found
