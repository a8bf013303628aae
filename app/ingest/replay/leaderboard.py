"""A snapshot as a table in the terminal."""

from rich import box
from rich.table import Table
from rich.text import Text

from cutline.replies.predictions import CutLine, Market, PlayerPrediction, Predictions

_MARKETS: dict[Market, str] = {
    "win": "Win",
    "top_5": "Top 5",
    "top_10": "Top 10",
    "make_cut": "Cut",
}


def leaderboard(snapshot: Predictions, rows: int = 10) -> Table:
    # Text() keeps a name from being read as markup; the server refuses control characters.
    title = Text(f"{snapshot['name']}: {snapshot['status']}", style="bold")
    table = Table(
        title=title, caption=_cut_line(snapshot), box=box.SIMPLE_HEAD, padding=(0, 1, 0, 0)
    )
    for heading in ("Pos", "Player", "Score", "Round", "Thru", *_MARKETS.values()):
        table.add_column(heading, justify="left" if heading == "Player" else "right", no_wrap=True)
    positions = [player["position"] for player in snapshot["players"]]
    for player in snapshot["players"][:rows]:
        position = player["position"]
        tied = "T" if positions.count(position) > 1 else ""
        table.add_row(
            f"{tied}{position}" if position else player["status"].upper(),
            Text(player["name"]),
            _score(player),
            str(player["round"]),
            "F" if player["thru"] == 18 else str(player["thru"]),
            *(_percent(player[market]) for market in _MARKETS),
        )
    return table


def _cut_line(snapshot: Predictions) -> str:
    likeliest = sorted(snapshot["cut_line"], key=lambda line: -line["probability"])[:3]
    lines = ", ".join(f"{_score(line)} ({_percent(line['probability'])})" for line in likeliest)
    return lines and f"Cut line: {lines}"


def _score(row: PlayerPrediction | CutLine) -> str:
    if "points" in row:
        return f"{row['points']} pts"
    return f"{row['to_par']:+}" if row["to_par"] else "E"


def _percent(chance: float) -> str:
    if chance in (0, 1):
        return f"{chance:.0%}"
    return "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{chance:.1%}"
