"""The leaderboard."""

from dataclasses import dataclass

import numpy as np

from sim_core.arrays import Bools, Ints
from sim_core.facts import Facts
from sim_core.reprs import short_repr
from sim_core.rules.balls import Ball
from sim_core.rules.cards import Cards, as_shown
from sim_core.rules.field import Field
from sim_core.rules.playoff import Playoff
from sim_core.tournament import HOLES, Tournament


@dataclass(frozen=True)
class Standings:
    """Lists are by player."""

    status: str  # scheduled, live, suspended, playoff, final or cancelled
    player_status: list[str]
    position: list[int | None]  # None for those cut or withdrawn
    to_par: list[int]
    points: list[int] | None  # in Stableford
    today: list[int]  # the score in `round`: to par, or in points
    round: list[int]  # the latest that he has begun
    thru: list[int]  # the holes known of that round
    gaps: list[tuple[int, int, int]]  # player, round and hole: missing behind his latest

    __repr__ = short_repr


def read_standings(
    tournament: Tournament,
    facts: Facts,
    cards: Cards,
    field: Field,
    playoff: Playoff | None,
    balls: dict[int, Ball] | None = None,
) -> Standings:
    rows, numbers = np.arange(len(field.status)), np.arange(tournament.rounds)
    counted = counted_cards(field) & field.begun
    begun = (cards.reached > 0) & counted
    if balls and not playoff:
        begun[list(balls), [ball.round - 1 for ball in balls.values()]] = True
    latest = (begun * numbers).max(1)
    totals = field.start + (cards.score * counted).sum(1)
    passed = (numbers < latest[:, None]) | field.over
    if field.cut and field.made_cut is not None:
        passed |= numbers < field.cut.after_round
    behind = cards.nth < np.where(passed, HOLES, cards.reached * field.begun)[..., None]
    row, index, hole = np.unravel_index(np.flatnonzero(field.missing & behind), behind.shape)
    winner = playoff.winner if playoff and field.winner is None else field.winner
    stableford = tournament.scoring == "stableford"
    if facts.status:
        status: str = facts.status
    elif playoff:
        status = "playoff"
    else:
        status = "live" if begun.any() else "scheduled"
    return Standings(
        status=status,
        player_status=field.status,
        position=_positions(totals, field, winner, playoff),
        to_par=(field.start * (not stableford) + (cards.to_par * counted).sum(1)).tolist(),
        points=as_shown(totals, tournament.scoring).tolist() if stableford else None,
        today=as_shown(cards.score[rows, latest], tournament.scoring).tolist(),
        round=(latest + 1).tolist(),
        thru=cards.thru[rows, latest].tolist(),
        gaps=list(zip(row.tolist(), (index + 1).tolist(), (hole + 1).tolist(), strict=True)),
    )


def counted_cards(field: Field) -> Bools:
    """By player and round: the cards that count: none after a missed cut, nor a leaver's stray."""
    begun = np.minimum(np.maximum(field.begun.sum(1), field.last_round), field.rounds)
    through = np.where(field.was_cut, field.last_round, begun)
    return np.arange(field.remaining.shape[1]) < through[:, None]


def _positions(
    totals: Ints, field: Field, winner: int | None, playoff: Playoff | None
) -> list[int | None]:
    """Ties share the best position; a second cut's losers follow everyone who played on."""
    mdf = np.array([status == "mdf" for status in field.status])
    placed = field.active | mdf
    order = totals + mdf * (np.ptp(totals) + 1.0)
    if playoff:
        order[playoff.alive] -= 0.5
    if winner is not None:
        order[playoff.players if playoff else []] = totals[field.active].min()
        order[winner] = -np.inf
    ahead = np.searchsorted(np.sort(order[placed]), order)
    return [position or None for position in ((ahead + 1) * placed).tolist()]
