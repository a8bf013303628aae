"""The formats of known events. No feed states a cut rule, and the rules change over the years."""

import re
from dataclasses import dataclass
from datetime import date

from cutline.inputs.definition import CutSpec

USUAL_CUT = 65
_SMALL_FIELD = 84  # or fewer: with no better knowledge, such an event has no cut
_TOP_65_FROM = date(2019, 9, 1)  # the PGA Tour's 2019-20 season


@dataclass(frozen=True)
class Format:
    names: str  # a pattern, searched for in the event's name in lower case
    cut: CutSpec | None
    first_year: int = 0
    last_year: int = 9999
    playoff_aggregate_holes: int = 1
    starting_strokes: bool = False
    stableford: bool = False
    major: bool = False


def _top(size: int, within: int | None = None, after_round: int = 2) -> CutSpec:
    return CutSpec(size=size, within=within, after_round=after_round)


_MASTERS = r"^(\d+ )?(the )?masters( tournament)?$"
_AMEX = "american express|desert classic|careerbuilder"

# The PGA Tour and the men's majors. The first that fits counts.
KNOWN = (
    Format(_MASTERS, _top(44, within=10), last_year=2012, major=True),
    Format(_MASTERS, _top(50, within=10), last_year=2019, major=True),
    Format(_MASTERS, _top(50), major=True),
    Format(r"^u\.?s\.? open", _top(60), last_year=2017, playoff_aggregate_holes=18, major=True),
    Format(r"^u\.?s\.? open", _top(60), playoff_aggregate_holes=2, major=True),
    Format(r"^pga championship", _top(70), playoff_aggregate_holes=3, major=True),
    Format(r"^the open( championship)?$", _top(70), playoff_aggregate_holes=4, major=True),
    Format(r"^the players", _top(65), first_year=2020, playoff_aggregate_holes=3),
    Format("genesis invitational|arnold palmer|memorial tournament", _top(50, 10), 2024),
    Format(_AMEX, _top(70, after_round=3), last_year=2019),
    Format(_AMEX, _top(65), 2021, 2021),
    Format(_AMEX, _top(65, after_round=3)),
    Format("pebble beach", _top(60), 2021, 2021),
    Format("pebble beach", _top(60, after_round=3), last_year=2023),
    Format("northern trust$|dell technologies", _top(70), 2017, 2019),
    Format("barracuda", _top(65), first_year=2020, stableford=True),
    Format("^tour championship", None, 2019, 2024, starting_strokes=True),
    Format("^tour championship|^bmw championship|sentry|hero world|zozo|baycurrent", None),
    Format("^wgc|^world golf championships", None),
    Format("fedex st. jude championship", None, first_year=2023),
    Format("pebble beach|rbc heritage|wells fargo|truist|travelers", None, first_year=2024),
)


def format_of(name: str, tour: str | None, day: date, field_size: int) -> Format:
    """A known event's, else what is usual for its tour and its size."""
    for known in KNOWN:
        listed = tour in (None, "pga") or (known.major and tour == "eur")  # majors count on both
        in_force = known.first_year <= day.year <= known.last_year
        if listed and in_force and re.search(known.names, name.lower()):
            return known
    if field_size <= _SMALL_FIELD or tour == "liv":
        return Format("", None)
    if tour in (None, "pga") and day < _TOP_65_FROM:
        return Format("", CutSpec(size=70, second_cut_above=78))
    return Format("", _top(70 if tour == "lpga" and day.year < 2023 else USUAL_CUT))
