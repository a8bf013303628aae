"""Deciding what a provider's body changes, or why it is refused. Nothing here changes the state."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from app.ingest.feeds import order
from app.ingest.feeds.amendment import cut_rule, propose
from app.ingest.feeds.cuts import shown_cut
from app.ingest.feeds.event import FEW_VANISH, FeedEvent, UnsupportedError, changed_layout, quoted
from app.ingest.feeds.facts import Changes
from app.ingest.feeds.field import PlacedField, place, unmatched
from app.ingest.feeds.schemas import CutQuery
from app.tournaments.amend import amend
from app.tournaments.entry import Entry, FeedMark
from app.tournaments.review import review
from app.tournaments.state import State
from cutline.errors import ConflictError, InvalidError
from cutline.inputs.claims import ScoreClaim
from cutline.inputs.definition import CutSpec, Definition
from cutline.inputs.prior_source import PriorSource, Question
from cutline.inputs.priors import Priors
from cutline.replies.feeds import CutBasis, Outcome, Taken

NOBODY_RATED = "Nobody in the field has a rating, so all start as newcomers"
_BASES: dict[CutBasis, str] = {
    "operator": "as the tournament states",
    "query": "as asked",
    "body": "assumed, to agree with the feed",
    "table": "assumed from the table of known events",
}


@dataclass(frozen=True)
class Delivery:
    """One body, and what was looked up for it."""

    provider: str
    event: FeedEvent
    digest: str
    rated_as: Mapping[str, str]  # each player's id in the history, by the provider's
    asked: CutQuery = field(default_factory=CutQuery)
    seen: Collection[str] = ()  # the digests of bodies that changed nothing, and so are in no log
    watching: bool = False  # this kind of body was last read moments ago
    aliased: Collection[str] = ()  # the provider's ids that have an alias


def event_of(state: State, provider: str) -> str | None:
    """The provider's event that the tournament follows."""
    marks = (fed.latest for fed in state.fed.values())
    return next((m.event_id for m in marks if m.provider == provider and m.event_id), None)


def apply(
    state: State, delivery: Delivery, source: PriorSource, now: float
) -> tuple[Entry | None, Taken | Question]:
    """The one entry to log, if anything changes, and the reply; or a question for the history."""
    provider, event = delivery.provider, delivery.event
    _check(state, provider, event)
    if event.phase == "cancelled":
        return _cancel(state, delivery, now)
    leads = _leads(state, provider, event)
    field = place(state, event, delivery.rated_as, leads, delivery.aliased)
    holes = order.progress(state, event, field)
    if order.is_older(state, provider, event, field, holes):
        return _only_the_cut(state, delivery, "older", source, now)
    logged = state.fed.get((provider, event.source))
    if delivery.digest in delivery.seen or (logged and delivery.digest in logged.digests):
        entry, taken = _only_the_cut(state, delivery, "seen", source, now)
        _report_names(taken, provider, field, state.priors)  # ratings may have come since
        return entry, taken

    shown, today = shown_cut(event), datetime.fromtimestamp(now, UTC).date()
    if field.same_ids and (shown or event.phase == "final"):
        _check_whole(state, field)
        _check_unread(state, event)
    proposal = propose(state, event, field, shown, delivery.asked, leads, source, today)
    if isinstance(proposal, Question):
        return None, proposal
    amended, reply = amend(state, proposal.amendment, source, now, by_feed=True)
    if isinstance(reply, Question):
        return None, reply
    after = state.definition.amended(proposal.amendment)
    changes = Changes(state, after, now, delivery.watching)
    changes.add_scores(field)
    changes.keep_points()
    changes.add_statuses(field, leads, event.unread)
    changes.add_result(event, field, shown, leads)

    mark = FeedMark(
        provider=provider,
        source=event.source,
        official=event.official,
        event_id=event.event_id or event_of(state, provider),
        digest=delivery.digest,
        holes=holes,
        ended=event.phase == "final",
        cut_basis=proposal.cut_basis,
    )
    entry = None
    if amended or changes.claims or _is_newly_asked(state, proposal.cut_basis):
        entry = replace(amended or Entry(now), claims=tuple(changes.claims), feed=mark)
    taken = _reply(state, event, entry, "unchanged", after.cut, proposal.cut_basis)
    taken.ignored, taken.warnings = changes.ignored, review(state, entry)
    taken.assumed += proposal.notes
    taken.assumed += (f"Player {id_} is left out: {fault}" for id_, fault in event.unread.items())
    _report_names(taken, provider, field, (entry and entry.priors) or state.priors)
    return entry, taken


def _check(state: State, provider: str, event: FeedEvent) -> None:
    followed = event_of(state, provider)
    if followed and event.event_id not in (None, followed):
        cause = f"This tournament follows event {followed}, and the body is of {event.event_id}"
        raise ConflictError(cause, "event")
    cards = [card for player in event.players for card in player.cards.values() if card.thru]
    if not cards and event.phase in ("between_rounds", "final"):
        raise changed_layout("play is said to be over, yet there are no scores", "body")
    only_points = event.scoring == "stableford" and not any(card.strokes for card in cards)
    if cards and only_points and not state.register.has_any(ScoreClaim):
        cause = f"{quoted(event.name)} is Stableford, which cannot be forecast from totals"
        raise InvalidError(f"{cause}; send a body with the holes first", "body")


def _cancel(state: State, delivery: Delivery, now: float) -> tuple[Entry | None, Taken]:
    """The scores stay. Only a body with new holes, or with a result, then undoes it."""
    event, entry = delivery.event, None
    if event_of(state, delivery.provider) is None:
        raise UnsupportedError(f"{quoted(event.name)} was cancelled", "body")
    changes = Changes(state, state.definition, now, delivery.watching)
    if not state.final:
        changes.add_event_status(event)
    cut, basis = cut_rule(state, CutQuery(), state.definition.rounds)
    if changes.claims:
        mark = next(f.latest for f in state.fed.values() if f.latest.provider == delivery.provider)
        entry = Entry(now, claims=tuple(changes.claims), feed=replace(mark, cancelled=True))
    taken = _reply(state, event, entry, "unchanged", cut, basis)
    taken.ignored = changes.ignored
    return entry, taken


def _check_whole(state: State, field: PlacedField) -> None:
    """A cut or a result from part of the field would put the rest out on silence."""
    if (absent := order.absent(state, field)) > max(1, FEW_VANISH * len(field.players)):
        cause = f"It settles a cut or the result, yet lacks {absent} players who are still in"
        raise InvalidError(cause, "body")


def _check_unread(state: State, event: FeedEvent) -> None:
    """One who cannot be read may be left out, except of a body that decides his cut or result."""
    if event.phase == "final" or not order.through_the_cut(state):
        for id_, fault in event.unread.items():
            if order.is_still_in(state, id_):
                cause = f"It settles a cut or the result, yet player {id_} cannot be read: {fault}"
                raise InvalidError(cause, "body")


def _leads(state: State, provider: str, event: FeedEvent) -> bool:
    """Where kinds of body differ, the first that states who is out has its way."""
    official = [kind for kind, fed in state.fed.items() if fed.latest.official]
    return not official or official[0] == (provider, event.source)


def _is_newly_asked(state: State, basis: CutBasis) -> bool:
    """A rule from the query is logged even if it was assumed already, so that it stays."""
    return basis == "query" and all(fed.latest.cut_basis != basis for fed in state.fed.values())


def _only_the_cut(
    state: State, delivery: Delivery, outcome: Outcome, source: PriorSource, now: float
) -> tuple[Entry | None, Taken]:
    """The body counts for nothing, but a rule in the query is the operator's word."""
    cut, basis = cut_rule(state, delivery.asked, state.definition.rounds)
    entry = None
    if state.fed and (cut != state.definition.cut or _is_newly_asked(state, basis)):
        amended, _ = amend(state, Definition(cut=cut), source, now, by_feed=True)
        mark = replace(next(iter(state.fed.values())).latest, cut_basis=basis)
        entry = replace(amended or Entry(now), feed=mark)
    return entry, _reply(state, delivery.event, entry, outcome, cut, basis)


def _reply(
    state: State,
    event: FeedEvent,
    entry: Entry | None,
    otherwise: Outcome,
    cut: CutSpec | None,
    basis: CutBasis,
) -> Taken:
    rule = "none"
    if cut:
        within = f", or within {cut.within} of the lead," if cut.within else ""
        rule = f"top {cut.size} and ties{within} after round {cut.after_round}"
    return Taken(
        seq=state.seq + bool(entry),
        outcome="applied" if entry and otherwise == "unchanged" else otherwise,
        event_id=event.event_id,
        name=event.name,
        source=event.source,
        phase=event.phase,
        cut=cut,
        cut_basis=basis,
        assumed=[f"Cut: {rule} ({_BASES[basis]})"],
    )


def _report_names(taken: Taken, provider: str, field: PlacedField, priors: Priors | None) -> None:
    sources = [priors.players[id_].source for id_ in field.entrants] if priors else []
    if all(source == "newcomer" for source in sources):
        taken.assumed.append(NOBODY_RATED)
    taken.unmatched += unmatched(provider, field, priors) if priors else []
