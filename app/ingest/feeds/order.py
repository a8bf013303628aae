"""Bodies carry no time or number, so their order is told from how much golf they show."""

from app.ingest.feeds.event import FeedEvent
from app.ingest.feeds.field import PlacedField
from app.tournaments.state import State
from cutline.inputs.claims import (
    OfficialCutClaim,
    PlayerStatusClaim,
    RoundTotalClaim,
    RunningTotalClaim,
    ScoreClaim,
)
from sim_core.tournament import HOLES


def progress(state: State, event: FeedEvent, field: PlacedField) -> int:
    """Holes played. Those of a player who has left still count if the body blanks them."""
    present = {id_ for id_, player in field.entrants.items() if not player.left}
    gone = [each.id for each in state.definition.players if each.id not in present]
    logged = {id_: _logged(state, id_) for id_ in gone}
    if len(gone) > len(present):  # that is a body cut short, and no exodus
        logged = {}
    lost = (
        max(0, holes - (field.entrants[id_].holes if id_ in field.entrants else 0))
        for id_, holes in logged.items()
    )
    return sum(player.holes for player in event.players) + sum(lost)


def is_older(state: State, provider: str, event: FeedEvent, field: PlacedField, holes: int) -> bool:
    """Two kinds of body are never quite in step, so they may be a hole a player apart."""
    marks = [fed.latest for fed in state.fed.values()]
    if event.phase != "final":
        if any(mark.ended for mark in marks):
            return True
        if state.cancelled and any(mark.cancelled for mark in marks):
            return not _has_news(state, field)
    for kind, fed in state.fed.items():
        if event.phase == "final" and not fed.latest.ended:
            continue  # an abandoned round may have been wiped
        slack = 0 if kind == (provider, event.source) else len(event.players)
        if holes + slack < fed.latest.holes and (slack or not _has_news(state, field)):
            return True
    return False


def absent(state: State, field: PlacedField) -> int:
    """How many the body leaves out who have played and are not known to be out."""
    missing = {each.id for each in field.players} - field.entrants.keys()
    return sum(is_still_in(state, id_) for id_ in missing)


def is_still_in(state: State, player_id: str) -> bool:
    """He has played, and is not known to be out."""
    through, status = through_the_cut(state), state.register.get(PlayerStatusClaim, player_id)
    out = (through and player_id not in through) or (status and status.value)
    return not out and bool(_logged(state, player_id))


def through_the_cut(state: State) -> tuple[str, ...]:
    """Nobody, until the cut is official."""
    cut = state.register.get(OfficialCutClaim)
    return (cut and cut.value) or ()


def _has_news(state: State, field: PlacedField) -> bool:
    """No older body has a hole that was never seen, whatever else this one has dropped."""
    rounds = state.definition.rounds
    return any(
        card.thru > _logged_in(state, id_, number)
        for id_, player in field.entrants.items()
        for number, card in player.cards.items()
        if number <= rounds and (card.strokes or state.definition.scoring == "stroke")
    )


def _logged(state: State, player_id: str) -> int:
    return sum(_logged_in(state, player_id, n + 1) for n in range(state.definition.rounds))


def _logged_in(state: State, player_id: str, number: int) -> int:
    register = state.register
    if register.get(RoundTotalClaim, player_id, number):
        return HOLES
    running = register.get(RunningTotalClaim, player_id, number)
    holes = sum(
        bool(register.get(ScoreClaim, player_id, number, hole + 1)) for hole in range(HOLES)
    )
    return max(holes, running.value[0] if running and running.value else 0)
