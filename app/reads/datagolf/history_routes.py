"""The routes of many events and players."""

from functools import partial

from fastapi import Request, Response

from app.history.ratings.dependencies import Ratings
from app.history.ratings.service import RatingsTable
from app.platform.dependencies import Database, part
from app.platform.executors import ReadExecutors
from app.reads.datagolf import lists, skills
from app.reads.datagolf.choosing import day_of, on_tour
from app.reads.datagolf.current import CurrentEvents
from app.reads.datagolf.options import (
    EventListOptions,
    Options,
    RatingOptions,
    RoundOptions,
    ScheduleOptions,
)
from app.reads.datagolf.past_events import chosen_events, event_list, joined
from app.reads.datagolf.players import PlayerDirectory, Players
from app.reads.datagolf.pre_tournament import before_play
from app.reads.datagolf.replies import MEDIA_TYPES, document, new_router, of_history
from app.tournaments.dependencies import Store
from cutline.names import SERVED

MOST_TOURNAMENTS = 300  # of this server's own, in a player list or a schedule

router = new_router(polled=False)


@router.get("/get-player-list", openapi_extra=Options.documented())
async def get_player_list(request: Request, store: Store) -> Response:
    """Everyone in the history, and in the tournaments that have not joined it."""
    options, who = Options.of(request), await _players(request)
    by_tour = await part(request, CurrentEvents).by_tour()
    archived = {event.id for event in who.events}
    current = [heads[0] for heads in by_tour.values()]
    others = [
        h
        for heads in by_tour.values()
        for h in heads[1:]
        if h.seq and SERVED + h.tournament_id not in archived
    ]
    others = sorted(others, key=day_of)[-MOST_TOURNAMENTS:]
    fields = [await before_play(store, head) for head in others]
    fields += [await store.at_least(head.log_id, head.seq) for head in current[:MOST_TOURNAMENTS]]
    basis = tuple(inputs.key for inputs in fields)
    return await of_history(request, options, who, lambda: lists.player_list(fields, who), basis)


@router.get("/get-schedule", openapi_extra=ScheduleOptions.documented())
async def get_schedule(request: Request, store: Store) -> Response:
    """A year's events: those of the history, and this server's tournaments."""
    options, who = ScheduleOptions.of(request), await _players(request)
    by_tour = await part(request, CurrentEvents).by_tour()
    heads = [
        head
        for listed in by_tour.values()
        for head in listed
        if head.seq and head.simulated == listed[0].simulated and on_tour(head.tour, options.tour)
    ]
    season = lists.season_of(options, heads, who)
    heads = [head for head in heads if day_of(head).year == season][:MOST_TOURNAMENTS]
    served = [(head, (await before_play(store, head)).definition.courses[0]) for head in heads]
    basis = season, tuple((head.log_id, head.seq) for head in heads)
    return await of_history(
        request, options, who, lambda: lists.schedule(options, season, served, who), basis
    )


@router.get("/preds/skill-ratings", openapi_extra=RatingOptions.documented())
async def get_skill_ratings(request: Request, ratings: Ratings) -> Response:
    """Everyone in the history, the best first."""
    options, (table, who) = RatingOptions.of(request), await _rated(request, ratings)
    return await of_history(
        request,
        options,
        who,
        lambda: skills.skill_ratings(table, ratings.model, options.display, who),
    )


@router.get("/preds/get-dg-rankings", openapi_extra=Options.documented())
async def get_rankings(request: Request, ratings: Ratings) -> Response:
    """The 500 best by Cutline's ratings, with their world ranks."""
    options, (table, who) = Options.of(request), await _rated(request, ratings)
    return await of_history(request, options, who, lambda: skills.rankings(table, who))


@router.get("/historical-raw-data/event-list", openapi_extra=EventListOptions.documented())
async def get_event_list(request: Request) -> Response:
    """The history's events, the latest first."""
    options, who = EventListOptions.of(request), await _players(request)
    return await of_history(request, options, who, lambda: event_list(options, who))


@router.get("/historical-raw-data/rounds", openapi_extra=RoundOptions.documented())
async def get_past_rounds(request: Request, engine: Database) -> Response:
    """Every finished round of an event of the history, or of a tour's year."""
    options, who = RoundOptions.of(request), await _players(request)
    events = chosen_events(options, who)
    from app.reads.datagolf.past_rounds import past_rounds  # only a history needs polars

    # An event at a time, so that a whole year holds up no other reader for long.
    alike = RoundOptions(file_format=options.file_format, round=options.round)
    give_way, bodies = part(request, ReadExecutors).priority.give_way, []
    for each in events:
        build = partial(past_rounds, engine, each, options.round, who, give_way)
        bodies.append((await document(request, alike, who, each.id, build)).body)
    several = (options.event_id or options.event) == "all"
    body = joined(events, bodies, options.file_format) if several else bodies[0]
    return Response(body, media_type=MEDIA_TYPES[options.file_format])


async def _players(request: Request) -> Players:
    return await part(request, PlayerDirectory).latest()


async def _rated(request: Request, ratings: Ratings) -> tuple[RatingsTable, Players]:
    """Both of one version of the history."""
    who = await _players(request)
    while True:
        table, before, who = await ratings.table(), who, await _players(request)
        if who is before:
            return table, who
