"""Who is who in a history. An id is one player's only while his name agrees.

Tournaments reuse ids such as `p1`. The second player to come with one is kept as `p1~hisname`.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Self

import polars as pl

from cutline.errors import ConflictError
from cutline.matching.spelling import same_name, unrelated
from cutline.names import SERVED, plain
from sim_core.history import History

_MARK = "~"
_ENTRY = ["event_id", "player_id"]
_LISTED = 5  # clashes in one message
_OF_PLAYERS = "entries", "cards", "strokes_gained", "odds"


class People:
    """The names that each id has had. A name that is only the id is no name."""

    def __init__(self, names: Iterable[tuple[str, str]] = ()) -> None:
        """Pairs of an id and a name, the oldest first."""
        self._names: dict[str, list[str]] = {}
        self._sharers: dict[str, list[str]] = defaultdict(list)  # by the id that they came with
        for id_, name in names:
            self.add(id_, name)

    @classmethod
    def of(cls, entries: pl.DataFrame) -> Self:
        return cls(_named(entries).iter_rows())

    def add(self, id_: str, name: str) -> None:
        if name == id_:
            return
        if id_ not in self._names and _MARK in id_:
            self._sharers[id_.rpartition(_MARK)[0]].append(id_)
        if name not in (names := self._names.setdefault(id_, [])):
            names.append(name)

    def name(self, id_: str) -> str:
        return self._names.get(id_, [id_])[-1]

    def find(self, id_: str, name: str, taken: Collection[str] = ()) -> str:
        """The history's id for whoever comes with these. If he is new to it, it is nobody else's.

        `taken` are the ids of others in his event.
        """
        if name == id_:
            return id_
        # He may have been kept apart before an import gave him the id that he came with.
        if id_ not in self._names and (held := id_.rpartition(_MARK)[0]) not in taken:
            id_ = held if any(_apart(held, n) == id_ for n in self._names.get(held, ())) else id_
        ids = [each for each in (id_, *self._sharers.get(id_, ())) if each not in taken]
        found = [each for each in ids if name in self._names.get(each, ())]
        found = found[:1] or [each for each in ids if self.answers_to(each, name)]
        if len(found) == 1:
            return found[0]
        if id_ not in self._names:
            return id_
        own = _apart(id_, name)
        while own in taken or own in self._names:
            own += "+"
        return own

    def answers_to(self, id_: str, name: str) -> bool:
        """Only his fullest names count, or "A. Smith" would lead from Ann to Adam."""
        names = self._names.get(id_, [])
        return name in names or any(
            same_name(name, known)
            and not any(len(plain(n)) > len(plain(known)) and same_name(n, known) for n in names)
            for known in names
        )


def _apart(id_: str, name: str) -> str:
    return f"{id_}{_MARK}{plain(name)}"


def refuse_taken_ids(new: History, known: History) -> None:
    """An import's ids are trusted once stored, so it must not bring others under them."""
    if clashes := [
        f"  {id_} is {had} in the history, and {name} in the folder\n"
        for id_, had, name in taken_ids(new, known)
    ]:
        more = f"  and {len(clashes) - _LISTED} more\n" if len(clashes) > _LISTED else ""
        raise ConflictError(
            "Nothing was imported, because different players would share an id:\n"
            f"{''.join(clashes[:_LISTED])}{more}"
            "If the folder has ids of its own, import it with --source NAME, and its players are "
            "found by name. Or, if each is one player, import with --replace."
        )


def taken_ids(new: History, known: History) -> list[tuple[str, str, str]]:
    """Each id that `new` gives to an unrelated name, with the known name and the new.

    An event that is given again may rename its own players. A ranking may not, since another list
    can have its date.
    """
    id_, name, event_id = pl.col("player_id"), pl.col("player_name"), pl.col("event_id")
    entries, ranked = (
        known.entries.filter(~event_id.str.starts_with(SERVED)),
        _named(known.rankings),
    )
    others = entries.filter(~event_id.is_in(new.entries["event_id"].unique().implode()))
    imported = _named(ranked, entries)
    renamed = (
        _named(new.rankings, new.entries)
        .join(_named(ranked, others), on="player_id", how="semi")
        .join(imported, on=["player_id", "player_name"], how="anti")
        .join(imported.group_by(id_).agg(had=name.unique(maintain_order=True)), on="player_id")
        .sort(id_, name)
    )
    return [
        (each, had[-1], now)
        for each, now, had in renamed.iter_rows()
        if all(unrelated(now, old) for old in had)
    ]


def with_names_for_rankings(history: History) -> History:
    """Its rankings cut down to all that `taken_ids` reads of them."""
    return replace(history, rankings=_named(history.rankings))


def _named(*tables: pl.DataFrame) -> pl.DataFrame:
    """Each pair of an id and a name once, in order."""
    id_, name = pl.col("player_id"), pl.col("player_name")
    pairs = pl.concat(rows.lazy().select(id_, name) for rows in tables).filter(name != id_)
    return pairs.unique(maintain_order=True).collect(engine="streaming")


def told_apart(history: History) -> History:
    """With an id of his own for each player whom a tournament of the service gave another's.

    Imported events keep their ids. An import may come after the tournament, so this is done
    whenever the history is read.
    """
    served = pl.col("event_id").str.starts_with(SERVED)
    if (unsure := history.entries.filter(served)).is_empty():
        return history
    return _with_own_ids(history, unsure, People.of(history.entries.filter(~served)))


def joining(event: History, stored: History, vouched: Collection[str]) -> History:
    """One tournament as `stored` should keep it, so that whoever had an id first keeps it.

    The operator has said who the ids in `vouched` are. They rename nobody.
    """
    others = told_apart(stored).entries.join(event.events, on="event_id", how="anti")
    people, id_ = People.of(others), pl.col("player_id")
    names = {
        each: people.name(each)
        for each, name in event.entries.select(id_, "player_name").rows()
        if each in vouched and people.name(each) != each and not people.answers_to(each, name)
    }
    entries = event.entries.with_columns(
        player_name=id_.replace_strict(names, default=pl.col("player_name"))
    )
    unsure = entries.filter(~id_.is_in(list(vouched)))
    return _with_own_ids(replace(event, entries=entries), unsure, people)


def _with_own_ids(history: History, unsure: pl.DataFrame, people: People) -> History:
    """Find the players of the entries in `unsure`, the earliest event first."""
    fields = history.entries.join(unsure, on="event_id", how="semi")
    events = (
        unsure.group_by("event_id")
        .agg("player_id", "player_name")
        .join(fields.group_by("event_id").agg(field="player_id"), on="event_id")
        .join(history.events.select("event_id", "start_date"), on="event_id")
        .sort("start_date", "event_id")
    )
    moves = []
    for event_id, ids, names, field, _ in events.iter_rows():
        taken = set(field)
        for id_, name in zip(ids, names, strict=True):
            taken.remove(id_)
            own = people.find(id_, name, taken)
            taken |= {id_, own}
            people.add(own, name)
            if own != id_:
                moves.append((event_id, id_, own))
    if not moves:
        return history
    moved = pl.DataFrame(moves, [*_ENTRY, "own"], orient="row")
    tables = {
        table: getattr(history, table)
        .join(moved, on=_ENTRY, how="left", maintain_order="left")
        .with_columns(player_id=pl.coalesce("own", "player_id"))
        .drop("own")
        for table in _OF_PLAYERS
    }
    return replace(history, **tables)
