"""A snapshot in golf's terms. A browser test holds these to the page's own words."""

from collections import Counter
from datetime import UTC, datetime
from decimal import ROUND_HALF_UP, Decimal

from cutline.prices.snapshot import PlayerRow, Snapshot
from sim_core.tournament import HOLES

NONE = "\N{EN DASH}"
MARKET_NAMES = {
    "win": "Win",
    "top_5": "Top 5",
    "top_10": "Top 10",
    "top_20": "Top 20",
    "make_cut": "Make cut",
}
_LONG_SHOT = 0.001


def percent(chance: float) -> str:
    """Only a settled market reads as nothing or as 100%."""
    if chance in (0, 1):
        return "100%" if chance else NONE
    if not _LONG_SHOT <= chance <= 1 - _LONG_SHOT:
        return "<0.1%" if chance < _LONG_SHOT else ">99.9%"
    return f"{Decimal(100 * chance).quantize(Decimal('0.1'), ROUND_HALF_UP)}%"  # as browsers round


class Wording:
    def __init__(self, snapshot: Snapshot, stale: bool) -> None:
        self._snapshot, self._stale, players = snapshot, stale, snapshot.players
        self._round = max(each.round for each in players)
        self._sharing = Counter(each.position for each in players)
        self._lost = Counter((player_id, number) for player_id, number, _ in snapshot.gaps)
        self._has_head_starts = any(each.score and not _has_started(each) for each in players)
        self._is_unrated = 2 * sum(not each.rated for each in players) > len(players)
        self.is_stroke_play = snapshot.scoring != "stableford"

    def stage(self) -> str:
        active = [each for each in self._snapshot.players if each.status == "active"]
        unfinished = [each.round for each in active if self._holes(each) < HOLES]
        rounds = f"Round {self._round}"
        if min(unfinished, default=self._round) < self._round:
            rounds = f"Rounds {self._round - 1} and {self._round}"
        is_complete = not unfinished and all(each.round == self._round for each in active)
        return {
            "scheduled": "Not started",
            "live": f"{rounds} complete" if is_complete else rounds,
            "suspended": f"{rounds} suspended",
            "playoff": "Playoff",
            "final": "Final",
            "cancelled": "Cancelled",
        }[self._snapshot.status]

    def tags(self) -> list[str]:
        """What a reader must know before he trusts the figures."""
        snapshot = self._snapshot
        is_open = snapshot.status != "final"
        tags = {
            "Simulated: no player or score is real": snapshot.simulated,
            "Not a forecast yet: most players are unrated": self._is_unrated and is_open,
            "Scores include starting strokes": self._has_head_starts,
            "Some scores are in doubt": snapshot.warnings,
            "These figures may be out of date": self._stale,
            "Markets suspended": snapshot.market.fields()["market_status"] == "suspended",
        }
        return [text for text, applies in tags.items() if applies]

    def as_of(self) -> str:
        """A picture outlives its moment, so it says when that was."""
        scored_at = self._snapshot.last_score_at
        time = (scored_at or datetime.fromtimestamp(self._snapshot.written_at, UTC)).astimezone(UTC)
        return f"{'Scores to' if scored_at else 'As of'} {time.day} {time:%b %Y, %H:%M} UTC"

    def markets(self) -> list[str]:
        cut_is_open = any(each.make_cut % 1 for each in self._snapshot.players)
        return [name for name in MARKET_NAMES if name != "make_cut" or cut_is_open]

    def position(self, player: PlayerRow) -> str:
        if player.position is None:
            return player.status.upper()
        if not (_has_started(player) or self._has_head_starts):
            return NONE
        return f"{'T' if self._sharing[player.position] > 1 else ''}{player.position}"

    def score(self, player: PlayerRow) -> str:
        to_par = f"{player.score:+}" if player.score else "E"
        return (to_par if self.is_stroke_play else str(player.score)).replace("-", "\N{MINUS SIGN}")

    def thru(self, player: PlayerRow) -> str:
        holes = self._holes(player)
        if not (holes or player.ball) or (player.round < self._round and not self._is_late(player)):
            return NONE
        return "F" if holes == HOLES else str(player.thru)

    def note(self, player: PlayerRow) -> str:
        if self._is_late(player):
            return f"in round {player.round}"
        is_marked = not player.rated and not self._is_unrated and self._is_playing(player)
        return "unrated" if is_marked else ""

    def _holes(self, player: PlayerRow) -> int:
        return player.thru + self._lost[player.id, player.round]

    def _is_playing(self, player: PlayerRow) -> bool:
        is_over = self._snapshot.status in ("playoff", "final", "cancelled")
        return player.status == "active" and not is_over

    def _is_late(self, player: PlayerRow) -> bool:
        is_behind = player.round < self._round and self._holes(player) < HOLES
        return is_behind and self._is_playing(player)


def _has_started(player: PlayerRow) -> bool:
    return player.round > 1 or player.thru > 0 or player.ball is not None
