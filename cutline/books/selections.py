"""What each written price is a bet on."""

import re
from collections import defaultdict
from contextlib import suppress
from functools import cache
from typing import TypeVar

from cutline.books.book import Markets, Selection
from cutline.books.market_names import MarketName, read_market, read_ties
from cutline.books.offers import Offer, Problems, UnreadableError
from cutline.inputs.book import BookOptions, Ties
from cutline.matching.likeness import Likeness, likeness
from cutline.matching.name import parsed
from cutline.matching.trimming import trimmed
from cutline.matching.typed import TypedNames
from cutline.matching.well_known import well_known_beside
from cutline.prices.pricer import Pricer
from cutline.replies.markets import Named
from sim_core.markets.groups import tee_groups
from sim_core.tournament import HOLES

Part = TypeVar("Part")

_TIE = re.compile(r"(?i)(the )?(tie|draw|x)")
_BETWEEN_NAMES = re.compile(r"(?i)\s+(?:vs?\.?|versus|and|&)\s+|[/;|]")
_HANDICAP = re.compile(r"\s*\(?([+-]\d+(?:[.,]\d+)?)\)?$")
_NEAREST = 3
_MOST_STROKES = 50


class Selector:
    def __init__(self, pricer: Pricer, options: BookOptions, problems: Problems) -> None:
        self._pricer, self._options, self._problems = pricer, options, problems
        self._names = {player.id: player.name for player in pricer.inputs.definition.players}
        self._typed = TypedNames(self._names, absent=well_known_beside(self._names.values()))
        # A history's odds have its own ids, which a feed's need not be.
        self._by_history_id = {
            known: player.id
            for player in pricer.inputs.definition.players
            for known in pricer.inputs.priors.history_ids(player)
        }
        self._groups = cache(lambda number: tee_groups(pricer.situation(), number))
        self._labelled: dict[tuple[str, ...], list[str]] = defaultdict(list)
        self.misspelt: dict[str, str] = {}  # whole names that might be somebody else's, as read

    def selections(self, offers: list[Offer]) -> list[Selection | None]:
        """None for one that cannot be read, whose faults are added to the problems."""
        for offer in offers:
            if offer.group and not _TIE.fullmatch(offer.player):
                self._labelled[offer.group, offer.market, offer.round].append(offer.player)
        found = [self._checked(offer) for offer in offers]
        tie_offered = {each.contest for each in found if each and each.player_id is None}
        return [each and self._with_ties(each, each.contest in tie_offered) for each in found]

    def markets(self, offers: list[Offer]) -> Markets:
        """Those that they name, with a price or without: a book may have suspended one."""
        found = set()
        for offer in {(each.market, each.round): each for each in offers}.values():
            with suppress(UnreadableError):
                named = read_market(offer.market)
                found.add((named.market, self._round(offer, named)))
        return found

    def _checked(self, offer: Offer) -> Selection | None:
        """A wrong market must not hide a wrong name, nor one wrong name another."""
        faults = []
        for name in offer.player, *self._written_opponents(offer):
            try:
                if not _TIE.fullmatch(name):
                    self._player(name)
            except UnreadableError as fault:
                faults.append(fault)
        try:
            return self._selection(offer)
        except UnreadableError as fault:
            faults.append(fault)
        for each in {str(each): each for each in faults}.values():
            self._problems.add(offer, each)
        return None

    def _selection(self, offer: Offer) -> Selection:
        named = read_market(offer.market)
        market, number = named.market, self._round(offer, named)
        ties = _agreed("rules for ties", named.ties, read_ties(offer.ties) if offer.ties else None)
        if market == "matchup":
            return self._matchup(offer, number, ties, named.group_size)
        if offer.opponents or offer.hole or _handicap(offer.handicap):
            raise UnreadableError(
                f"Only a matchup has opponents, a hole or a handicap, not {market}"
            )
        if market in ("win", "make_cut", "miss_cut"):
            ties = None  # a sheet may give its book's rule on every row
        elif ties in ("void", "lose"):
            raise UnreadableError(f"Ties in {market} are dead_heat or in_full, not {ties}")
        return Selection(market, self._player(offer.player), ties, number)

    def _round(self, offer: Offer, named: MarketName) -> int | None:
        last = self._pricer.inputs.definition.rounds
        number = _agreed("rounds", named.round, _counted("round", offer.round, last))
        if number is None and named.needs_round:
            number = self._options.round
            if number is None and self._pricer.snapshot().status != "scheduled":
                raise UnreadableError(f"Say which round '{offer.market}' is for", offer.market)
            number = number or 1
        if number is not None and named.market not in ("matchup", "round_leader"):
            raise UnreadableError(f"{named.market} is priced for the tournament, not for a round")
        return _counted("round", "" if number is None else str(number), last)

    def _matchup(
        self, offer: Offer, number: int | None, ties: Ties | None, size: int | None
    ) -> Selection:
        player = None if _TIE.fullmatch(offer.player) else self._player(offer.player)
        sides = [player] if player else []
        sides += [self._player(name) for name in self._written_opponents(offer)]
        if sides == [player] and number and size and not (offer.opponents or offer.group):
            sides = self._group_of(sides[0], number, size)
        players, hole = tuple(sorted(set(sides))), _counted("hole", offer.hole, HOLES)
        if len(players) < 2:
            raise UnreadableError(f"Name the opponents of '{offer.player}'", offer.player)
        if size and len(players) != size:
            names = ", ".join(self._names[each] for each in players)
            raise UnreadableError(f"'{offer.market}' needs {size} players, and has {names}")
        if hole and not number:
            raise UnreadableError("A matchup over one hole needs its round")
        if ties == "in_full" or (player is None and ties not in (None, "lose")):
            raise UnreadableError(f"Ties in this matchup cannot be {ties}")
        in_name = "" if offer.player in self._names else offer.player
        strokes = _handicap(offer.handicap) or _handicap_in_name(in_name)
        if strokes and len(players) > 2:
            raise UnreadableError("A handicap needs a matchup of two players")
        strokes = strokes if sides[0] == players[0] else -strokes + 0.0
        return Selection("matchup", player, ties, number, players, hole, strokes)

    def _with_ties(self, selection: Selection, tie_is_offered: bool) -> Selection:
        """Where the book is silent, its market's usual rule."""
        if selection.ties or selection.market in ("win", "make_cut", "miss_cut"):
            return selection
        if selection.market != "matchup":
            return selection._replace(ties=self._options.ties or "dead_heat")
        if tie_is_offered:
            return selection._replace(ties="lose")
        return selection._replace(ties="void" if len(selection.players) == 2 else "dead_heat")

    def _written_opponents(self, offer: Offer) -> list[str]:
        if not offer.opponents:
            return self._labelled.get((offer.group, offer.market, offer.round), [])
        return [
            name.strip()
            for text in offer.opponents
            for name in ([text] if text in self._names else _BETWEEN_NAMES.split(text))
            if name.strip()
        ]

    def _group_of(self, player_id: str, number: int, size: int) -> list[str]:
        """By the tee sheet, with himself first. A three-ball keeps one who has dropped out."""
        ids, row = list(self._names), self._pricer.inputs.tournament.player_index[player_id]
        for group in self._groups(number):
            rows = group.rows if len(group.rows) >= size else group.rows + group.absent
            if row in rows:
                return [player_id, *(ids[each] for each in rows)]
        return [player_id]

    def _player(self, text: str) -> str:
        if not text:
            raise UnreadableError("A price has no player")
        for id_ in text, text.removesuffix(".0"):  # as a data frame may write a number
            if known := id_ if id_ in self._names else self._by_history_id.get(id_):
                return known
        found = self._typed.find(_HANDICAP.sub("", text))
        if found.id:
            name, typed = self._names[found.id], trimmed(_HANDICAP.sub("", text))[-1]
            if len(parsed(typed).words) > 1 and likeness(typed, name) <= Likeness.NEAR:
                self.misspelt[typed] = name
            return found.id
        nearest: list[Named] = [
            {"id": each, "name": self._names[each]} for each in found.suggestions[:_NEAREST]
        ]
        names = ", ".join(each["name"] for each in nearest)
        cause = f"'{text}' matches no single player in the field"
        raise UnreadableError(cause + (names and f"; nearest: {names}"), text, nearest)


def _agreed(what: str, in_name: Part | None, in_column: Part | None) -> Part | None:
    if None not in (in_name, in_column) and in_name != in_column:
        raise UnreadableError(f"The price has two {what}: {in_name} and {in_column}")
    return in_column if in_name is None else in_name


def _counted(what: str, text: str, most: int) -> int | None:
    """Of "2", "2.0", "R2" or "Round 2"."""
    if not text:
        return None
    found = re.fullmatch(r"(?i)(?:r|rd|round|hole)? ?([0-9]{1,2})(?:[.,]0+|st|nd|rd|th)?", text)
    if not found or not 1 <= int(found[1]) <= most:
        raise UnreadableError(f"The {what} '{text}' is not from 1 to {most}", text)
    return int(found[1])


def _handicap(text: str) -> float:
    with suppress(ValueError):
        strokes = float(text.replace(",", ".").replace("\N{MINUS SIGN}", "-") or 0)
        if abs(strokes) <= _MOST_STROKES and (2 * strokes).is_integer():
            return strokes
    raise UnreadableError(f"The handicap '{text}' is not in whole or half strokes", text)


def _handicap_in_name(text: str) -> float:
    """A half can only be a handicap. A whole number may be his score."""
    found = re.search(r"[ (]([+-]\d+(?:[.,]\d+)?)\)?$", text)
    if found and _handicap(found[1]).is_integer():
        raise UnreadableError(f"If '{text}' has a handicap, give it a column of its own", text)
    return _handicap(found[1]) if found else 0.0
