"""Each market, in the shape that readers get."""

import numpy as np

from cutline.errors import InvalidError
from cutline.prices.pricer import Pricer
from cutline.replies import markets as schemas
from sim_core.arrays import Floats
from sim_core.markets import finish, scores
from sim_core.markets.player_outcome import VOID
from sim_core.rules.cards import as_shown


def top(pricer: Pricer, places: int) -> schemas.Top:
    served = pricer.snapshot().chances("win")
    in_full = dead_heat = win = np.array(
        [served[each.id] for each in pricer.inputs.definition.players]
    )
    if places > 1:  # a playoff leaves no tie for first
        forecast = pricer.forecast(sorted({5, places}))
        # A long shot's win is estimated more finely than a count of his places.
        in_full = np.maximum(forecast.top[places], win)
        dead_heat = np.maximum(forecast.top_dead_heat[places], win)
    return {**pricer.basis(), "places": places, "players": _placings(pricer, in_full, dead_heat)}


def round_leader(pricer: Pricer, number: int) -> schemas.RoundLeader:
    chances = scores.round_leaders(pricer.sample(_counted(pricer, number)), number)
    pricer = pricer.settled_if(pricer.outcome().round_is_over(number))
    return {**pricer.basis(), "round": number, "players": _placings(pricer, *chances, number)}


def finishes(pricer: Pricer, rows: list[int]) -> list[schemas.PlayerFinish]:
    found, quoter = finish.finishes(pricer.sample(), np.array(rows, int)), pricer.quoter
    players: list[schemas.PlayerFinish] = []
    for nth, row in enumerate(rows):
        pricer.results.give_way()
        (seen,) = found.positions[nth].nonzero()
        prices = zip(seen.tolist(), quoter.prices(found.positions[nth, seen]), strict=True)
        players.append(
            {
                **pricer.named(row),
                "positions": [{"position": ahead + 1, **price} for ahead, price in prices],
                "no_position": quoter.price(found.no_position[nth]),
                "make_cut": quoter.price(found.make_cut[nth]),
            }
        )
    return players


def player_scores(pricer: Pricer, row: int, number: int | None) -> schemas.PlayerScores:
    found = scores.player_scores(pricer.sample(), row, number and _counted(pricer, number))
    return {
        **pricer.named(row),
        "scores": _scores(pricer, found.chances),
        "unfinished": pricer.quoter.price(found.unfinished),
    }


def winning_score(pricer: Pricer) -> schemas.WinningScore:
    found, quoter = scores.winning(pricer.sample()), pricer.quoter
    return {
        **pricer.basis(),
        "scores": _scores(pricer, found.score),
        "margins": [{"margin": by, **quoter.price(chance)} for by, chance in found.margin.items()],
        "playoff": quoter.price(found.playoff),
    }


def prize_money(pricer: Pricer, payouts: list[float]) -> schemas.PrizeMoney:
    expected, errors = finish.prize_money(pricer.sample(), np.array(payouts))
    return {
        **pricer.basis(),
        "players": [
            {
                **pricer.named(row),
                "expected": round(expected[row], 4),
                "standard_error": round(errors[row], 4),
            }
            for row in np.argsort(-expected, kind="stable")
        ],
    }


def _counted(pricer: Pricer, number: int) -> int:
    if number > (last := pricer.situation().field.rounds):
        raise InvalidError(f"The last round that counts is round {last}", "round")
    return number


def _placings(
    pricer: Pricer, in_full: Floats, dead_heat: Floats, number: int | None = None
) -> list[schemas.Placing]:
    """At the finish, or else after round `number`. The likeliest first."""
    outcome = pricer.outcome()
    whole, shared = pricer.quoter.prices(in_full), pricer.quoter.prices(dead_heat)
    return [
        {
            **pricer.named(row),
            "ties_in_full": whole[row],
            "dead_heat": shared[row],
            "void": outcome.player(row).placing(number) == VOID,
        }
        for row in np.argsort(-dead_heat, kind="stable")
    ]


def _scores(pricer: Pricer, chances: scores.Distribution) -> list[schemas.AtScore]:
    """The best first."""
    shown = as_shown(np.array(list(chances), int), pricer.inputs.definition.scoring).tolist()
    prices = pricer.quoter.prices(np.array(list(chances.values())))
    return [{"score": score, **price} for score, price in zip(shown, prices, strict=True)]
