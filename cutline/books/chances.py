"""Our chance of each selection, under its own rule for ties and for void bets."""

from collections.abc import Iterable
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

import numpy as np

from cutline.books.book import Selection
from cutline.inputs.to_core import Inputs
from cutline.prices.matchups import PricedBet, is_list, priced_bets
from cutline.prices.pricer import Pricer
from sim_core.forecast import Forecast
from sim_core.markets.matchups import Bet
from sim_core.markets.odds import shown_error
from sim_core.markets.player_outcome import OPEN, VOID
from sim_core.markets.scores import round_leaders
from sim_core.rules.result import PLACES
from sim_core.settled import rounded


class Chance(NamedTuple):
    probability: float  # the expected share of the payout, given that the bet stands
    void: float  # the chance that the stake is given back
    standard_error: float
    settled: bool


_VOID = Chance(0.0, 1.0, 0.0, True)


def play_so_far(inputs: Inputs) -> str:
    """It changes with any news of play or of the field, but not with ratings or adjustments."""
    facts, definition = inputs.facts, inputs.definition
    parts = (
        [player.id for player in definition.players],
        (definition.rounds, definition.cut, inputs.news_at, facts.winner_id),
        [sorted(each.items()) for each in (facts.exits, facts.playoff, facts.running_totals)],
        sorted(facts.official_cut or ()),
        sum(len(hole) for record in facts.shots.values() for hole in record.holes.values()),
    )
    scores = facts.strokes.tobytes() + facts.round_strokes.tobytes()
    return sha256(repr(parts).encode() + scores).hexdigest()[:12]


class Chances:
    """It is given every selection at once, so that each kind of market is simulated once."""

    def __init__(self, pricer: Pricer, selections: Iterable[Selection]) -> None:
        self._pricer, self._selections = pricer, list(dict.fromkeys(selections))
        self._rows = pricer.inputs.tournament.player_index
        self._player = pricer.outcome().player
        self._fields: dict[Selection, dict[str, float]] = {}
        self._found = {each: self._chance(each) for each in self._selections}

    def __getitem__(self, selection: Selection) -> Chance:
        return self._found[selection]

    def of_field(self, contest: Selection) -> dict[str, float]:
        """By player's id, for any market but a matchup."""
        if contest not in self._fields:
            self._fields[contest] = self._field(contest)
        return self._fields[contest]

    def _chance(self, selection: Selection) -> Chance:
        if not self._rows.keys() >= set(selection.golfers):
            return _VOID
        if selection.player_id is None or selection.players:
            return self._in_matchup(selection)
        decided = self._player(self._rows[selection.player_id])
        is_cut = selection.market.endswith("_cut")
        result = decided.made_cut if is_cut else decided.placing(selection.round)
        if result == VOID:
            return _VOID
        chance = self.of_field(selection.contest)[selection.player_id]
        return _chance(chance, 0.0, self._pricer.sims, decided=result != OPEN)

    def _field(self, contest: Selection) -> dict[str, float]:
        snapshot, dead_heat = self._pricer.snapshot(), contest.ties == "dead_heat"
        if contest.market == "win":
            return snapshot.chances("win")
        if contest.market.endswith("_cut"):
            made = snapshot.chances("make_cut")
            missed = rounded(1 - np.array(list(made.values())))
            return made if contest.market == "make_cut" else dict(zip(made, missed, strict=True))
        if contest.round:
            if contest.round > self._pricer.situation().field.rounds:
                return {}
            chances = round_leaders(self._pricer.sample(self._through), contest.round)[dead_heat]
        elif (places := _places(contest)) in PLACES:
            return snapshot.chances(contest.market, dead_heat)  # type: ignore[arg-type]
        else:
            win, tops = snapshot.chances("win"), self._other_tops
            counted = (tops.top_dead_heat if dead_heat else tops.top)[places]
            chances = np.maximum(counted, [win[each] for each in self._rows])
        return dict(zip(self._rows, rounded(chances), strict=True))

    @cached_property
    def _other_tops(self) -> Forecast:
        places = {_places(each) for each in self._selections if each.market.startswith("top_")}
        return self._pricer.forecast(sorted({5, *places}))

    @cached_property
    def _through(self) -> int | None:
        """The last round that a leader or a matchup needs simulated; None for the finish."""
        rounds = {each.round or 0 for each in self._selections if each.round or each.players}
        return None if 0 in rounds else max(rounds, default=None)

    @cached_property
    def _matchups(self) -> dict[Bet, PricedBet]:
        in_field = (each for each in self._selections if self._rows.keys() >= set(each.players))
        bets = list(dict.fromkeys(self._bet(each) for each in in_field if each.players))
        return dict(zip(bets, priced_bets(self._pricer, bets, self._through), strict=True))

    def _bet(self, selection: Selection) -> Bet:
        rows, strokes = tuple(self._rows[each] for each in selection.players), selection.handicap
        handicaps = (max(strokes, 0), max(-strokes, 0)) if strokes else ()
        return Bet(rows, selection.round, selection.hole, handicaps, not is_list(rows))

    def _in_matchup(self, selection: Selection) -> Chance:
        found, decided = self._matchups[bet := self._bet(selection)]
        if (outcomes := found.outcomes) is None:
            return _VOID._replace(settled=found.void == 1)
        void, chance = found.void, outcomes.tie
        if selection.player_id is not None:
            side = selection.players.index(selection.player_id)
            if self._player(bet.rows[side]).tally(bet.number).holes == VOID:  # in a list
                return _VOID
            if selection.ties != "void":
                chance = (outcomes.win if selection.ties == "lose" else outcomes.dead_heat)[side]
            else:
                void = 1 - (1 - void) * (1 - outcomes.tie)
                chance = 0.0 if outcomes.ties_void is None else outcomes.ties_void[side]
        chance, void = rounded(np.array([chance, void]))
        return _chance(chance, void, self._pricer.sims * (1 - void), decided)


def _chance(chance: float, void: float, sims: float, decided: bool) -> Chance:
    error = 0.0 if decided else shown_error(chance, sims)
    return Chance(chance, void, error, decided or (not void and chance in (0, 1)))


def _places(selection: Selection) -> int:
    return int(selection.market.removeprefix("top_"))
