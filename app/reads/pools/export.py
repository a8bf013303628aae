"""A pool's standings as a spreadsheet."""

import csv
import io

from app.platform.spreadsheet import as_text
from app.reads.pools.boards import Ranked
from cutline.prices.market_state import MarketState

_HEADINGS = (
    *("position", "entry", "score", "win_chance", "prize_chance", "expected_payout"),
    *("final_payout", "missed_cost", "winning_score", "changed_after_lock", "market_status"),
)


def standings_csv(ranked: Ranked, market: MarketState) -> bytes:
    """With the mark by which Excel knows that it is UTF-8."""
    names = {each["id"]: each["name"] for each in ranked.standings["golfers"]}
    rows = ranked.rows(ranked.order)
    picks = max((len(row["players"]) for row in rows), default=0)
    writer = csv.writer(text := io.StringIO())
    writer.writerow([*_HEADINGS, *(f"golfer_{n}" for n in range(1, picks + 1))])
    for row in rows:
        cells = [
            *(row["position"], row["name"] or row["id"], row["score"]),
            *(row["win"]["probability"], row["paid"]["probability"], row["payout"]["expected"]),
            *(row["final_payout"], row["missed_cost"], row["winning_score"]),
            row["changed_at"] and row["changed_at"].isoformat(timespec="seconds"),
            market.status,
            *(names[id_] for id_ in row["players"]),
            *[None] * (picks - len(row["players"])),
        ]
        writer.writerow(as_text(cell) if isinstance(cell, str) else cell for cell in cells)
    return text.getvalue().encode("utf-8-sig")
