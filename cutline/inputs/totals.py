"""Reports of totals beside reports of the holes that they cover."""

from collections.abc import Iterable, Iterator, Sequence

from cutline.errors import InvalidError
from cutline.inputs.claims import (
    FEED_REVISION,
    Claim,
    RoundTotalClaim,
    RunningTotalClaim,
    ScoreClaim,
    key_of,
)
from cutline.inputs.register import Register
from cutline.inputs.to_core import FactsBuilder
from sim_core.facts import Facts
from sim_core.rules.cards import read_cards
from sim_core.rules.totals import can_take, total_fault
from sim_core.tournament import HOLES, Tournament


def known_strokes(register: Register, player_id: str, number: int) -> dict[int, int]:
    """One card's standing scores, by hole."""
    claims = (register.get(ScoreClaim, player_id, number, hole + 1) for hole in range(HOLES))
    return {each.hole: each.value for each in claims if each and isinstance(each.value, int)}


def check_total(place: str, claim: RoundTotalClaim, known: Iterable[int]) -> None:
    """`known` is the scores on its card once the whole batch is in."""
    if claim.value is not None and (cause := total_fault(claim.value, list(known))):
        raise InvalidError(cause, f"{place}.strokes")


def moved_totals(tournament: Tournament, facts: Facts, claims: Sequence[Claim]) -> Iterator[Claim]:
    """The totals that stand for holes which these claims change, moved by as much."""
    cards, by_card = read_cards(tournament, facts), dict[tuple[str, int], int]()
    for claim in {key_of(each): each for each in claims if isinstance(each, ScoreClaim)}.values():
        key = claim.player_id, claim.round
        card, hole = (tournament.player_index[claim.player_id], claim.round - 1), claim.hole - 1
        if cards.total_only[card] and cards.posted[*card, hole] and isinstance(claim.value, int):
            whole = can_take(HOLES, facts.round_strokes[card])
            thru = HOLES if whole else facts.running_totals[key][0]
            if cards.nth[*card, hole] < thru:
                by_card[key] = by_card.get(key, 0) + claim.value - int(facts.strokes[*card, hole])
    at = max((claim.at for claim in claims), default=0.0)
    for (player_id, number), change in by_card.items():
        total = int(facts.round_strokes[tournament.player_index[player_id], number - 1])
        if can_take(HOLES, total):
            yield RoundTotalClaim(player_id, number, total + change, FEED_REVISION, at)
        else:
            thru, to_par = facts.running_totals[player_id, number]
            yield RunningTotalClaim(player_id, number, (thru, to_par + change), FEED_REVISION, at)


def overruled_totals(builder: FactsBuilder, register: Register, new: list[Claim]) -> list[Claim]:
    """A feed's totals are made of the feed's holes, so to correct one of those is to move them.

    The card's running total becomes the operator's, or the next body would move it back.
    """
    corrections = [
        claim
        for claim in new
        if isinstance(claim, ScoreClaim) and isinstance(claim.value, int)
        if (rival := register.rival(claim)) and _is_feeds(rival) and rival.value != claim.value
        if len(known_strokes(register, claim.player_id, claim.round)) < HOLES
    ]
    if not corrections or builder.tournament.scoring == "stableford":
        return []
    facts, totals = builder.facts(), dict[object, Claim]()
    for claim in corrections:
        card = claim.player_id, claim.round
        totals[card] = RunningTotalClaim(*card, facts.running_totals.get(card), 0, claim.at)
    stated = {key_of(claim) for claim in new if isinstance(claim, RoundTotalClaim)}
    for total in moved_totals(builder.tournament, facts, corrections):
        if isinstance(total, RunningTotalClaim):
            totals[key_of(total)] = total._replace(revision=0)
        elif _is_feeds(register.rival(total)) and key_of(total) not in stated:
            totals[total] = total
    return list(totals.values())


def _is_feeds(claim: Claim | None) -> bool:
    return claim is not None and claim.revision == FEED_REVISION
