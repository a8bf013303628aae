"""What no one field shows to be wrong: a definition as a whole, and a claim in its tournament."""

from collections.abc import Hashable, Iterable

from cutline import limits
from cutline.errors import InvalidError
from cutline.inputs.claims import (
    PICKED_UP,
    CardClaim,
    Claim,
    EventStatusClaim,
    OfficialCutClaim,
    PlayerClaim,
    PlayerStatusClaim,
    RoundTotalClaim,
    ShotClaim,
    StrokesGainedClaim,
    WindClaim,
    WinnerClaim,
)
from cutline.inputs.definition import Definition
from sim_core.rules.totals import total_fault
from sim_core.tournament import Tournament

_Fault = tuple[str, str]  # the field and the cause
_InRound = CardClaim | StrokesGainedClaim


def check_definition(before: Definition, amendment: Definition, after: Definition) -> None:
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


def check_claim(tournament: Tournament, place: str, claim: Claim, now: float) -> None:
    """Refuse a claim that this tournament cannot have."""
    if fault := _fault(tournament, claim, now + limits.CLOCK_SKEW_SECONDS):
        field, cause = fault
        raise InvalidError(cause, f"{place}.{field}")


def _fault(tournament: Tournament, claim: Claim, horizon: float) -> _Fault | None:
    if claim.at > horizon:
        return "at", "More than five minutes in the future"
    if isinstance(claim, PlayerClaim):
        if claim.player_id not in tournament.player_index:
            return _stranger(tournament, "player_id", [claim.player_id])
        return _card_fault(tournament, claim)
    match claim:
        case EventStatusClaim():
            return None
        case WinnerClaim(winner_id):
            return _stranger(tournament, "winner_id", [winner_id] if winner_id else [])
        case OfficialCutClaim(made_it):
            fault = _stranger(tournament, "official_cut", made_it or ())
            if made_it and not fault and tournament.cut is None:
                return "official_cut", "The tournament has no cut; state its rule with a PUT first"
            return fault
        case WindClaim(time, course, kind):
            if kind == "observed" and time > horizon:
                return "time", "An observation cannot be more than five minutes in the future"
            if course not in (None, *(each.id for each in tournament.courses)):
                return "course", f"There is no course '{course}'"
            return None


def _stranger(tournament: Tournament, field: str, ids: Iterable[str]) -> _Fault | None:
    for player_id in ids:
        if player_id not in tournament.player_index:
            return field, f"'{player_id}' is not in the field"
    return None


def _card_fault(tournament: Tournament, claim: PlayerClaim) -> _Fault | None:
    number = None
    if isinstance(claim, _InRound):
        number = claim.round
    elif isinstance(claim, PlayerStatusClaim) and claim.value:
        number = claim.value[1]
    if number and number > tournament.rounds:
        hint = '; a shot in a playoff has "playoff": true' * isinstance(claim, ShotClaim)
        return "round", f"The last round is round {tournament.rounds}{hint}"
    if claim.value == PICKED_UP and tournament.scoring == "stroke":
        return "picked_up", "Every hole must be finished in stroke play"
    if isinstance(claim, RoundTotalClaim) and claim.value is not None:
        if tournament.scoring == "stableford":
            cause = "Stableford points cannot be told from a round's total; send its holes"
            return "strokes", cause
        if fault := total_fault(claim.value):
            return "strokes", fault
    return None
