"""Whether a history has enough in it to learn from."""

from sim_core.history import History
from sim_core.ratings.rounds import Rounds


def can_be_fitted(history: History) -> bool:
    return not history.cards.is_empty() and not Rounds.of(history).starts.debut.all()
