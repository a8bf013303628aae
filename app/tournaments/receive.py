"""Deciding what a batch changes, or why it is refused. Nothing here changes the state."""

from app.tournaments.entry import Entry
from app.tournaments.review import review
from app.tournaments.state import State
from cutline import limits
from cutline.errors import InvalidError
from cutline.inputs.batch import Reports, WindBatch
from cutline.inputs.claims import key_of
from cutline.inputs.judging import judge_reports
from cutline.inputs.totals import overruled_totals
from cutline.replies.writes import Received


def receive(
    state: State, reports: Reports, now: float, webhook_id: str | None = None, noted: bool = False
) -> tuple[Entry | None, Received]:
    """The entry to log, if anything is new, and the reply.

    `noted` says that a message with this id came before, and changed nothing then.
    """
    delivered = (noted or webhook_id in state.webhook_ids) if webhook_id else None
    new, ignored = judge_reports(state.tournament, state.register, reports, now, delivered)
    new += overruled_totals(state.builder, state.register, new)
    if isinstance(reports, WindBatch):
        added = {key_of(claim) for claim in new if claim.value is not None}
        if len(state.builder.wind.keys() | added) > limits.WIND_READINGS:
            raise InvalidError(f"A tournament holds {limits.WIND_READINGS:,} readings", "wind")
    entry = Entry(now, claims=tuple(new), webhook_id=webhook_id) if new else None
    return entry, Received(
        seq=state.seq + bool(new), ignored=ignored, warnings=review(state, entry)
    )
