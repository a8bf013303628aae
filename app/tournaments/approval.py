"""What a limited key writes counts outside its tournament only once an admin approves it."""

from app.tournaments.entry import Entry
from app.tournaments.state import State, not_found
from cutline.errors import ConflictError
from cutline.replies.writes import Approved


def approve(state: State, seen: int | None, now: float) -> tuple[Entry | None, Approved]:
    """The entry to log, if any write is waiting, and the reply."""
    if not state.seq:
        raise not_found(state.id)
    if state.held is None:
        return None, Approved(seq=state.seq)
    if seen not in (None, state.seq):
        raise ConflictError(f"The latest write is {state.seq}, not {seen}", "seq")
    return Entry(now, approves=True), Approved(seq=state.seq + 1)
