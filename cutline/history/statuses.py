"""How results sheets spell the end of a player's event: a status, or a position."""

import polars as pl

from cutline.names import plain

# Each says more than those after it: some sources mark all who left as cut.
SPELLINGS = {
    "wd": [
        *["wd", "wdn", "wdr", "withdrew", "withdrawn", "withdraw", "withdrawal"],
        *["dq", "dqd", "dsq", "disq", "disqualified"],
        *["dns", "did not start", "ns", "no show", "dnf", "did not finish"],
        *["rtd", "ret", "retd", "retired", "nr", "no return", "nc", "ncr", "no card"],
    ],
    "mdf": ["mdf", "made cut did not finish"],
    "cut": ["cut", "mc", "missed cut", "missed the cut"],
    "finished": ["finished", "f", "fin", "complete", "completed"],
}
_STATUSES = {plain(word): status for status, words in SPELLINGS.items() for word in words}

_POSITION = (
    r"(?i)^(?:t|tied?|=|p)?[\s-]*(\d[\d.,]*?)\.?(?:st|nd|rd|th)?\s*(?:t|=|\*|\((?:t|tied?)\))?$"
)


def status_in(text: pl.Expr) -> pl.Expr:
    """Null where the text is no status. Case, spaces and punctuation do not count."""
    word = text.str.to_lowercase().str.replace_all(r"[\W_]", "")
    return word.replace_strict(_STATUSES, default=None, return_dtype=pl.String)


def position_in(text: pl.Expr) -> pl.Expr:
    """The digits of 5, T5, =5, 5T or 5th. Null where the text is no position."""
    return text.str.replace(r"(?i)^(win|won|winner)$", "1").str.extract(_POSITION)
