"""The top of the ratings, for the command line."""

from datetime import UTC, datetime, timedelta

from rich.table import Table
from rich.text import Text

from cutline.history.directory import Directory
from cutline.history.schemas import one_side
from sim_core.model import Model
from sim_core.ratings.book import RatingBook
from sim_core.reprs import counted

SHOWN = 10


def leaders(directory: Directory, book: RatingBook, model: Model) -> tuple[str, Table | None]:
    """A line on what was rated, and the best of those who played in the history's last year."""
    as_of = max(datetime.now(UTC).date(), directory.complete_from)
    rated = directory.table(book, as_of)
    summary = f"Rated {counted(len(rated), 'player')} as of {as_of}, with model {model.name}."
    if not rated:
        return summary, None
    since = directory.complete_from - timedelta(weeks=52)
    table = Table("Player", "Id", box=None, pad_edge=False)
    for heading in "Strokes gained", "Uncertainty", "Last played":
        table.add_column(heading, justify="right")
    for each in [each for each in one_side(rated) if each.last_played >= since][:SHOWN]:
        skill = f"{each.skill.mean:+.2f}", f"{each.skill.mean_sd:.2f}"
        table.add_row(Text(each.name), Text(each.id), *skill, str(each.last_played))
    return summary, table
