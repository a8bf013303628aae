"""Deciding what a batch changes, or why it is refused. Nothing here changes the state."""

from collections import ChainMap
from datetime import UTC, datetime
from typing import Any

from app.tournaments.entry import Entry
from app.tournaments.state import State
from cutline import limits
from cutline.errors import InvalidError
from cutline.inputs.batch import Reports, WindBatch
from cutline.inputs.claims import KEYS, PICKED_UP, Claim, Register, judge, record
from cutline.replies import Ignored, Received
from sim_core.tournament import Tournament

_REASONS = {
    "lower_revision": "A higher revision stands",
    "retry": "Already logged at this revision and since replaced; raise revision to restore it",
    "delivered": "This webhook-id has already been applied; a new message needs a new id",
}


def receive(
    state: State, reports: Reports, now: float, webhook_id: str | None = None
) -> tuple[Entry | None, Received]:
    """The entry to log, if anything is new, and the reply."""
    tournament = state.sheet.tournament
    register: Register = ChainMap({}, state.register)  # later reports in a batch see earlier ones
    new, ignored = [], []
    for place, claim in reports.claims(now):
        check(tournament, place, claim, now)
        verdict: str = judge(register, claim)
        if verdict == "new" and webhook_id in state.webhook_ids:
            verdict = "delivered"
        if verdict == "new":
            record(register, claim)
            new.append(claim)
        elif verdict != "same":
            ignored.append(_ignored(place, claim, _REASONS[verdict], register))
    if isinstance(reports, WindBatch):
        readings = state.sheet.wind.keys() | {claim.key for claim in new if claim.value is not None}
        if len(readings) > limits.WIND_READINGS:
            raise InvalidError(f"A tournament holds {limits.WIND_READINGS:,} readings", "wind")
    entry = Entry(now, claims=tuple(new), webhook_id=webhook_id) if new else None
    return entry, Received(seq=state.seq + bool(new), ignored=ignored)


def _ignored(place: str, claim: Claim, reason: str, register: Register) -> Ignored:
    standing = register.get((claim.kind, claim.key))
    key = dict(zip(KEYS[claim.kind], claim.key, strict=True))
    if "time" in key:
        key["time"] = datetime.fromtimestamp(key["time"], UTC)
    return Ignored(
        field=place,
        reason=reason,
        standing=standing.claim.value if standing else None,
        standing_revision=standing.claim.revision if standing else None,
        **key,
    )


def check(tournament: Tournament, place: str, claim: Claim, now: float) -> None:
    """Refuse a claim that this tournament cannot have."""
    if fault := _fault(tournament, claim, now):
        field, cause = fault
        raise InvalidError(cause, f"{place}.{field}")


def _fault(tournament: Tournament, claim: Claim, now: float) -> tuple[str, str] | None:
    """The field and the cause, if this tournament cannot have the claim."""
    named = dict(zip(KEYS[claim.kind], claim.key, strict=True))
    horizon = now + limits.CLOCK_SKEW_SECONDS
    if claim.at > horizon:
        return "at", "More than five minutes in the future"
    if claim.kind == "event":
        return _event_fault(tournament, named["part"], claim.value)
    if claim.kind == "wind":
        if named["kind"] == "observed" and named["time"] > horizon:
            return "time", "An observation cannot be more than five minutes in the future"
        if named["course"] not in (None, *(course.id for course in tournament.courses)):
            return "course", f"There is no course '{named['course']}'"
        return None
    if named["player_id"] not in tournament.player_index:
        return "player_id", f"'{named['player_id']}' is not in the field"
    number = claim.value[1] if claim.kind == "status" and claim.value else named.get("round")
    if number and number > tournament.rounds:
        return "round", f"The last round is round {tournament.rounds}"
    if claim.value == PICKED_UP and tournament.scoring == "stroke":
        return "picked_up", "Every hole must be finished in stroke play"
    if claim.kind == "round_total" and claim.value and tournament.scoring == "stableford":
        return "strokes", "Stableford points cannot be told from a round's total; send its holes"
    return None


def _event_fault(tournament: Tournament, part: str, value: Any) -> tuple[str, str] | None:
    if part == "status" or value is None:
        return None
    for player_id in value if part == "official_cut" else [value]:
        if player_id not in tournament.player_index:
            return part, f"'{player_id}' is not in the field"
    if part == "official_cut" and tournament.cut is None:
        return part, "The tournament has no cut; state its rule with a PUT first"
    return None
