"""What a body changes in a tournament's definition. What the operator has stated stays."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from app.ingest.feeds import courses
from app.ingest.feeds.cuts import ShownCut, rule_shown
from app.ingest.feeds.event import ASSUMED_PAR, Card, FeedEvent, changed_layout
from app.ingest.feeds.field import PlacedField
from app.ingest.feeds.formats import USUAL_CUT, Format, format_of, full_field_cut
from app.ingest.feeds.schemas import CutQuery
from app.tournaments.state import State
from cutline.errors import ConflictError, InvalidError
from cutline.inputs.claims import ScoreClaim
from cutline.inputs.definition import CourseSpec, CutSpec, Definition, PlayerSpec, TeeTimeSpec
from cutline.inputs.prior_source import PriorSource, Question
from cutline.replies.feeds import CutBasis
from sim_core.reprs import counted
from sim_core.tournament import HOLES

_NO_CARD = Card()


@dataclass(frozen=True)
class Proposal:
    amendment: Definition
    cut_basis: CutBasis
    notes: list[str]


def propose(
    state: State,
    event: FeedEvent,
    field: PlacedField,
    shown: ShownCut | None,
    asked: CutQuery,
    leads: bool,
    source: PriorSource,
    today: date,
) -> Proposal | Question:
    """A body that does not lead only fills in what is missing."""
    before = state.definition
    known = _format(event, event.tour or before.tour, event.start_date or today)
    stated: dict[str, Any] = {"scoring": event.scoring}
    if leads:
        played = event.last_full_round if event.phase == "final" else None
        stated |= {"name": event.name, "tour": event.tour, "start_date": event.start_date}
        stated["rounds"] = played or event.rounds or max(known.rounds, event.last_round_begun)
    if not state.fed:
        stated["playoff_aggregate_holes"] = known.playoff_aggregate_holes
        stated["scoring"] = event.scoring or ("stableford" if known.stableford else None)
    stated["courses"], notes = _courses(state, event, leads)
    stated = {k: value for k, value in stated.items() if value and k not in state.stated.fields}
    after = before.model_copy(update=stated)
    if event.scoring not in (None, after.scoring) or (
        after.scoring != before.scoring and state.register.has_any(ScoreClaim)
    ):
        cause = f"The body's scoring is {event.scoring}, and the tournament's is {before.scoring}"
        raise ConflictError(cause, "body")

    stated["cut"], basis = cut_rule(state, asked, after.rounds, rule_shown(event, shown, known.cut))
    if basis in ("table", "body") and (leads or not before.cut):
        cut = stated["cut"] if basis == "body" else known.cut
        stated["cut"] = rule_shown(event, shown, cut)
        if stated["cut"] and stated["cut"].after_round >= after.rounds:
            stated["cut"] = None
        basis = "body" if shown or stated["cut"] != cut else basis
    stated["players"] = _with_starting_strokes(state, field, known, event)
    if not state.seq:  # a decision starts again once the history answers, so ask before the work
        priors = source.resolve(before, before.model_copy(update=stated), None, today)
        if isinstance(priors, Question):
            return priors
    stated["tee_times"] = _tee_times(state, after, field, leads)
    changed = {name: value for name, value in stated.items() if value != getattr(before, name)}
    if not changed.get("tee_times"):
        changed.pop("tee_times", None)
    return Proposal(_validated(changed), basis, notes)


def _format(event: FeedEvent, tour: str | None, day: date) -> Format:
    """A body that names a cut's round has a cut, even before it says how many would make it."""
    known = format_of(event.name, tour, day, len(event.players))
    if event.cut_after and not (known.cut or event.projected_cut):
        usual = full_field_cut(tour, day)
        return replace(known, cut=usual if len(event.players) > usual.size else None)
    return known


def cut_rule(
    state: State, asked: CutQuery, rounds: int, assumed: CutSpec | None = None
) -> tuple[CutSpec | None, CutBasis]:
    """The operator's, else the query's, else the one that stands."""
    cut = state.definition.cut
    if "cut" in state.stated.fields:
        return cut, "operator"
    if asked.cut_size is None and asked.cut_after is None:
        bases = {fed.latest.cut_basis for fed in state.fed.values()}
        return cut, "query" if "query" in bases else "body" if "body" in bases else "table"
    if asked.cut_size == 0:
        return None, "query"
    usual = cut or assumed or CutSpec(size=USUAL_CUT)
    after = asked.cut_after or usual.after_round
    if after >= rounds:
        cause = f"A cut must come before the last round, which is round {rounds}"
        raise InvalidError(cause, "cut_after")
    if asked.cut_size is None:
        return usual.model_copy(update={"after_round": after}), "query"
    return CutSpec(after_round=after, size=asked.cut_size, within=asked.cut_within), "query"


def _validated(fields: dict[str, Any]) -> Definition:
    try:
        return Definition(**fields)
    except ValueError as error:
        raise InvalidError(str(error), "body") from None


def _courses(state: State, event: FeedEvent, leads: bool) -> tuple[list[CourseSpec], list[str]]:
    standing = state.definition.courses
    if event.courses and (leads or not standing):
        return event.courses, []
    if "courses" in state.stated.fields or (standing and standing[0].name):
        return standing, []
    layouts = courses.inferred_pars(event.players)
    has_holes = any(card.strokes for player in event.players for card in player.cards.values())
    if (
        has_holes
        and not (standing or layouts[0])
        and event.scoring == "stroke"
        and event.last_full_round
    ):
        raise changed_layout("a round has been played, yet no hole has a par", "body")
    notes = []
    if unknown := HOLES * len(layouts) - sum(map(len, layouts)):
        holes = counted(unknown, "hole")
        notes.append(f"The pars of {holes} are not known, and are taken as {ASSUMED_PAR}")
    pars = {} if has_holes else courses.pars_from_totals(event.players)
    if pars and not state.register.has_any(ScoreClaim):
        layouts, par = [pars], sum(pars.get(hole + 1, ASSUMED_PAR) for hole in range(HOLES))
        notes = [f"The holes' pars are not known, and are taken to add up to the round's {par}"]
    return (standing if standing and not layouts[0] else courses.courses_from(layouts)), notes


def _with_starting_strokes(
    state: State, field: PlacedField, known: Format, event: FeedEvent
) -> list[PlayerSpec]:
    if not known.starting_strokes or event.official:
        return field.players
    return [
        spec.model_copy(update={"starting_strokes": field.entrants[spec.id].unexplained_strokes})
        if spec.id in field.entrants and spec.id not in state.stated.players
        else spec
        for spec in field.players
    ]


def _tee_times(
    state: State, after: Definition, field: PlacedField, leads: bool
) -> list[TeeTimeSpec]:
    """Those that change."""
    before = state.definition
    sheet = {tee.card: tee for tee in before.tee_times}
    moved = courses.successors(before.courses, after.courses)
    layouts = {course.id: courses.pars_of(course) for course in after.courses}
    numbers, changed = range(1, after.rounds + 1), []
    for id_, player in field.entrants.items():
        standing = {n: tee for n in numbers if (tee := sheet.get((id_, n)))}
        placed = {}
        if len(layouts) > 1:
            was = {n: moved[tee.course] for n, tee in standing.items() if tee.course}
            placed = courses.rotation(layouts, player.cards, was)
        for number in numbers:
            card, tee = player.cards.get(number, _NO_CARD), standing.get(number)
            old = (tee.time, tee.start_hole, tee.course) if tee else (None, None, None)
            if leads:
                time, start = card.tee_time or old[0], card.start_hole or old[1]
            else:
                time, start = old[0] or card.tee_time, old[1] or card.start_hole
            course = placed.get(number)
            if (time, start, course) != old and (id_, number) not in state.stated.tee_times:
                changed.append(
                    TeeTimeSpec(
                        player_id=id_, round=number, time=time, start_hole=start, course=course
                    )
                )
    return changed
