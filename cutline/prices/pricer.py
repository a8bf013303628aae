"""What every market is worked out from: one tournament, as of one write, at so many simulations."""

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Protocol, Self, TypeVar

from cutline.errors import InvalidError
from cutline.inputs.to_core import Inputs
from cutline.prices.market_state import SETTLED, MarketState, market_state
from cutline.prices.quotes import Quoter
from cutline.prices.snapshot import Snapshot, make_snapshot
from cutline.replies.markets import Basis, Named
from sim_core.forecast import Forecast, simulate
from sim_core.live.situation import Situation, assess
from sim_core.markets.odds import OddsFormat
from sim_core.markets.sample import Sample
from sim_core.markets.settlement import Outcome
from sim_core.rules.result import PLACES
from sim_core.simulate.kernel_data import Plan
from sim_core.simulate.plan import make_plan

Result = TypeVar("Result")

_FEW_PLAYERS = 24


class Groundwork(NamedTuple):
    """What the making of a snapshot leaves, which its markets need not work out again."""

    inputs: Inputs
    situation: Situation
    plan: Plan
    snapshot: Snapshot


class Results(Protocol):
    """Where a pricer keeps what it has worked out."""

    def get(self, key: Hashable, make: Callable[[], Result]) -> Result: ...

    def groundwork(self, inputs: Inputs) -> Groundwork | None: ...

    def give_way(self) -> None:
        """Between the steps of a long job, so that more urgent work can go first."""


class AllResults:
    """It forgets nothing, so it suits one pricer and not a server."""

    def __init__(self, give_way: Callable[[], None] = lambda: None) -> None:
        self._give_way = give_way
        self._kept: dict[Hashable, Any] = {}

    def get(self, key: Hashable, make: Callable[[], Result]) -> Result:
        if key not in self._kept:
            self._kept[key] = make()
            self.give_way()
        result: Result = self._kept[key]
        return result

    def groundwork(self, inputs: Inputs) -> None:
        return None

    def give_way(self) -> None:
        self._give_way()


@dataclass(frozen=True, repr=False)
class Pricer:
    inputs: Inputs
    sims: int
    odds_format: OddsFormat | None = None
    results: Results = field(default_factory=AllResults)
    at_hand: Snapshot | None = None  # saves simulating, if it is the one wanted
    margin: float | None = None
    stale: bool = False  # by a server's clock
    settled: bool = False  # the market in hand is, though the event may not be
    threads: int = 1  # for simulating; no price depends on it

    @property
    def market(self) -> MarketState:
        return SETTLED if self.settled else market_state(self.inputs).when(self.stale)

    @property
    def quoter(self) -> Quoter:
        return Quoter(self.sims, self.odds_format, self.margin, self.market)

    def settled_if(self, decided: bool) -> Self:
        """For a market that the facts may decide before the event ends."""
        return replace(self, settled=True) if decided else self

    def situation(self) -> Situation:
        inputs = self.inputs
        if done := self.results.groundwork(inputs):
            return done.situation
        return self.results.get(
            ("situation", inputs.key),
            lambda: assess(inputs.tournament, inputs.facts, inputs.priors.model),
        )

    def plan(self) -> Plan:
        inputs = self.inputs
        if done := self.results.groundwork(inputs):
            return done.plan
        return self.results.get(
            ("plan", inputs.key), lambda: make_plan(self.situation(), inputs.definition.seed)
        )

    def forecast(self, places: Sequence[int] = PLACES) -> Forecast:
        """Simulated afresh at each call."""
        seed = self.inputs.definition.seed
        return simulate(self.situation(), self.sims, seed, self.threads, places, self.plan())

    def outcome(self) -> Outcome:
        inputs = self.inputs
        return self.results.get(
            ("outcome", inputs.key), lambda: Outcome(inputs.tournament, inputs.facts)
        )

    def sample(self, through: int | None = None, rows: Collection[int] | None = None) -> Sample:
        """The same simulations: perhaps without the rounds after `through`, or with only `rows`.

        A few players are quicker to keep than the field, but are of no use to the next question.
        So only the first question is given its own.
        """
        situation, seed = self.situation(), self.inputs.definition.seed
        last = through if through and through < situation.field.rounds else None

        def draw(kept: Collection[int] | None = None) -> Sample:
            return Sample.draw(situation, self.sims, seed, last, kept, self.threads, self.plan())

        if rows and len(rows) <= _FEW_PLAYERS:
            first = self._kept(("few", last), lambda: draw(rows))
            if set(rows) <= set(first.rows.tolist()):
                return first
        return self._kept(("sample", last), draw)

    def snapshot(self) -> Snapshot:
        inputs, done = self.inputs, self.results.groundwork(self.inputs)
        for made in self.at_hand, done and done.snapshot:
            if made and (made.seq, made.sims) == (inputs.seq, self.sims):
                return made
        return self._kept("snapshot", lambda: make_snapshot(inputs, self.forecast()))

    def basis(self) -> Basis:
        market = self.market
        basis: Basis = {
            "tournament_id": self.inputs.tournament_id,
            "seq": self.inputs.seq,
            "sims": self.sims,
            "scoring": self.inputs.definition.scoring,
            "market_status": market.status,
            "suspension": market.suspension,
        }
        if self.inputs.supposed:
            basis["hypothetical"] = True
        return basis

    def named(self, row: int) -> Named:
        player = self.inputs.definition.players[row]
        return {"id": player.id, "name": player.name}

    def rows(self, ids: list[str]) -> list[int]:
        index = self.inputs.tournament.player_index
        for place, player_id in enumerate(ids):
            if player_id not in index:
                raise InvalidError(f"'{player_id[:200]}' is not in the field", "player")
            if player_id in ids[:place]:
                raise InvalidError(f"'{player_id}' is listed twice", "player")
        return [index[player_id] for player_id in ids]

    def _kept(self, name: Hashable, make: Callable[[], Result]) -> Result:
        return self.results.get((name, self.inputs.key, self.sims), make)
