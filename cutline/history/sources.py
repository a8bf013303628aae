"""Which source gave each id of a history. Two ids of one source are two people."""

from collections.abc import Mapping

import polars as pl

from cutline.history.connected import connected
from cutline.matching.name import parsed
from cutline.names import NUMBERS, OTHER_FORM, SERVED, id_form
from sim_core.history import History

MANY_NAMES = 5  # so many in two lists are not all namesakes
_NAMESAKES = 0.05  # of a list: far more than chance gives


def sources_of(history: History, names: Mapping[str, str]) -> dict[str, str]:
    """For each id that is not only in the service's tournaments. `names` is by id."""
    entries = history.entries.select("player_id", list="event_id")
    entries = entries.filter(~pl.col("list").str.starts_with(SERVED))
    ranked = history.rankings.filter(pl.col("player_id").is_first_distinct())
    ranked = ranked.select("player_id", list=pl.col("date").cast(pl.String))
    sources = _forms(pl.concat([entries, ranked]))
    for form in NUMBERS, OTHER_FORM:
        ids = [id_ for id_, each in sources.items() if each == form]
        known: set[str] = set()
        groups = _connected(entries.filter(pl.col("player_id").is_in(ids)))
        for n, group in enumerate(groups if len(groups) > 1 else ()):
            spellings = {parsed(names[id_]).letters for id_ in group if id_ in names}
            # The same players under other ids, and more than chance makes namesakes.
            if len(spellings & known) >= max(MANY_NAMES, _NAMESAKES * len(spellings)):
                sources |= dict.fromkeys(group, f"{form} {n}")
            known |= spellings
    return sources


def precedence(source: str) -> tuple[bool, str]:
    """A linked player goes by the id of his first source: ESPN's, then those with no prefix."""
    return source != NUMBERS, source


def _forms(lists: pl.DataFrame) -> dict[str, str]:
    """Each id's own, if some event or list has mostly such ids.

    If none has, as for one `smith-2` among names, it is the form of those that he came with.
    """
    firsts = dict(lists.unique("player_id", keep="first").iter_rows())
    forms = {id_: id_form(id_) for id_ in firsts}
    form = pl.col("player_id").replace_strict(forms, return_dtype=pl.String)
    counted = lists.with_columns(form=form).group_by("list", "form").len()
    usual = dict(counted.sort("len", "form").select("list", "form").iter_rows())
    leading = set(usual.values())
    return {
        id_: each if each in leading or ":" in id_ else usual[firsts[id_]]
        for id_, each in forms.items()
    }


def _connected(entries: pl.DataFrame) -> list[list[str]]:
    """The ids of each set of events that shares none with the rest, the largest first."""
    firsts = entries.group_by("player_id").agg(first=pl.col("list").min())
    pairs = entries.lazy().join(firsts.lazy(), on="player_id").select("list", "first").unique()
    group = pl.col("first").replace(connected(pairs.collect(engine="streaming").iter_rows()))
    groups = firsts.group_by(group).agg("player_id")
    return sorted(groups["player_id"].to_list(), key=lambda ids: (-len(ids), min(ids)))
