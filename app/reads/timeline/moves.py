"""Price moves between two writes, with their causes, as JSON."""

from dataclasses import replace
from typing import Any

from app.forecasts import limits
from app.reads.timeline.deciding_holes import deciding_holes
from app.reads.timeline.deciding_shot import deciding_shot
from app.reads.timeline.hindsight import Hindsight
from app.reads.timeline.notices import notices
from cutline.inputs.to_core import Inputs
from cutline.prices.pricer import Pricer
from cutline.replies.predictions import Market
from sim_core.arrays import Floats
from sim_core.forecast import simulate
from sim_core.live.situation import Situation
from sim_core.markets.moves import Moment, causes


def moves(
    pricer: Pricer,
    earlier: Inputs,
    hindsight: Hindsight,
    market: Market,
    dead_heat: bool,
    rows: list[int],
    count: int,
) -> dict[str, Any]:
    """For these players, or else for the `count` who moved most. Both ends are put right first."""
    ends = [
        _put_right(replace(pricer, inputs=each), hindsight) for each in (earlier, pricer.inputs)
    ]
    earlier, inputs = (each.inputs for each in ends)
    was, now = (each.snapshot().chances(market, dead_heat) for each in ends)
    sims = min(pricer.sims, limits.CAUSE_SIMS)
    ids = [player.id for player in inputs.definition.players]
    moved = [round(now[each] - was.get(each, 0.0), 10) for each in ids]
    movers = sorted((row for row, move in enumerate(moved) if move), key=lambda r: -abs(moved[r]))
    rows = rows or movers[:count]

    def chances(situation: Situation) -> Floats:
        pricer.results.give_way()
        places = int(market.removeprefix("top_")) if market.startswith("top_") else 5
        forecast = simulate(situation, sims, inputs.definition.seed, places=[places])
        placed = (forecast.top_dead_heat if dead_heat else forecast.top)[places]
        return {"win": forecast.win, "make_cut": forecast.make_cut}.get(market, placed)

    before, after = (Moment(each.situation(), each.inputs.facts) for each in ends)
    found = causes(before, after, rows, chances, pricer.threads) if rows else []
    players = []
    for row, parts in zip(rows, found, strict=True):
        why = {name: round(part, 10) for name, part in parts._asdict().items()}
        players.append(
            {
                **pricer.named(row),
                "before": replace(pricer.quoter, margin=None).price(was.get(ids[row], 0.0)),
                "after": pricer.quoter.price(now[ids[row]]),
                "move": moved[row],
                "why": why | {"other": round(moved[row] - sum(why.values()), 10)},
                "shot": deciding_shot(earlier, inputs, row, parts, moved),
                "holes": deciding_holes(earlier, inputs, row, parts, moved),
                "playoff": _in_playoff(after.situation, row),
            }
        )
    asked = {"from_seq": earlier.seq, "market": market, "dead_heat": dead_heat, "cause_sims": sims}
    overlapping = (
        each
        for each in hindsight.corrections
        if each.since <= inputs.seq and earlier.seq < each.seq
    )
    corrections = notices(inputs, overlapping)
    return {**pricer.basis(), **asked, "corrections": corrections, "players": players}


def _put_right(pricer: Pricer, hindsight: Hindsight) -> Pricer:
    inputs = hindsight.applied(pricer.inputs)
    return pricer if inputs is pricer.inputs else replace(pricer, inputs=inputs, at_hand=None)


def _in_playoff(situation: Situation, row: int) -> str | None:
    if not situation.playoff or row not in situation.playoff.players:
        return None
    positions = situation.standings.position
    if positions[row] != 1:
        return "lost"
    return "won" if positions.count(1) == 1 else "playing"
