"""Keeping users' text from running as a formula when a CSV file is opened."""

import re

FORMULA = r"[' ]*[=+\-@\t\r]"  # apostrophes count, so that the one put in front can be taken off

_FORMULA, _NUMBER = re.compile(FORMULA), re.compile(r"[+-][0-9]+")


def as_text(cell: str) -> str:
    """With an apostrophe in front, if a spreadsheet would run it. A signed number stays one."""
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell
