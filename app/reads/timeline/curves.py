"""A tournament's points as curves, and the few players whose curves tell its story."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

import numpy as np

from app.reads.timeline.point import FIGURES, NIGHT_SECONDS, Point
from cutline.inputs.to_core import Inputs
from cutline.replies.markets import Named
from cutline.replies.timeline import Comeback, Moment, Role, Story
from sim_core.markets.odds import shown_error
from sim_core.tournament import HOLES

_IN_DOUBT = 0.4  # how far from evens a chance may be


class Chart:
    """The points, laid out for the field as it is now."""

    def __init__(self, inputs: Inputs, points: list[Point]) -> None:
        self._inputs, self._points = inputs, points
        index = inputs.tournament.player_index
        # Those since removed from the field land in a last column, which is dropped.
        figures = np.full((len(points), len(FIGURES), len(index) + 1), np.nan, np.float32)
        for values, point in zip(figures, points, strict=True):
            values[:, [index.get(each, -1) for each in point.players]] = point.figures
        self._figures = dict(zip(FIGURES, figures[..., :-1].transpose(1, 2, 0), strict=True))
        self._win = np.nan_to_num(self._figures["win"])

    def moments(self) -> list[Moment]:
        times = np.array([point.last_score_at for point in self._points], float)
        closes = [*(np.diff(times) >= NIGHT_SECONDS).tolist(), False]
        return [
            {
                "seq": point.seq,
                "status": point.status,
                "holes": point.holes,
                "last_score_at": None
                if point.last_score_at is None
                else datetime.fromtimestamp(point.last_score_at, UTC),
                "close_of_play": closed,
                "updated_at": datetime.fromtimestamp(point.written_at, UTC),
                "sims": point.sims,
                "standard_error": shown_error(0.5, point.sims),
            }
            for point, closed in zip(self._points, closes, strict=True)
        ]

    def contenders(self, count: int) -> list[int]:
        """Alternately, the likeliest now and those who peaked highest."""
        now, peak = self._win[:, -1], self._win.max(1)
        in_turn = np.column_stack([np.lexsort((-peak, -now)), np.argsort(-peak, kind="stable")])
        return list(dict.fromkeys(in_turn.ravel().tolist()))[:count]

    def on_the_bubble(self, market: str, count: int) -> list[int]:
        """Those nearest evens, at the latest moment when that many were in doubt."""
        from_evens = np.nan_to_num(np.abs(self._figures[market] - 0.5), nan=1)
        in_doubt = np.minimum((from_evens < _IN_DOUBT).sum(0), count)
        if not in_doubt.any():
            return self.contenders(count)
        moment = np.flatnonzero(in_doubt == in_doubt.max())[-1]
        rows: list[int] = np.argsort(from_evens[:, moment], kind="stable")[:count].tolist()
        return rows

    def curves(self, row: int, markets: Sequence[str], dead_heat: bool) -> dict[str, Any]:
        found: dict[str, Any] = {**self._named(row)}
        for name in ("position", "score"):
            values = self._figures[name][row].tolist()
            found[name] = [int(value) if value == value else None for value in values]  # not NaN
        for market in markets:
            shared = dead_heat and market.startswith("top")
            found[market] = self._figures[f"{market}_dead_heat" if shared else market][row].copy()
        return found

    def story(self) -> Story:
        position, final = self._figures["position"][:, -1], self._points[-1].status == "final"
        winners = np.flatnonzero((self._win[:, -1] == 1) & final)
        seconds = np.flatnonzero((position == 2) & final).tolist()
        losers_peak = np.where(position == 1, 0, self._win.max(1))
        had_favourite = self._points[0].slot == 0 and self._inputs.is_mostly_rated
        return {
            "champion": self._role(winners[0]) if len(winners) else None,
            "runners_up": [self._role(row) for row in seconds],
            "favourite": self._role(int(self._win[:, 0].argmax())) if had_favourite else None,
            "collapse": self._role(int(losers_peak.argmax())) if losers_peak.any() else None,
            "comeback": self._comeback(winners[0]) if len(winners) else None,
        }

    def _comeback(self, row: int) -> Comeback | None:
        """From the last round only: before it, nearly every champion was a long shot."""
        holes = np.array([point.holes for point in self._points])
        last_round = (holes >= max(holes[-1] - HOLES, 1)) & np.isfinite(self._figures["win"][row])
        win = np.where(last_round, self._win[row], 1)
        if win[low := int(win.argmin())] == 1:
            return None
        position, point = self._figures["position"][row, low], self._points[low]
        return {
            **self._named(row),
            "win": float(str(win[low])),
            "position": None if np.isnan(position) else int(position),
            "seq": point.seq,
            "holes": point.holes,
        }

    def _role(self, row: int) -> Role:
        win, position = self._win[row], self._figures["position"][row, -1]
        peak = self._points[int(win.argmax())]
        return {
            **self._named(row),
            "position": None if np.isnan(position) else int(position),
            "opening_win": float(str(win[0])) if self._points[0].slot == 0 else None,
            "peak": {"win": float(str(win.max())), "seq": peak.seq, "holes": peak.holes},
        }

    def _named(self, row: int) -> Named:
        player = self._inputs.definition.players[row]
        return {"id": player.id, "name": player.name}
