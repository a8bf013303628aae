"""The tournament that a request means. Data Golf's routes name a tour, or a past event."""

from collections.abc import Mapping
from datetime import date
from statistics import fmean

from app.reads.datagolf.current import first_day
from app.reads.datagolf.dialect import tour_code
from app.reads.datagolf.ids import event_number
from app.reads.datagolf.options import PastEventOptions
from app.reads.datagolf.pre_tournament import before_play
from app.tournaments.catalogue import Head
from app.tournaments.store import TournamentStore
from cutline.errors import CutlineError
from cutline.names import SERVED

_UPCOMING = "upcoming_"

ByTour = Mapping[str, list[Head]]  # as `CurrentEvents` gives it


async def of_tour(tour: str, by_tour: ByTour, store: TournamentStore) -> Head:
    """`upcoming_pga` is the next to begin, if there is one, and `opp` the week's lesser event."""
    upcoming = tour.lower().startswith(_UPCOMING)
    code = tour_code(tour.lower().removeprefix(_UPCOMING))
    opposite = code == "opp" and code not in by_tour
    if heads := by_tour.get("pga" if opposite else code):
        first = _next_to_begin(heads) if upcoming else heads[0]
        week = await _strongest_first(first, heads, store) if code in ("pga", "opp") else [first]
        if len(week) > opposite:
            return week[opposite]
    raise CutlineError(f"No tournament has the tour '{tour}'", "tour")


def is_event(event_id: str, tour: str | None, day: date, options: PastEventOptions) -> bool:
    """Whether it has all that the options ask for."""
    names = None, event_id, event_id.removeprefix(SERVED), str(event_number(event_id))
    return (
        (options.event_id or options.event) in (*names, "all")
        and on_tour(tour, options.tour or "all")
        and options.year in (None, day.year)
    )


def on_tour(tour: str | None, asked: str) -> bool:
    """A list of the PGA Tour's events has the opposite-field ones too."""
    code = tour_code(tour)
    return tour_code(asked) in ("all", code, "pga" if code == "opp" else code)


def finished(options: PastEventOptions, by_tour: ByTour) -> Head:
    """The latest that fits. Without an id, it is of the PGA Tour."""
    if not (options.event_id or options.event or options.tour):
        options = options.model_copy(update={"tour": "pga"})
    heads = [
        head
        for listed in by_tour.values()
        for head in listed
        if head.final and is_event(head.tournament_id, head.tour, day_of(head), options)
    ]
    if not heads:
        cause = (
            "No such tournament has finished on this server. The archive has the forecasts "
            "that it made before play, and none for imported results"
        )
        raise CutlineError(cause, "event_id")
    return max(heads, key=lambda head: (not head.simulated, day_of(head), head.created_at))


def day_of(head: Head) -> date:
    return first_day(head.start_date, head.created_at)


def _alike(first: Head, heads: list[Head]) -> list[Head]:
    """Those that are as real as it, and as approved."""
    return [h for h in heads if (h.simulated, bool(h.seq)) == (first.simulated, bool(first.seq))]


def _next_to_begin(heads: list[Head]) -> Head:
    since = day_of(heads[0])
    waiting = [head for head in _alike(heads[0], heads) if not (head.under_way or head.over)]
    later = [h for h in waiting if h is heads[0] or day_of(h) > since]
    return min(later, key=day_of, default=heads[0])


async def _strongest_first(first: Head, heads: list[Head], store: TournamentStore) -> list[Head]:
    """With its opposite-field event, if it has one: the same first day, and no player in common."""
    pair = [
        first,
        *(h for h in _alike(first, heads) if h is not first and h.start_date == first.start_date),
    ]
    if len(pair) != 2 or not first.start_date:
        return [first]
    fields = [await before_play(store, head) for head in pair]
    ours, theirs = ({player.name for player in each.definition.players} for each in fields)
    if ours & theirs:
        return [first]
    ours_mean, theirs_mean = (fmean(p.skill.mean for p in f.tournament.players) for f in fields)
    return pair if ours_mean >= theirs_mean else pair[::-1]
