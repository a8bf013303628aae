"""Everything that follows from the facts without simulating."""

from dataclasses import dataclass

from sim_core.facts import Facts
from sim_core.live.update import Posterior, update
from sim_core.model import Model
from sim_core.reprs import counted
from sim_core.rules.cards import Cards, read_cards
from sim_core.rules.field import Field, read_field
from sim_core.rules.playoff import Playoff, read_playoff
from sim_core.rules.standings import Standings, read_standings
from sim_core.tournament import Tournament


@dataclass(frozen=True)
class Situation:
    tournament: Tournament
    model: Model
    cards: Cards
    field: Field
    playoff: Playoff | None
    standings: Standings
    posterior: Posterior

    def __repr__(self) -> str:
        return f"<Situation: {self.summary()}>"

    def summary(self) -> str:
        players = counted(len(self.tournament.players), "player")
        return f"{players}, round {max(self.standings.round)}, {self.standings.status}"


def assess(tournament: Tournament, facts: Facts, model: Model) -> Situation:
    facts.check(tournament)
    cards = read_cards(tournament, facts)
    field = read_field(tournament, facts, cards)
    playoff = read_playoff(tournament, facts, cards, field)
    standings = read_standings(tournament, facts, cards, field, playoff)
    posterior = update(tournament, facts, cards, field, model)
    return Situation(tournament, model, cards, field, playoff, standings, posterior)
