"""The history's names and weeks. A server with no history reads this too: it needs no polars."""

import re
import unicodedata
from datetime import date, timedelta

# A tournament of the service is stored under an id of its own, and so replaces no imported event.
SERVED = "tournaments/"


def plain(text: str) -> str:
    """Without case, spaces or punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFC", text).lower())


def tour_label(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).lower().split())


def week_of(day: date) -> date:
    """Its Monday. A rating knows what came before that."""
    return day - timedelta(day.weekday())
