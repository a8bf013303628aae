"""A forecast, and every market that follows from it. `docs/reference/markets.md` defines each."""

from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import asdict, dataclass, replace
from typing import Any, Self, Unpack

import polars as pl

from cutline.books.loading import Loaded
from cutline.errors import InvalidError
from cutline.inputs.batch import Batch
from cutline.inputs.book import KELLY_FRACTION
from cutline.inputs.margin import Margin
from cutline.inputs.matchup import MatchupSpec
from cutline.inputs.settlement import SettlementQuery
from cutline.inputs.to_core import Inputs
from cutline.library import pools, tables
from cutline.library.arguments import OneRound, Places, Players, QuoteArguments
from cutline.library.blas import one_blas_thread
from cutline.library.bodies import Json, checked, checked_supposition
from cutline.library.books import BookArguments, Prices, loaded_book, value_frame
from cutline.library.frames import Frame
from cutline.library.matchups import Matchup, groups_frame, priced_matchup
from cutline.library.settlement import settlement_frame
from cutline.library.tables import NAMED
from cutline.pools.drafts import Reading
from cutline.prices import markets
from cutline.prices.holes import hole_stats
from cutline.prices.next_shot import next_shots
from cutline.prices.pricer import Pricer
from cutline.prices.strokes_gained import strokes_gained
from cutline.prices.what_if import supposing, what_if
from cutline.replies.markets import Payouts, Price
from cutline.replies.predictions import MarketStatus
from cutline.replies.writes import Candidate, MatchedId, UnmatchedId, matched_ids, unmatched_ids
from sim_core.markets.odds import OddsFormat
from sim_core.reprs import counted


@dataclass(frozen=True, repr=False)
class WinningScore:
    scores: pl.DataFrame
    margins: pl.DataFrame
    playoff: Price

    def __repr__(self) -> str:
        likeliest = self.scores.sort("probability", descending=True)["score"].first()
        return f"<WinningScore: likeliest {likeliest!r}; playoff {self.playoff['probability']:.1%}>"


class Forecast:
    """What `cutline.forecast` returns. Every market comes from the same simulations."""

    def __init__(self, inputs: Inputs, threads: int) -> None:
        self._pricer = Pricer(inputs, inputs.definition.sims, threads=threads)
        self._snapshot = self._pricer.snapshot()
        self._pool = pools.LastPool()

    def __repr__(self) -> str:
        snapshot = self._snapshot
        best = sorted(snapshot.players, key=lambda player: -player.win)[:3]
        return (
            f"<Forecast of {snapshot.name}: {snapshot.status}, "
            f"{counted(len(snapshot.players), 'player')}; to win: "
            f"{', '.join(f'{player.name} {player.win:.1%}' for player in best)}>"
        )

    @property
    def status(self) -> str:
        """The event's, as in a snapshot."""
        return self._snapshot.status

    @property
    def market_status(self) -> MarketStatus:
        """As in a snapshot, though the library has no clock by which scores could be stale."""
        return self._snapshot.market.status

    def with_margin(self, margin: float) -> Self:
        """The same forecast, with a `quote` beside each price. 0.05 is an overround of 5%."""
        quoting = copy(self)
        quoting._pricer = replace(self._pricer, margin=checked(Margin, {"margin": margin}).margin)
        return quoting

    @one_blas_thread()
    def settlement(
        self, markets: str | Iterable[str] = (), *, matchups: Iterable[MatchupSpec | Json] = ()
    ) -> pl.DataFrame:
        """Each selection that is won, lost, void or a dead heat; by default, of every market."""
        asked = {
            "markets": [markets] if isinstance(markets, str) else markets,
            "matchups": matchups,
        }
        return settlement_frame(self._pricer, checked(SettlementQuery, asked))

    @property
    def warnings(self) -> list[str]:
        """What is odd about the scores or the result, as in a snapshot."""
        return list(self._snapshot.warnings)

    def to_frame(
        self,
        *,
        dead_heat: bool = False,
        odds_format: OddsFormat | None = None,
        standard_error: bool = False,
    ) -> pl.DataFrame:
        """The leaderboard, with the columns of a snapshot's players."""
        pricer = self._quoting(odds_format, dead_heat=dead_heat, standard_error=standard_error)
        content = self._snapshot.predictions(dead_heat)
        pricer.quoter.annotate(content, standard_error)
        parts = ["standard_error"] if standard_error else []
        shots = bool(self._pricer.inputs.facts.shots)
        return tables.players(content["players"], content["scoring"], parts, odds_format, shots)

    def skills(self) -> pl.DataFrame:
        """Each player's skill before play, and its `source`: given, rating or newcomer."""
        rows = ({**each, **asdict(each["skill"])} for each in self._snapshot.distributions)
        return tables.table(rows, NAMED | {"source": pl.String} | tables.SKILL)

    def unmatched(self) -> pl.DataFrame:
        """The players whose ids the history has for somebody else, or whose names are near."""
        inputs = self._pricer.inputs
        rows = (each.model_dump() for each in unmatched_ids(inputs.definition, inputs.priors))
        nearest = pl.List(pl.Struct(dict.fromkeys(Candidate.model_fields, pl.String)))
        columns = dict.fromkeys(UnmatchedId.model_fields, pl.String)
        return tables.table(rows, columns | {"nearest": nearest})

    def matched(self) -> pl.DataFrame:
        """The players whom the history has under other ids, with both names."""
        inputs = self._pricer.inputs
        rows = (each.model_dump() for each in matched_ids(inputs.definition, inputs.priors))
        return tables.table(rows, dict.fromkeys(MatchedId.model_fields, pl.String))

    def gaps(self) -> pl.DataFrame:
        """The holes missing behind a player's latest score. They are simulated while in play."""
        schema = {"player_id": pl.String, "round": pl.Int64, "hole": pl.Int64}
        return tables.table(self._snapshot.predictions(False)["gaps"], schema)

    def cut_line(self, *, odds_format: OddsFormat | None = None) -> pl.DataFrame:
        """Each score's chance of being the worst that makes the cut."""
        content = self._snapshot.predictions(False)
        self._quoting(odds_format).quoter.annotate(content, errors=True)
        unit = "points" if content["scoring"] == "stableford" else "to_par"
        return tables.prices(content["cut_line"], {unit: pl.Int64}, odds_format)

    @one_blas_thread()
    def top(self, places: int, *, odds_format: OddsFormat | None = None) -> pl.DataFrame:
        """Each player's chance of finishing in the first so many places."""
        found = markets.top(self._quoting(odds_format), checked(Places, {"places": places}).places)
        return tables.placings(found["players"], odds_format)

    @one_blas_thread()
    def round_leader(self, round: int, *, odds_format: OddsFormat | None = None) -> pl.DataFrame:
        """Each player's chance of leading after a round."""
        number = checked(OneRound, {"round": round}).round
        found = markets.round_leader(self._quoting(odds_format), number)
        return tables.placings(found["players"], odds_format)

    @one_blas_thread()
    def finish(
        self, players: str | Iterable[str] | None = None, *, odds_format: OddsFormat | None = None
    ) -> pl.DataFrame:
        """The chance of each finishing position. A null one is a missed cut or an early exit."""
        found = markets.finishes(self._quoting(odds_format), self._rows(players))
        prices = [[*player["positions"], player["no_position"]] for player in found]
        return tables.players_prices(found, prices, "position", odds_format)

    @one_blas_thread()
    def score(
        self,
        players: str | Iterable[str] | None = None,
        *,
        round: int | None = None,
        odds_format: OddsFormat | None = None,
    ) -> pl.DataFrame:
        """The chance of each final total, or score in one round. A null one is unfinished."""
        pricer, number = self._quoting(odds_format), _round(round)
        found = [markets.player_scores(pricer, row, number) for row in self._rows(players)]
        prices = [[*player["scores"], player["unfinished"]] for player in found]
        return tables.players_prices(found, prices, "score", odds_format)

    @one_blas_thread()
    def winning_score(self, *, odds_format: OddsFormat | None = None) -> WinningScore:
        """The winning score, the winning margin and the chance of a playoff."""
        found = markets.winning_score(self._quoting(odds_format))
        return WinningScore(
            tables.prices(found["scores"], {"score": pl.Int64}, odds_format),
            tables.prices(found["margins"], {"margin": pl.Int64}, odds_format),
            found["playoff"],
        )

    @one_blas_thread()
    def matchup(
        self,
        players: Iterable[str] = (),
        *,
        countries: str | Iterable[str] = (),
        round: int | None = None,
        hole: int | None = None,
        handicaps: Iterable[float] = (),
        odds_format: OddsFormat | None = None,
    ) -> Matchup:
        """Who does best of two or more players, over the tournament, a round or a hole."""
        terms = {"players": players, "round": round, "hole": hole, "handicaps": handicaps}
        return priced_matchup(self._quoting(odds_format), countries, **terms)

    @one_blas_thread()
    def groups(
        self, round: int | None = None, *, odds_format: OddsFormat | None = None
    ) -> pl.DataFrame:
        """A row for each player of each group on a round's tee sheet; by default, the current."""
        return groups_frame(self._quoting(odds_format), _round(round))

    @one_blas_thread()
    def prize_money(self, payouts: Iterable[float]) -> pl.DataFrame:
        """Each player's expected prize, given what each place pays."""
        found = markets.prize_money(self._pricer, checked(Payouts, {"payouts": payouts}).payouts)
        money = dict.fromkeys(("expected", "standard_error"), pl.Float64)
        return tables.table(found["players"], NAMED | money)

    @one_blas_thread()
    def pool(self, pool: pools.AnyPool, *, odds_format: OddsFormat | None = None) -> pl.DataFrame:
        """Each entry's standing and chances. `pool` is the body of a pool's PUT."""
        return pools.standings_frame(
            self._pool.priced(self._quoting(odds_format), pool), odds_format
        )

    def pool_rules(self, preset: str | None = None, **changes: Any) -> dict[str, Any]:
        """A pool with no entries yet. Its tiers and salaries are drawn from this forecast."""
        return pools.rules(self._pricer, preset, changes)

    def pool_entries(self, pool: pools.AnyPool, sheet: pools.Sheet) -> Reading:
        """The entries of a sheet, and its problems. `sheet` is a path, bytes or pasted text."""
        return pools.entries(self._pricer, pool, sheet)

    @one_blas_thread()
    def pool_golfers(self, pool: pools.AnyPool) -> pl.DataFrame:
        """Each picked golfer: how many picked him, and what he brings them."""
        return pools.golfers_frame(self._pool.priced(self._pricer, pool))

    @one_blas_thread()
    def pool_needs(self, pool: pools.AnyPool, entry_id: str) -> pl.DataFrame:
        """The golfers whose remaining play matters most to one entry."""
        return pools.needs_frame(self._pool.priced(self._pricer, pool), entry_id)

    @one_blas_thread()
    def book(self, prices: Prices, name: str = "", **options: Unpack[BookArguments]) -> Loaded:
        """A bookmaker's prices as of this forecast, so that a later one can tell the stale."""
        return loaded_book(self._pricer, prices, name, options)

    @one_blas_thread()
    def value(
        self, books: Mapping[str, Loaded | Prices], *, kelly: float = KELLY_FRACTION
    ) -> pl.DataFrame:
        """Each price of these books, by name, beside ours: its expected profit and a stake."""
        return value_frame(self._pricer, books, kelly)

    @one_blas_thread()
    def holes(self, round: int | None = None) -> pl.DataFrame:
        """How each hole is playing: a row for each course, round, hole and `wave`."""
        rows = (
            {**session, **hole, "wave": wave, **hole[wave]}
            for session in hole_stats(self._pricer, _round(round))["rounds"]
            for hole in session["holes"]
            for wave in ("all", "early", "late")
        )
        return tables.table(rows, tables.HOLES)

    @one_blas_thread()
    def next_shot(self, players: str | Iterable[str] | None = None) -> pl.DataFrame:
        """The chance of winning if the next shot is holed, and if not; by default, contenders'."""
        found = next_shots(self._pricer, [] if players is None else self._rows(players))
        return tables.table(found["players"], tables.NEXT_SHOT)

    @one_blas_thread()
    def strokes_gained(
        self, players: str | Iterable[str] | None = None, *, round: int | None = None
    ) -> pl.DataFrame:
        """By category, from shots: a row for each player and round, and a null round for all."""
        chosen = [] if players is None else self._rows(players)
        rows = (
            {**player, **gained}
            for player in strokes_gained(self._pricer, chosen, _round(round))["players"]
            for gained in (*player["rounds"], *([] if round else [player["event"]]))
        )
        return tables.table(rows, tables.STROKES_GAINED)

    @one_blas_thread()
    def what_if(
        self,
        batch: Batch | Json | Frame,
        *,
        dead_heat: bool = False,
        odds_format: OddsFormat | None = None,
    ) -> pl.DataFrame:
        """The leaderboard if this batch came too, with `win_before` and the like beside it."""
        pricer = self._quoting(odds_format, dead_heat=dead_heat)
        found = what_if(pricer, supposed := checked_supposition(batch), dead_heat)
        parts, shots = (
            ("before", "standard_error"),
            bool(pricer.inputs.facts.shots or supposed.shots),
        )
        return tables.players(found["players"], found["scoring"], parts, odds_format, shots)

    @one_blas_thread()
    def supposing(self, batch: Batch | Json | Frame) -> "Forecast":
        """The whole forecast, with every market, under the same supposition as `what_if` takes."""
        supposed = supposing(self._pricer, checked_supposition(batch))
        return Forecast(supposed.inputs, supposed.threads)

    def _quoting(self, odds_format: OddsFormat | None, **flags: bool) -> Pricer:
        checked(QuoteArguments, {"odds_format": odds_format, **flags})
        return replace(self._pricer, odds_format=odds_format)

    def _rows(self, players: str | Iterable[str] | None) -> list[int]:
        if players is None:
            return list(range(len(self._snapshot.players)))
        ids = checked(Players, {"players": [players] if isinstance(players, str) else players})
        try:
            return self._pricer.rows(ids.players)
        except InvalidError as error:  # the service's parameter is `player`
            raise InvalidError(error.detail, "players") from None


def _round(number: int | None) -> int | None:
    return None if number is None else checked(OneRound, {"round": number}).round
