"""Deciding what a PUT changes, or why it is refused. Nothing here changes the state."""

from collections.abc import Hashable, Iterable
from datetime import UTC, date, datetime

from app.tournaments.entry import Entry, Priors
from app.tournaments.state import State, not_found
from cutline.errors import ConflictError, InvalidError
from cutline.inputs.claims import FEED_REVISION, PICKED_UP, Claim
from cutline.inputs.definition import Definition
from cutline.inputs.priors import INPUTS, PriorSource
from cutline.replies import Amended, SkillSources

_ON_CARDS = ("score", "round_total", "running_total")


def amend(
    state: State, amendment: Definition, source: PriorSource, now: float, by_feed: bool = False
) -> tuple[Entry | None, Amended]:
    """The entry to log, if anything changes, and the reply."""
    definition = state.definition.amended(amendment)
    _check_shape(state.definition, amendment, definition)
    if not by_feed:  # a feed removes no player, and moves the cards of a course that it replaces
        _check_nothing_is_orphaned(state, definition)
    priors = state.priors
    if priors is None or amendment.model_fields_set & INPUTS:
        priors = source.resolve(state.definition, definition, priors, _day(now))
    changes = amendment.changes_to(state.definition)
    if not state.seq:  # defaults are logged too, so that a later release may change them
        changes = definition.model_dump(mode="json")
    stated = set() if by_feed else amendment.model_fields_set
    # To repeat a feed's value is a change: the feed can then no longer move it.
    claimed = state.fed and stated - state.stated.fields - {"players", "tee_times"}
    if not changes and priors == state.priors and not claimed:
        return None, _reply(state.seq, definition, priors)
    fields = () if stated == changes.keys() else tuple(sorted(stated))
    claims = _lapsed_cut(state, definition, now)
    entry = Entry(now, changes, None if priors == state.priors else priors, claims, stated=fields)
    return entry, _reply(state.seq + 1, definition, priors)


def _lapsed_cut(state: State, after: Definition, now: float) -> tuple[Claim, ...]:
    """A feed's list of who made the cut goes when the cut does, or moves to another round."""
    standing = state.register.get(("event", ("official_cut",)))
    was, stays = (each.cut and each.cut.after_round for each in (state.definition, after))
    if standing and standing.claim.revision == FEED_REVISION and was != stays:
        return (standing.claim._replace(value=None, at=now),)
    return ()


def rerate(state: State, source: PriorSource, now: float) -> tuple[Entry | None, Amended]:
    """Like `amend`, for looking everything up again."""
    if state.priors is None:
        raise not_found(state.id)
    # Once play has begun, a later day could count the tournament in its own ratings.
    begun = any(claim.kind in _ON_CARDS for claim in state.standing_claims())
    day = state.priors.as_of if begun else None
    priors = source.afresh(state.definition, state.priors, day or _day(now))
    entry = None if priors == state.priors else Entry(now, priors=priors)
    return entry, _reply(state.seq + bool(entry), state.definition, priors)


def _day(now: float) -> date:
    return datetime.fromtimestamp(now, UTC).date()


def _reply(seq: int, definition: Definition, priors: Priors) -> Amended:
    skills = SkillSources()
    for player_id, prior in priors.players.items():
        getattr(skills, prior.source).append(player_id)
    return Amended(
        seq=seq,
        model=priors.model.name,
        skills=skills,
        known_courses={each.id: priors.known_as.get(each.id) for each in definition.courses},
        course_records=list(priors.courses),
    )


def _check_shape(before: Definition, amendment: Definition, after: Definition) -> None:
    for name in ("name", "courses", "players"):
        if not getattr(after, name):
            raise InvalidError("Required for a new tournament", name)
    players = _unique((player.id for player in after.players), "players[{}].id")
    _unique((player.rated_as for player in after.players), "players[{}].history_id")
    courses = _unique((course.id for course in after.courses), "courses[{}].id")
    _unique((tee.card for tee in amendment.tee_times), "tee_times[{}]")
    # A cut or tee time that stood before may outlive its round, when an event is shortened.
    if after.cut and after.cut != before.cut and after.cut.after_round >= after.rounds:
        cause = f"A cut must come before the last round, which is round {after.rounds}"
        raise InvalidError(cause, "cut.after_round")
    known = set(before.tee_times)
    for index, tee in enumerate(amendment.tee_times):
        place = f"tee_times[{index}]"
        if tee.player_id not in players:
            raise InvalidError(f"'{tee.player_id}' is not in the field", f"{place}.player_id")
        if tee.course is not None and tee.course not in courses:
            raise InvalidError(f"There is no course '{tee.course}'", f"{place}.course")
        if tee.round > after.rounds and tee not in known:
            raise InvalidError(f"The last round is round {after.rounds}", f"{place}.round")


def _unique(values: Iterable[Hashable], place: str) -> set[Hashable]:
    seen = set()
    for index, value in enumerate(values):
        if value in seen:
            raise InvalidError(f"{value!r} is listed twice", place.format(index))
        seen.add(value)
    return seen


def _check_nothing_is_orphaned(state: State, after: Definition) -> None:
    before = state.definition
    players = {player.id for player in after.players}
    lost_courses = {course.id for course in before.courses} - {each.id for each in after.courses}
    played_on = {tee.card: tee.course for tee in before.tee_times}
    for claim in state.standing_claims():
        if claim.key == ("winner_id",) and claim.kind == "event" and claim.value not in players:
            raise ConflictError(f"'{claim.value}' is the winner, so cannot be removed", "players")
        if claim.kind not in (*_ON_CARDS, "playoff"):
            continue
        if claim.key[0] not in players:
            raise ConflictError(f"'{claim.key[0]}' has scores, so cannot be removed", "players")
        course = played_on.get(claim.key[:2]) or before.courses[0].id
        if course in lost_courses and claim.kind != "playoff":
            raise ConflictError(f"'{course}' has scores, so cannot be removed", "courses")
        if claim.value == PICKED_UP and after.scoring == "stroke":
            raise ConflictError("Stroke play cannot count the holes picked up", "scoring")
        if claim.kind == "round_total" and after.scoring == "stableford":
            raise ConflictError("Stableford cannot count the rounds known as totals", "scoring")
