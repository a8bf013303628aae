"""Every group of a round, each priced as a matchup."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

import numpy as np

from cutline.prices.matchups import check_round, priced_bets, quoted, rule
from cutline.prices.pricer import Pricer
from cutline.replies import markets as schemas
from sim_core.markets.groups import current_round, due_to_play, tee_groups
from sim_core.markets.matchups import Bet
from sim_core.rules.cards import as_shown


def groups(pricer: Pricer, number: int | None = None) -> schemas.Groups:
    """By default, those of the current round."""
    situation, definition = pricer.situation(), pricer.inputs.definition
    check_round(pricer, number := number or current_round(situation))
    drawn, status = tee_groups(situation, number), situation.field.status
    bets = [Bet(group.rows, number) for group in drawn]
    found = priced_bets(pricer, bets, through=number)
    settled = [each.settled for each in found]
    thru = situation.cards.played[:, number - 1].sum(-1).tolist()
    scores = as_shown(situation.cards.score[:, number - 1], definition.scoring).tolist()

    def player(row: int, prices: schemas.Bets) -> schemas.GroupPlayer:
        score = scores[row] if thru[row] else None
        return {
            **pricer.named(row),
            "status": status[row],
            "thru": thru[row],
            "score": score,
            **prices,
        }

    priced: list[schemas.Group] = []
    for group, (matchup, decided) in zip(drawn, found, strict=True):
        pricer.results.give_way()
        own = pricer.settled_if(decided)
        whole, sides = quoted(own.quoter, matchup, len(group.rows))
        priced.append(
            {
                "tee_time": datetime.fromtimestamp(group.time, UTC),
                "start_hole": group.start_hole,
                "course": definition.courses[group.course].id,
                **own.market.fields(),
                "players": list(map(player, group.rows, sides)),
                **whole,
                "absent": [{**pricer.named(row), "status": status[row]} for row in group.absent],
            }
        )
    grouped = {row for group in drawn for row in group.rows}
    due = np.flatnonzero(due_to_play(situation, number)).tolist()
    return {
        **pricer.settled_if(bool(settled) and all(settled)).basis(),
        "round": number,
        "rule": rule(Bet((), number)),
        "groups": priced,
        "ungrouped": [pricer.named(row) for row in due if row not in grouped],
    }


def player_rows(reply: schemas.Groups) -> Iterator[dict[str, Any]]:
    """Each player with what his group says. Groups are numbered from 1."""
    for number, group in enumerate(reply["groups"], 1):
        for player in group["players"]:
            yield {"round": reply["round"], "group": number, **group, **player}
