"""Each market as JSON. These run in the workshop."""

from dataclasses import replace

import numpy as np

from app.forecasts.context import ReadContext
from cutline.errors import InvalidError
from cutline.prices import schemas
from sim_core.arrays import Floats
from sim_core.forecast import simulate
from sim_core.markets import finish, matchups, scores
from sim_core.rules.cards import as_shown

_MATCHUP_RULE = (
    "More holes completed wins, then the better score, so whoever makes the cut beats whoever "
    "misses it, and whoever tees off and withdraws loses. A playoff does not count. The bet is "
    "void unless every player starts the {}, and the other chances are given that it stands."
)


def top(reading: ReadContext, places: int) -> schemas.Top:
    served = {player["id"]: player["win"] for player in reading.snapshot(False)["players"]}
    in_full = dead_heat = win = np.array(
        [served[each.id] for each in reading.inputs.definition.players]
    )
    if places > 1:  # a playoff leaves no tie for first
        seed = reading.inputs.definition.seed
        forecast = simulate(reading.situation(), reading.sims, seed, places=sorted({5, places}))
        # A long shot's win is estimated more finely than a count of his places.
        in_full = np.maximum(forecast.top[places], win)
        dead_heat = np.maximum(forecast.top_dead_heat[places], win)
    return {**reading.basis(), "places": places, "players": _placings(reading, in_full, dead_heat)}


def round_leader(reading: ReadContext, number: int) -> schemas.RoundLeader:
    chances = scores.round_leaders(reading.sample(), _counted(reading, number))
    return {**reading.basis(), "round": number, "players": _placings(reading, *chances)}


def finishes(reading: ReadContext, rows: list[int]) -> list[schemas.PlayerFinish]:
    found, quoter = reading.desk.finishes(reading.inputs, reading.sims), reading.quoter
    players: list[schemas.PlayerFinish] = []
    for row in rows:
        (seen,) = found.positions[row].nonzero()
        prices = zip(seen.tolist(), quoter.prices(found.positions[row, seen]), strict=True)
        players.append(
            {
                **reading.named(row),
                "positions": [{"position": ahead + 1, **price} for ahead, price in prices],
                "no_position": quoter.price(found.no_position[row]),
                "make_cut": quoter.price(found.make_cut[row]),
            }
        )
    return players


def player_scores(reading: ReadContext, row: int, number: int | None) -> schemas.PlayerScores:
    found = scores.player_scores(reading.sample(), row, number and _counted(reading, number))
    return {
        **reading.named(row),
        "scores": _scores(reading, found.chances),
        "unfinished": reading.quoter.price(found.unfinished),
    }


def winning_score(reading: ReadContext) -> schemas.WinningScore:
    found, quoter = scores.winning(reading.sample()), reading.quoter
    return {
        **reading.basis(),
        "scores": _scores(reading, found.score),
        "margins": [{"margin": by, **quoter.price(chance)} for by, chance in found.margin.items()],
        "playoff": quoter.price(found.playoff),
    }


def prize_money(reading: ReadContext, payouts: list[float]) -> schemas.PrizeMoney:
    expected, errors = finish.prize_money(reading.sample(), np.array(payouts))
    return {
        **reading.basis(),
        "players": [
            {
                **reading.named(row),
                "expected": round(expected[row], 4),
                "standard_error": round(errors[row], 4),
            }
            for row in np.argsort(-expected, kind="stable")
        ],
    }


def matchup(reading: ReadContext, rows: list[int], number: int | None) -> schemas.Matchup:
    if number and number > (last := reading.inputs.definition.rounds):
        raise InvalidError(f"The last round is round {last}", "round")
    found = matchups.matchup(reading.sample(), np.array(rows), number)
    sides: list[schemas.Side] = [
        {**reading.named(row), "win": None, "dead_heat": None, "ties_void": None} for row in rows
    ]
    tie = None
    if outcomes := found.outcomes:
        standing = replace(reading.quoter, sims=reading.sims * (1 - found.void))
        untied = replace(standing, sims=standing.sims * (1 - outcomes.tie))
        tie = standing.price(outcomes.tie)
        for place, side in enumerate(sides):
            side["win"] = standing.price(outcomes.win[place])
            side["dead_heat"] = standing.price(outcomes.dead_heat[place])
            if outcomes.ties_void is not None:
                side["ties_void"] = untied.price(outcomes.ties_void[place])
    return {
        **reading.basis(),
        "round": number,
        "rule": _MATCHUP_RULE.format("round" if number else "tournament"),
        "void": reading.quoter.price(found.void),
        "tie": tie,
        "players": sides,
    }


def _counted(reading: ReadContext, number: int) -> int:
    if number > (last := reading.situation().field.rounds):
        raise InvalidError(f"The last round that counts is round {last}", "round")
    return number


def _placings(reading: ReadContext, in_full: Floats, dead_heat: Floats) -> list[schemas.Placing]:
    """The likeliest first."""
    whole, shared = reading.quoter.prices(in_full), reading.quoter.prices(dead_heat)
    return [
        {**reading.named(row), "ties_in_full": whole[row], "dead_heat": shared[row]}
        for row in np.argsort(-dead_heat, kind="stable")
    ]


def _scores(reading: ReadContext, chances: scores.Distribution) -> list[schemas.AtScore]:
    """The best first."""
    shown = as_shown(np.array(list(chances), int), reading.inputs.definition.scoring).tolist()
    prices = reading.quoter.prices(np.array(list(chances.values())))
    return [{"score": score, **price} for score, price in zip(shown, prices, strict=True)]
