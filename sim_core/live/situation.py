"""Everything that follows from the facts without simulating."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from sim_core.facts import Facts
from sim_core.live.balls import BallChances, ball_chances
from sim_core.live.update import Posterior, update
from sim_core.model import Model
from sim_core.reprs import counted
from sim_core.rules.balls import Ball, read_balls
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
    balls: dict[int, Ball]  # by player's row, for those who have one in play

    def __repr__(self) -> str:
        return f"<Situation: {self.summary()}>"

    def summary(self) -> str:
        players = counted(len(self.tournament.players), "player")
        return f"{players}, round {max(self.standings.round)}, {self.standings.status}"

    @cached_property
    def ball_chances(self) -> BallChances:
        return ball_chances(self.balls, self.tournament, self.model, self.cards, self.posterior)

    def given_next_shot(self, row: int, holed: bool) -> Self:
        """Given only that he holes his next shot, or that he does not. Both must be possible."""
        ball = self.balls[row]
        ball = ball._replace(most=ball.fewest) if holed else ball._replace(fewest=ball.fewest + 1)
        return replace(self, balls=self.balls | {row: ball})


def assess(
    tournament: Tournament, facts: Facts, model: Model, posterior: Posterior | None = None
) -> Situation:
    """With a `posterior`, only the rules are read, and nothing is learnt from the facts."""
    facts.check(tournament)
    cards = read_cards(tournament, facts)
    field = read_field(tournament, facts, cards)
    playoff = read_playoff(tournament, facts, cards, field)
    balls = playoff.balls if playoff else read_balls(tournament, facts, cards, field)
    standings = read_standings(tournament, facts, cards, field, playoff, balls)
    posterior = posterior or update(tournament, facts, cards, field, model)
    return Situation(tournament, model, cards, field, playoff, standings, posterior, balls)
