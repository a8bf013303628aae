"""A forecast as JSON. The same log always gives the same bytes."""

from datetime import UTC, datetime

import numpy as np
import orjson

from app.forecasts.hub.interface import Document, Snapshot
from app.tournaments.state import Inputs
from cutline.prices.predictions import CutLine, Distributions, PlayerPrediction, Predictions
from sim_core.forecast import Forecast
from sim_core.settled import rounded


def make_snapshot(inputs: Inputs, forecast: Forecast) -> Snapshot:
    content = predictions(inputs, forecast, dead_heat=False)
    return Snapshot(
        seq=inputs.seq,
        written_at=inputs.written_at,
        ties_in_full=_document(content),
        dead_heat=_document(_as_dead_heat(content, inputs, forecast)),
        players=_document(_distributions(inputs)),
    )


def predictions(inputs: Inputs, forecast: Forecast, dead_heat: bool) -> Predictions:
    definition, standings = inputs.definition, forecast.standings
    times = inputs.facts.at[np.isfinite(inputs.facts.at)]
    content: Predictions = {
        "tournament_id": inputs.tournament_id,
        "name": definition.name,
        "simulated": definition.simulated,
        "seq": inputs.seq,
        "status": standings.status,
        "scoring": definition.scoring,
        "sims": forecast.sims,
        "model": inputs.priors.model.name,
        "dead_heat": False,
        "updated_at": datetime.fromtimestamp(inputs.written_at, UTC),
        "last_score_at": datetime.fromtimestamp(times.max(), UTC) if times.size else None,
        "players": _players(inputs, forecast),
        "cut_line": _cut_line(forecast),
        "gaps": [
            {"player_id": definition.players[row].id, "round": number, "hole": hole}
            for row, number, hole in standings.gaps
        ],
    }
    return _as_dead_heat(content, inputs, forecast) if dead_heat else content


def _players(inputs: Inputs, forecast: Forecast) -> list[PlayerPrediction]:
    """In the order of the leaderboard."""
    standings, top = forecast.standings, forecast.top
    win, top_5, top_10, top_20, make_cut = map(
        rounded, (forecast.win, top[5], top[10], top[20], forecast.make_cut)
    )
    players: list[PlayerPrediction] = [
        {
            "id": player.id,
            "name": player.name,
            "status": standings.player_status[row],
            "position": standings.position[row],
            "to_par": standings.to_par[row],
            "today": standings.today[row],
            "round": standings.round[row],
            "thru": standings.thru[row],
            "win": win[row],
            "top_5": top_5[row],
            "top_10": top_10[row],
            "top_20": top_20[row],
            "make_cut": make_cut[row],
        }
        for row, player in enumerate(inputs.definition.players)
    ]
    for player, points in zip(players, standings.points or (), strict=False):
        player["points"] = points
    return sorted(players, key=_board_order)


def _as_dead_heat(content: Predictions, inputs: Inputs, forecast: Forecast) -> Predictions:
    """Changed in place, which is far quicker than making it afresh."""
    top_5, top_10, top_20 = (rounded(forecast.top_dead_heat[places]) for places in (5, 10, 20))
    rows = inputs.tournament.player_index
    for player in content["players"]:
        row = rows[player["id"]]
        player["top_5"], player["top_10"], player["top_20"] = top_5[row], top_10[row], top_20[row]
    content["dead_heat"] = True
    return content


def _board_order(player: PlayerPrediction) -> tuple[bool, int, float]:
    if player["position"] is not None:
        return False, player["position"], -player["win"]
    score = -player["points"] if "points" in player else player["to_par"]
    return True, player["status"] != "cut", score


def _cut_line(forecast: Forecast) -> list[CutLine]:
    lines = sorted(forecast.cut_line)
    chances = zip(lines, rounded(np.array([forecast.cut_line[n] for n in lines])), strict=True)
    if forecast.standings.points is None:
        return [{"to_par": line, "probability": chance} for line, chance in chances]
    return [{"points": line, "probability": chance} for line, chance in chances]


def _distributions(inputs: Inputs) -> Distributions:
    priors = inputs.priors.players
    return {
        "tournament_id": inputs.tournament_id,
        "players": [
            {"id": p.id, "name": p.name, "skill": priors[p.id].skill, "source": priors[p.id].source}
            for p in inputs.definition.players
        ],
    }


def _document(content: Predictions | Distributions) -> Document:
    return Document(orjson.dumps(content, option=orjson.OPT_UTC_Z | orjson.OPT_SERIALIZE_NUMPY))
