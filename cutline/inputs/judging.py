"""Sorting a batch's claims into those that are new and those that lose to what stands."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import cache, partial

from cutline.inputs.batch import Reports
from cutline.inputs.checks import check_claim
from cutline.inputs.claims import (
    Claim,
    EventStatusClaim,
    RoundTotalClaim,
    ScoreClaim,
    ShotClaim,
    WindClaim,
    key_of,
    named_key,
)
from cutline.inputs.ignored import Ignored
from cutline.inputs.register import Register
from cutline.inputs.totals import check_total, known_strokes
from sim_core.tournament import Tournament

_REASONS = {
    "lower_revision": "A higher revision stands",
    "retry": "Its `at` shows it to be a retry of a replaced value; raise revision to restore it",
    "earlier": "A report of this stroke with a later `at` stands; raise revision to replace it",
    "delivered": "This webhook-id has already been applied; a new message needs a new id",
}


def judge_reports(
    tournament: Tournament,
    register: Register,
    reports: Reports,
    now: float,
    delivered: bool | None = None,
) -> tuple[list[Claim], list[Ignored]]:
    """It leaves the register alone. `delivered` says if the message's id, if any, came before."""
    draft, new, ignored = register.draft(), [], []  # later reports in a batch see earlier ones
    ended_at = cache(partial(_ended_at, register))  # it reads every claim, and is seldom needed
    for place, claim in reports.claims(now):
        check_claim(tournament, place, claim, now)
        verdict = draft.judge(claim, new_message=delivered is False)
        if verdict == "new" and not delivered:
            if isinstance(claim, ScoreClaim) and claim.value and not claim.timed:
                claim = _dated(claim, draft.rival(claim), ended_at)
            draft.record(claim)
            if isinstance(claim, RoundTotalClaim):  # a batch's scores come before its totals
                check_total(place, claim, known_strokes(draft, *key_of(claim)).values())
            new.append(claim)
        elif verdict != "same":
            reason = _REASONS["delivered" if verdict == "new" else verdict]
            ignored.append(as_ignored(place, claim, reason, draft.rival(claim)))
    return new, ignored


def _dated(
    score: ScoreClaim, standing: ScoreClaim | None, ended_at: Callable[[], float | None]
) -> ScoreClaim:
    """A score with no `at` was made just now, unless its hole or its event was already over."""
    played_at = standing.at if standing and standing.value else ended_at()
    return score if played_at is None else score._replace(at=played_at)


def _ended_at(register: Register) -> float | None:
    """The time of the last play, if the event is over."""
    status = register.get(EventStatusClaim)
    if not (status and status.value in ("cancelled", "final")):
        return None
    play = (each.at for each in register.standing() if isinstance(each, ScoreClaim | ShotClaim))
    return max(play, default=None)


def as_ignored(place: str, claim: Claim, reason: str, standing: Claim | None) -> Ignored:
    key = named_key(claim)
    if isinstance(claim, WindClaim):
        key["time"] = datetime.fromtimestamp(claim.time, UTC)
    return Ignored(
        field=place,
        reason=reason,
        standing=standing.value if standing else None,
        standing_revision=standing.revision if standing else None,
        **key,
    )
