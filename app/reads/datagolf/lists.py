"""`/get-player-list` and `/get-schedule`: the history's, with the tournaments of this server."""

from datetime import UTC, datetime

from app.reads.datagolf.choosing import day_of, on_tour
from app.reads.datagolf.dialect import (
    UNKNOWN,
    Output,
    Row,
    country_code,
    country_name,
    last_first,
    tour_code,
    yes_or_no,
)
from app.reads.datagolf.ids import course_number, event_number
from app.reads.datagolf.options import ScheduleOptions
from app.reads.datagolf.players import Players
from app.tournaments.catalogue import Head
from cutline.inputs.definition import CourseSpec
from cutline.inputs.to_core import Inputs

_PLAYER = "dg_id", "player_name", "country", "country_code", "amateur"
_EVENT = (
    "event_id",
    "event_name",
    "tour",
    "start_date",
    "course",
    "course_key",
    "location",
    "country",
    "latitude",
    "longitude",
    "status",
    "winner",
)


def player_list(fields: list[Inputs], who: Players) -> Output:
    golfers = {golfer.dg_id: golfer for golfer in who.everyone()}
    golfers |= {golfer.dg_id: golfer for inputs in fields for golfer in who.of(inputs)}
    rows: list[Row] = [
        golfer.named()
        | {
            "country": country_name(golfer.country),
            "country_code": country_code(golfer.country),
            "amateur": golfer.am,
        }
        for golfer in golfers.values()
    ]
    rows.sort(key=lambda row: (row["player_name"].casefold(), row["dg_id"]))
    return Output(rows, {}, rows, _PLAYER)


def season_of(options: ScheduleOptions, heads: list[Head], who: Players) -> int:
    """By default this year or, if it has no event, the nearest that has."""
    past = (e.start_date for e in who.events if on_tour(e.tour, options.tour))
    years, now = {day.year for day in (*past, *map(day_of, heads))}, datetime.now(UTC).year
    return options.season or min(years, key=lambda year: (abs(year - now), -year), default=now)


def schedule(
    options: ScheduleOptions, season: int, served: list[tuple[Head, CourseSpec]], who: Players
) -> Output:
    events: dict[int, Row] = {}
    for event in who.events:
        if event.start_date.year == season and on_tour(event.tour, options.tour):
            winner = last_first(who.known(event.winner).name) if event.winner else UNKNOWN
            row = _event(event.id, event.name, event.tour, event.course)
            row["course"] = UNKNOWN if event.course == event.id else event.course
            row |= {"start_date": event.start_date, "status": "completed", "winner": winner}
            events[event_number(event.id)] = row
    for head, host in served:
        status = "completed" if head.over else "in_progress" if head.under_way else "upcoming"
        row = _event(head.tournament_id, head.name, head.tour, host.name or host.id)
        number = event_number(head.tournament_id)
        if head.final and number not in events and _is_listed(head, events):
            continue
        winner = events.get(number, {}).get("winner", UNKNOWN)
        events[number] = row | {"start_date": day_of(head), "status": status, "winner": winner}
        if host.latitude is not None and host.longitude is not None:
            events[number] |= {"latitude": host.latitude, "longitude": host.longitude}
    rows = [
        r for r in events.values() if not (options.upcoming_only and r["status"] == "completed")
    ]
    rows.sort(key=lambda row: (row["start_date"], row["event_name"]))
    about = {"current_season": season, "season": season}
    about_json = {"tour": options.tour, "upcoming_only": yes_or_no(options.upcoming_only)}
    return Output(about | about_json | {"schedule": rows}, about, rows, _EVENT)


def _is_listed(head: Head, events: dict[int, Row]) -> bool:
    """The history may have a better copy of it, under another id."""
    return any(
        (e["event_name"], e["start_date"]) == (head.name, day_of(head)) for e in events.values()
    )


def _event(event_id: str, name: str, tour: str | None, course: str) -> Row:
    return {
        "event_id": str(event_number(event_id)),
        "event_name": name,
        "tour": tour_code(tour),
        "course": course,
        "course_key": str(course_number(course)),
        **dict.fromkeys(("location", "country", "latitude", "longitude"), UNKNOWN),
    }
