"""Matchups, in the shape that readers get."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cutline.errors import InvalidError
from cutline.inputs.matchup import HOLE_PLAYERS, MatchupSpec
from cutline.prices.nationality import rows_from
from cutline.prices.pricer import Pricer
from cutline.prices.quotes import Quoter
from cutline.replies import markets as schemas
from sim_core.markets import matchups as simulated
from sim_core.markets.groups import LARGEST
from sim_core.markets.matchups import Bet
from sim_core.markets.single_hole import unknown_scores

_OVER_ROUNDS = (
    "More holes completed wins, then the better score, so whoever makes the cut beats whoever "
    "misses it, and whoever tees off and withdraws loses."
)
_PLAYOFF = {False: "A playoff does not count.", True: "The winner of a playoff beats its losers."}
_ON_A_HOLE = "The better score on the hole wins, and whoever begins it and withdraws loses."
_HANDICAP = "Each handicap is counted in its player's favour."
_ALL_START = (
    "The bet is void unless every player starts the {}, and the other chances are given that it "
    "stands."
)
_ANY_STARTS = "The bet stands if anyone starts the {}, but a bet on a player who does not is void."


class PricedBet(NamedTuple):
    matchup: simulated.Matchup
    settled: bool


def matchup(pricer: Pricer, spec: MatchupSpec) -> schemas.Matchup:
    return matchups(pricer, [spec])[0]


def matchups(pricer: Pricer, specs: Sequence[MatchupSpec]) -> list[schemas.Matchup]:
    """Those over a round or the tournament take one pass over the simulations between them."""
    bets = [bet(pricer, spec) for spec in specs]
    for each in bets:
        check_scores_known(pricer, each)
    found = priced_bets(pricer, bets)
    return [_reply(pricer, *each) for each in zip(specs, bets, found, strict=True)]


def priced_bets(pricer: Pricer, bets: Sequence[Bet], through: int | None = None) -> list[PricedBet]:
    """One that settlement calls void has no prices. `through` is as in `Pricer.sample`."""
    found: dict[Bet, simulated.Matchup] = {}
    # Who wins a playoff depends on the whole field.
    rows = None if any(b.with_playoff for b in bets) else {row for b in bets for row in b.rows}
    # Holes are slow and share no work. Taken one by one, they let a server's scores go between.
    on_holes = ([each] for each in bets if each.hole)
    for step in filter(None, (*on_holes, [each for each in bets if not each.hole])):
        sample = pricer.sample(through, rows)
        found.update(zip(step, simulated.matchups(sample, step), strict=True))
    outcome = pricer.outcome()
    return [
        PricedBet(simulated.VOID if winners == [] else found[each], winners is not None)
        for each, winners in ((each, outcome.matchup(*each)) for each in bets)
    ]


def is_list(rows: Sequence[int]) -> bool:
    """Too many for a group, so the bet stands if any of them starts."""
    return len(rows) > LARGEST


def bet(pricer: Pricer, spec: MatchupSpec) -> Bet:
    """The spec checked against the tournament. It simulates nothing."""
    if spec.round:
        check_round(pricer, spec.round)
    elif spec.hole:
        raise InvalidError("Say which round the hole is in", "round")
    if len(spec.handicaps) > len(spec.players):
        raise InvalidError("There are more handicaps than named players", "handicap")
    named = pricer.rows(list(spec.players))
    rows = tuple(dict.fromkeys([*named, *rows_from(pricer.inputs.definition, spec.countries)]))
    if len(rows) < 2:
        alone = f", and has only {pricer.named(rows[0])['name']}" if rows else ""
        field = "country" if spec.countries else "player"
        raise InvalidError(f"A matchup needs two players or more{alone}", field)
    if spec.hole and len(rows) > HOLE_PLAYERS:
        raise InvalidError(f"A matchup on a hole takes up to {HOLE_PLAYERS} players", "hole")
    any_may_start = bool(spec.countries) or is_list(rows)
    return Bet(rows, spec.round, spec.hole, spec.handicaps, all_must_start=not any_may_start)


def check_round(pricer: Pricer, number: int) -> None:
    if number > (last := pricer.inputs.definition.rounds):
        raise InvalidError(f"The last round is round {last}", "round")


def check_scores_known(pricer: Pricer, bet: Bet) -> None:
    if bet.number and bet.hole:
        unknown = unknown_scores(pricer.situation(), bet.number, bet.hole)
        if names := [pricer.named(row)["name"] for row in bet.rows if unknown[row]]:
            cause = f"Hole {bet.hole} has been played, but has no score of its own for {names[0]}"
            raise InvalidError(cause, "hole")


def rule(bet: Bet) -> str:
    stretch = "hole" if bet.hole else "round" if bet.number else "tournament"
    sentences = [
        _ON_A_HOLE if bet.hole else f"{_OVER_ROUNDS} {_PLAYOFF[bet.with_playoff]}",
        _HANDICAP if any(bet.handicaps) else "",
        (_ALL_START if bet.all_must_start else _ANY_STARTS).format(stretch),
    ]
    return " ".join(filter(None, sentences))


def quoted(
    quoter: Quoter, found: simulated.Matchup, size: int
) -> tuple[schemas.NoWinner, list[schemas.Bets]]:
    """The prices of the matchup as a whole, and of each of its `size` players."""
    void, outcomes = quoter.price(found.void), found.outcomes
    if outcomes is None:
        unpriced: schemas.Bets = {"win": None, "dead_heat": None, "ties_void": None}
        return {"void": void, "tie": None}, [unpriced] * size
    standing = replace(quoter, sims=quoter.sims * (1 - found.void))
    untied = replace(standing, sims=standing.sims * (1 - outcomes.tie))
    tie, *prices = standing.prices(
        np.concatenate([[outcomes.tie], outcomes.win, outcomes.dead_heat])
    )
    pushed = [None] * size if outcomes.ties_void is None else untied.prices(outcomes.ties_void)
    return {"void": void, "tie": tie}, [
        {"win": prices[side], "dead_heat": prices[size + side], "ties_void": pushed[side]}
        for side in range(size)
    ]


def _reply(pricer: Pricer, spec: MatchupSpec, bet: Bet, found: PricedBet) -> schemas.Matchup:
    pricer, size = pricer.settled_if(found.settled), len(bet.rows)
    whole, sides = quoted(pricer.quoter, found.matchup, size)
    handicaps, words = [*bet.handicaps, *[0.0] * size], rule(bet)
    if spec.countries and not all(each.country for each in pricer.inputs.definition.players):
        words += " Players whose country is not known are left out."
    return {
        **pricer.basis(),
        "round": bet.number,
        "hole": bet.hole,
        "rule": words,
        **whole,
        "players": [
            {**pricer.named(row), "handicap": handicap, **side}
            for row, handicap, side in zip(bet.rows, handicaps, sides, strict=False)
        ],
    }
