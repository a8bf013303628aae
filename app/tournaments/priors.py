"""Looking up what a definition leaves out: the model, players' skills and courses' records."""

from app.tournaments.definition import Definition
from app.tournaments.entry import PlayerPrior, Priors
from sim_core.model import Model
from sim_core.tournament import Skill

# An amendment that states none of these leaves the priors as they are.
INPUTS = frozenset({"players", "courses", "start_date", "tour"})


class PriorSource:
    def __init__(self, model: Model) -> None:
        self._model = model

    def resolve(self, definition: Definition, standing: Priors | None) -> Priors:
        """A tournament keeps the model that it began with. Called off the event loop."""
        model = standing.model if standing else self._model
        players = {
            player.id: PlayerPrior(Skill(**dict(player.skill)), "given")
            if player.skill
            else PlayerPrior(model.newcomer, "newcomer")
            for player in definition.players
        }
        return Priors(model, players)
