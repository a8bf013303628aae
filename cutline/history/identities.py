"""One person for the ids that several sources give him.

Each source in turn is matched against the people so far, and then each of the service's
tournaments. A new field is matched as they are, so its result joins those who rated it.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby, product
from typing import Literal, NamedTuple

import polars as pl

from cutline.history.evidence import Evidence
from cutline.history.sources import precedence, sources_of
from cutline.matching.countries import countries_of
from cutline.matching.roster import Apart, Matches, Person, Roster
from cutline.names import OWGR, SERVED, UNKNOWN_TOUR, id_form
from sim_core.history import History
from sim_core.tours import is_womens_tour

Aliases = Mapping[str, str | None]  # who each id is, by another of his; None for nobody else
Basis = Literal["alias", "cards", "name", "unsure"]


class Link(NamedTuple):
    id: str
    same_as: str
    basis: Basis


class Identities:
    def __init__(self, history: History, aliases: Aliases) -> None:
        self.links: list[Link] = []  # with those that are only offered
        self.impossible: list[Link] = []  # aliases of two who played in one event
        self.roster = Roster()  # each under his main id
        self._people = _people(history)
        self.names = _latest_names(self._people)
        self._sources = sources_of(history, self.names)
        self._main: dict[str, str] = {}
        self._ids: dict[str, list[str]] = {id_: [id_] for id_ in self._people}  # by his main id
        self._alone = {id_ for id_, other in aliases.items() if other in (None, id_)}
        evidence = Evidence(history, self.names, self._sources)
        self._follow(aliases, evidence)
        imported = sorted(self._sources.keys() & self._ids, key=lambda i: (self._sources[i], i))
        by_source = {each: list(ids) for each, ids in groupby(imported, self._sources.__getitem__)}
        for source in sorted(by_source, key=precedence):
            self._add(by_source[source], (), {source}, evidence)
        for event_id, field in _served_fields(history):
            new = [id_ for id_ in field if id_ in self._ids and id_ not in self._main]
            shared = self._shared_sources([self._people[id_] for id_ in field]) if new else set()
            self._sources |= dict.fromkeys(new, min(shared, default=event_id))
            self._add(new, field, shared, evidence)
        del self._people

    def main_id(self, id_: str) -> str:
        """The one that he is rated under. An unknown id is its own."""
        return self._main.get(id_, id_)

    def main_ids(self) -> dict[str, str]:
        """By each other id."""
        return {id_: main for id_, main in self._main.items() if id_ != main}

    def other_ids(self, main: str) -> tuple[str, ...]:
        return tuple(self._ids.get(main, ())[1:])

    def name(self, main: str) -> str:
        return next(filter(None, map(self.names.get, self._ids.get(main, ()))), main)

    def match(self, field: Sequence[Person], vouched: Collection[str]) -> Matches:
        """Find those of a field whose ids are new, unless they are `vouched` to be new players."""
        new = [person for person in field if person.id not in self._main]
        taken = {self.main_id(person.id) for person in field}
        if not new:
            return Matches({}, {})
        sought = [person for person in new if person.id not in vouched]
        found = self.roster.match(sought, taken, self._apart(self._shared_sources(field))).found
        rest, taken = [each for each in new if each.id not in found], taken | {*found.values()}
        return Matches(found, self.roster.nearest(rest, taken))

    def _follow(self, aliases: Aliases, evidence: Evidence) -> None:
        """An id with an alias goes wherever the id that it names goes."""
        holders = {id_: id_ for id_ in self._ids}
        for id_, other in sorted(aliases.items()):
            a, b = holders.get(id_), holders.get(other or id_)
            if a == b or not other:  # as it is if the history has neither
                continue
            if not (a and b):  # one is not in the history yet, but may be in a field
                holders |= dict.fromkeys((id_, other), a or b or id_)
                self._ids[holders[id_]].append(other if a else id_)
            elif any(evidence.met(x, y) for x in self._ids[a] for y in self._ids[b]):
                self.impossible.append(Link(id_, other, "alias"))
            else:
                holders |= dict.fromkeys(self._ids[a], b)
                self._ids[b] += self._ids.pop(a)
                self.links.append(Link(id_, other, "alias"))

    def _add(
        self, new: list[str], field: Collection[str], sources: set[str], evidence: Evidence
    ) -> None:
        """`new` are ids of one list. The people of `field`, or of its `sources`, are others."""
        taken = {self.main_id(id_) for id_ in field}
        listed_apart = self._apart(sources, any_form=not field)

        def apart(person: Person, listed: Person) -> bool:
            return listed_apart(person, listed) or any(
                evidence.two_people(one, other)
                for one, other in product(self._ids[person.id], self._ids[listed.id])
            )

        by_cards = self._by_cards(new, taken, listed_apart, evidence)
        taken |= set(by_cards.values())
        sought = [self._people[id_] for id_ in new if id_ not in by_cards]
        by_name = self.roster.match(sought, taken, apart)
        self.links += (Link(id_, main, "cards") for id_, main in by_cards.items())
        self.links += (Link(id_, main, "name") for id_, main in by_name.found.items())
        self.links += (Link(id_, m, "unsure") for id_, ids in by_name.unsure.items() for m in ids)
        for id_ in new:
            main, ids = by_cards.get(id_) or by_name.found.get(id_, id_), self._ids[id_]
            if main != id_:
                self._ids[main] += self._ids.pop(id_)
            for each in ids:
                self._main[each] = main
                self.roster.add(self._people.get(each) or Person(each, []), main)

    def _by_cards(
        self, new: list[str], taken: set[str], apart: Apart, evidence: Evidence
    ) -> dict[str, str]:
        """Where a source has two ids for one player, the one with more cards is he."""
        votes = sorted(
            (-times, id_, self._main[other])
            for id_ in new
            for other, times in evidence.same_cards(id_).items()
            if other in self._main
        )
        found, used = dict[str, str](), set(taken)
        for _, id_, main in votes:
            if used.isdisjoint((id_, main)) and not apart(
                self._people[id_], self.roster.people[main]
            ):
                found[id_] = main
                used |= {id_, main}
        return found

    def _apart(self, sources: set[str], any_form: bool = False) -> Apart:
        """An id of another form than a field's others, such as `rory`, is not of their source."""

        def apart(person: Person, listed: Person) -> bool:
            return not self._alone.isdisjoint((person.id, listed.id)) or any(
                self._sources.get(id_) in sources
                and (any_form or id_form(id_) == id_form(person.id))
                for id_ in self._ids[listed.id]
            )

        return apart

    def _shared_sources(self, field: Sequence[Person]) -> set[str]:
        """Those whose ids the field uses: more of it is there by id than under another id."""
        lead = Counter[str | None]()
        for person in field:
            if person.id in self._main:
                lead[self._sources.get(person.id)] += 1
            else:
                namesakes = (main for name in person.names for main in self.roster.spelt(name))
                lead.subtract({self._sources.get(id_) for m in namesakes for id_ in self._ids[m]})
        return {source for source, count in lead.items() if source and count > 0}


def may_link(history: History, aliases: Aliases) -> bool:
    """False if nothing could link two ids, since one source gave them all. It reads no cards."""
    if aliases or history.events["event_id"].str.starts_with(SERVED).any():
        return True
    return len({*sources_of(history, _latest_names(_people(history))).values()}) > 1


def kinds_of_tour(tour: str | None) -> set[bool]:
    """As in `Person.on_womens_tours`."""
    return set() if tour in (None, UNKNOWN_TOUR) else {is_womens_tour(tour or "")}


def _people(history: History) -> dict[str, Person]:
    """What is known of each id. A name that is only the id is no name."""
    columns = "player_id", "player_name", "country"
    events = history.events.sort("start_date", "event_id").with_row_index("nth")
    entries = (
        history.entries.lazy()
        .join(events.lazy().select("event_id", "tour", "nth"), on="event_id")
        .group_by(*columns, "tour")
        .agg(pl.col("nth").min())
        .collect(engine="streaming")
        .sort("nth", "player_id")
    )
    listed = history.rankings.select(*columns, tour=pl.lit(None, pl.String))
    rows = pl.concat([listed.unique(maintain_order=True), entries.drop("nth")])
    kinds = {tour: kinds_of_tour(tour) for tour in rows["tour"].unique()}
    people: dict[str, Person] = {}
    for id_, name, country, tour in rows.iter_rows():
        if (person := people.get(id_)) is None:
            ranked_as_a_man = {False} if id_.startswith(OWGR) else set()
            person = people[id_] = Person(id_, [], set(), ranked_as_a_man)
        if name and name != id_ and name not in person.names:
            person.names.append(name)
        person.countries |= countries_of(country)
        person.on_womens_tours |= kinds[tour]
    return people


def _latest_names(people: Mapping[str, Person]) -> dict[str, str]:
    return {id_: each.names[-1] for id_, each in people.items() if each.names}


def _served_fields(history: History) -> list[tuple[str, list[str]]]:
    """The earliest first."""
    served = history.entries.filter(pl.col("event_id").str.starts_with(SERVED))
    fields = served.group_by("event_id").agg(pl.col("player_id").sort())
    dated = fields.join(history.events, on="event_id").sort("start_date", "event_id")
    return dated.select("event_id", "player_id").rows()
