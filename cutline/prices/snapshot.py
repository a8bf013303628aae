"""A tournament's forecast as of one write, as a value. The same log always gives the same one."""

from dataclasses import dataclass
from datetime import UTC, datetime
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from cutline.inputs.result import result_warnings, stray_warnings
from cutline.inputs.to_core import Inputs
from cutline.prices.balls import BallRow, ball_rows
from cutline.prices.market_state import MarketState, market_state
from cutline.replies.predictions import CutLine, Distribution, Market, PlayerPrediction, Predictions
from sim_core.forecast import Forecast
from sim_core.rules.result import PLACES
from sim_core.settled import rounded


class PlayerRow(NamedTuple):
    id: str
    name: str
    rated: bool
    status: str
    position: int | None
    to_par: int
    points: int | None  # in Stableford
    today: int
    round: int
    thru: int
    ball: BallRow | None
    win: float
    top_5: float
    top_10: float
    top_20: float
    top_5_dead_heat: float
    top_10_dead_heat: float
    top_20_dead_heat: float
    make_cut: float

    @property
    def score(self) -> int:
        """As the leaderboard shows it."""
        return self.to_par if self.points is None else self.points

    def chance(self, market: Market, dead_heat: bool) -> float:
        shared = dead_heat and market.startswith("top")
        return float(getattr(self, f"{market}_dead_heat" if shared else market))

    def prediction(self, dead_heat: bool) -> PlayerPrediction:
        found: PlayerPrediction = {
            "id": self.id,
            "name": self.name,
            "rated": self.rated,
            "status": self.status,
            "position": self.position,
            "to_par": self.to_par,
            "today": self.today,
            "round": self.round,
            "thru": self.thru,
            "ball": self.ball.shown() if self.ball else None,
            "win": self.win,
            "top_5": self.top_5_dead_heat if dead_heat else self.top_5,
            "top_10": self.top_10_dead_heat if dead_heat else self.top_10,
            "top_20": self.top_20_dead_heat if dead_heat else self.top_20,
            "make_cut": self.make_cut,
        }
        if self.points is not None:
            found["points"] = self.points
        return found


@dataclass(frozen=True, repr=False)
class Snapshot:
    tournament_id: str
    name: str
    simulated: bool
    seq: int
    status: str
    market: MarketState
    scoring: str
    sims: int
    model: str
    written_at: float  # Unix seconds
    last_score_at: datetime | None
    players: list[PlayerRow]  # in the order of the leaderboard
    cut_line: list[tuple[int, float]]  # each score, and its chance of being the line
    playoff: list[tuple[str, int, int]]  # a player's id, an extra hole and his strokes
    gaps: list[tuple[str, int, int]]  # a player's id, a round and a hole
    warnings: list[str]
    distributions: list[Distribution]  # from before play, in the order of the field

    def chances(self, market: Market, dead_heat: bool = False) -> dict[str, float]:
        """By player's id."""
        return {player.id: player.chance(market, dead_heat) for player in self.players}

    def predictions(self, dead_heat: bool, stale: bool = False) -> Predictions:
        """As readers get it. The caller may change it."""
        return {
            "tournament_id": self.tournament_id,
            "name": self.name,
            "simulated": self.simulated,
            "seq": self.seq,
            "status": self.status,
            **self.market.when(stale).fields(),
            "scoring": self.scoring,
            "sims": self.sims,
            "model": self.model,
            "dead_heat": dead_heat,
            "updated_at": datetime.fromtimestamp(self.written_at, UTC),
            "last_score_at": self.last_score_at,
            "players": [player.prediction(dead_heat) for player in self.players],
            "cut_line": self._cut_lines(),
            "playoff": [{"player_id": id_, "hole": n, "strokes": s} for id_, n, s in self.playoff],
            "gaps": [{"player_id": id_, "round": n, "hole": hole} for id_, n, hole in self.gaps],
            "warnings": list(self.warnings),
        }

    def _cut_lines(self) -> list[CutLine]:
        if self.scoring == "stableford":
            return [{"points": line, "probability": chance} for line, chance in self.cut_line]
        return [{"to_par": line, "probability": chance} for line, chance in self.cut_line]


def make_snapshot(inputs: Inputs, forecast: Forecast) -> Snapshot:
    definition, standings, priors = inputs.definition, forecast.standings, inputs.priors.players
    times, lines = inputs.facts.at[np.isfinite(inputs.facts.at)], sorted(forecast.cut_line)
    line_chances = rounded(np.array([forecast.cut_line[line] for line in lines]))
    cards, field = forecast.situation.cards, forecast.situation.field
    return Snapshot(
        tournament_id=inputs.tournament_id,
        name=definition.name,
        simulated=definition.simulated,
        seq=inputs.seq,
        status=standings.status,
        market=market_state(inputs),
        scoring=definition.scoring,
        sims=forecast.sims,
        model=inputs.priors.model.name,
        written_at=inputs.written_at,
        last_score_at=datetime.fromtimestamp(times.max(), UTC) if times.size else None,
        players=sorted(_rows(inputs, forecast), key=_leaderboard_order),
        cut_line=list(zip(lines, line_chances, strict=True)),
        playoff=_extra_holes(inputs, forecast),
        gaps=[(definition.players[row].id, number, hole) for row, number, hole in standings.gaps],
        warnings=result_warnings(inputs, cards, field) + stray_warnings(definition, cards, field),
        distributions=[
            {"id": p.id, "name": p.name, "skill": inputs.skill(p.id), "source": priors[p.id].source}
            for p in definition.players
        ],
    )


def _rows(inputs: Inputs, forecast: Forecast) -> list[PlayerRow]:
    players, standings = inputs.definition.players, forecast.standings
    tops = [top[places] for top in (forecast.top, forecast.top_dead_heat) for places in PLACES]
    chances = rounded(np.concatenate([forecast.win, *tops, forecast.make_cut]))
    columns = (
        [player.id for player in players],
        [player.name for player in players],
        [inputs.is_rated(player.id) for player in players],
        standings.player_status,
        standings.position,
        standings.to_par,
        [None] * len(players) if standings.points is None else standings.points,
        standings.today,
        standings.round,
        standings.thru,
        ball_rows(forecast.situation),
        *(chances[first : first + len(players)] for first in range(0, len(chances), len(players))),
    )
    return list(map(PlayerRow._make, zip(*columns, strict=True)))


def _extra_holes(inputs: Inputs, forecast: Forecast) -> list[tuple[str, int, int]]:
    """Only those of players who tied, so a stray shows no playoff."""
    playoff, players = forecast.situation.playoff, inputs.definition.players
    tied = {players[row].id for row in playoff.players} if playoff else set()
    scores = inputs.facts.playoff.items()
    return sorted(((id_, n, s) for (id_, n), s in scores if id_ in tied), key=itemgetter(1, 0))


def _leaderboard_order(player: PlayerRow) -> tuple[bool, int, float]:
    if player.position is not None:
        return False, player.position, -player.win
    return True, player.status != "cut", player.to_par if player.points is None else -player.points
