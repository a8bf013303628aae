"""The RMIT mixture of three binomial round scores (2012). See docs/model/published-models.md.

Players are classed by the cut before rounds 1 and 2, and by the top 10 before later rounds. In
each stage a player is one who always, sometimes or never succeeds, and each class has its own
binomial. Bayes' rule moves his chances of each class after every round, real or simulated.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple, Self

import numpy as np
import polars as pl
from scipy.stats import binom

from sim_core.arrays import Floats, Ints
from sim_core.backtest import STAND_IN_PARS, Chances, RatedEvent
from sim_core.history import History
from sim_core.jit import kernel
from sim_core.past.checkpoints import Checkpoint
from sim_core.published.finish import UNPLACED, finish, settle
from sim_core.rules.cards import read_cards
from sim_core.rules.field import Field, read_field

STAGES = ("made_cut", "top_10")
SCORES = np.arange(-30, 71)  # of a round, to par; anything beyond counts as the end one

_OPENING_ROUNDS = 2
_PRIOR_STARTS = 2.0  # at the usual rate, behind every player's own
_PRIOR_ROUNDS = 10  # of everyone's scores, behind each class's own
_QUANTILES = 1 << 14
_UNLIKELY = 1e-9  # the likelihood of a score that a binomial rules out


class Binomial(NamedTuple):
    """A round's score to par is `lowest` plus a binomial count."""

    lowest: int
    trials: int
    chance: float

    @classmethod
    def matching(cls, scores: Floats, weights: Floats) -> Self:
        """By the mean and variance, and by the skew as far as leaves room for a very low round."""
        mean = np.average(scores, weights=weights)
        variance, third = (np.average((scores - mean) ** n, weights=weights) for n in (2, 3))
        variance = np.maximum(variance, 1.0)
        chance = np.clip((1 - third / variance) / 2, 0.2, 0.5)
        trials = round(variance / (chance * (1 - chance)))
        lowest = round(mean - trials * chance)
        return cls(lowest, trials, float((mean - lowest) / trials))

    def chances(self) -> Floats:
        """Of each of `SCORES`."""
        below = binom.cdf(SCORES[:-1] - self.lowest, self.trials, self.chance)
        return np.diff(np.asarray(below), prepend=0, append=1)


@dataclass(frozen=True)
class Rmit:
    """By stage."""

    binomials: tuple[tuple[Binomial, ...], ...]  # and then by class
    usual_rates: tuple[float, ...]  # of a player in his first starts of a year


@dataclass(frozen=True)
class RmitForecaster:
    event: RatedEvent
    model: Rmit
    rates: Floats  # by stage and player: his chance of making the cut, and then of a top 10

    def chances(self, sims: int) -> Iterator[Chances]:
        """Between round ends it holds its last forecast."""
        over = [self.event.rounds_over(moment) for moment in self.event.checkpoints]
        made = {rounds: settle(*self.simulate(rounds, sims)) for rounds in set(over)}
        return (made[rounds] for rounds in over)

    def simulate(self, rounds_over: int, sims: int) -> tuple[Field, Ints]:
        """The field, and every score to par by round, player and simulation."""
        moment = Checkpoint("", max(rounds_over, 1), np.inf if rounds_over else -np.inf)
        tournament, facts = self.event.known_at(moment)
        cards = read_cards(tournament, facts)
        field = read_field(tournament, facts, cards)
        chances = np.array([[each.chances() for each in stage] for stage in self.model.binomials])
        levels = (np.arange(_QUANTILES) + 0.5) / _QUANTILES
        quantiles = (chances.cumsum(-1)[..., None, :] < levels[:, None]).sum(-1)
        # The classes are the three ways in which two starts can go.
        rates = self.rates
        priors = np.stack([rates**2, 2 * rates * (1 - rates), (1 - rates) ** 2], -1)

        index = np.clip(cards.score.T, SCORES[0], SCORES[-1]) - SCORES[0]
        drawn = np.repeat(index[..., None].astype(np.int16), sims, -1)
        rng = np.random.default_rng(0)
        for number in range(rounds_over, field.rounds):
            stage, playing = int(number >= _OPENING_ROUNDS), field.remaining[:, number].any(-1)
            uniform = rng.random((2, playing.sum(), sims), np.float32)
            likelihood, rows = chances[stage] + _UNLIKELY, np.flatnonzero(playing)
            _play_round(priors[stage], likelihood, quantiles[stage], uniform, rows, number, drawn)
        drawn += (cards.score.T - index)[..., None].astype(np.int16)
        return field, drawn

    def score_by_placing(self, sims: int, places: int) -> tuple[Ints, Ints]:
        """The best final totals in order: by place and pre-event simulation, and the real ones."""
        simulated, _, _ = finish(*self.simulate(0, sims))
        real, _, _ = finish(*self.simulate(self.event.tournament.rounds, 1))
        places = min(places, int((real < UNPLACED).sum()), int((simulated < UNPLACED).sum(0).min()))
        return np.sort(simulated, 0)[:places], np.sort(real[:, 0])[:places]


@kernel
def _play_round(
    priors: Floats,
    likelihood: Floats,
    quantiles: Ints,
    uniform: Floats,
    playing: Ints,
    number: int,
    drawn: Ints,
) -> None:
    """Draw a class from the posterior given his rounds so far, and a score from its binomial."""
    for row, player in enumerate(playing):
        for sim in range(drawn.shape[2]):
            always, sometimes, never = priors[player, 0], priors[player, 1], priors[player, 2]
            for earlier in range(number):
                score = drawn[earlier, player, sim]
                always *= likelihood[0, score]
                sometimes *= likelihood[1, score]
                never *= likelihood[2, score]
            pick = uniform[0, row, sim] * (always + sometimes + never)
            kind = int(pick >= always) + int(pick >= always + sometimes)
            drawn[number, player, sim] = quantiles[kind, int(uniform[1, row, sim] * _QUANTILES)]


def fit_rmit(history: History) -> Rmit:
    """Each round is classed by how its player's calendar year went."""
    rounds = _rounds(history)
    season = ["player_id", pl.col("start_date").dt.year()]
    binomials, usual_rates = [], []
    for stage, opening in zip(STAGES, (True, False), strict=True):
        rate = pl.col(stage).mean().over(season)
        kind = (rate < 1).cast(pl.Int8) + (rate == 0).cast(pl.Int8)
        classed = rounds.with_columns(kind=kind.fill_null(-1))
        own = classed.filter((pl.col("round") <= _OPENING_ROUNDS) == opening)
        scores, kinds = (own if own.height else classed).select("to_par", "kind").to_numpy().T
        shared = _PRIOR_ROUNDS / len(scores)
        binomials.append(tuple(Binomial.matching(scores, (kinds == n) + shared) for n in range(3)))
        firsts = rounds.drop_nulls(stage).group_by(season).agg(pl.col(stage).first())[stage]
        usual_rates.append((float(firsts.sum()) + 1) / (len(firsts) + 2))
    return Rmit(tuple(binomials), tuple(usual_rates))


def rmit_forecasters(
    history: History, model: Rmit, events: Sequence[RatedEvent]
) -> Iterator[RmitForecaster]:
    """A player's rates are those of the 52 weeks before the event's."""
    starts = _rounds(history).unique(["event_id", "player_id"])
    for event in events:
        week = event.start_date - timedelta(event.start_date.weekday())
        year = starts.filter(pl.col("start_date").is_between(week - timedelta(364), week, "left"))
        counts = year.group_by("player_id").agg(
            pl.col(STAGES).sum(), pl.col(STAGES).count().name.suffix("_starts")
        )
        field = pl.DataFrame({"player_id": list(event.tournament.player_index)})
        field = field.join(counts, on="player_id", how="left", maintain_order="left").fill_null(0)
        rates = field.select(
            (pl.col(stage) + _PRIOR_STARTS * usual) / (pl.col(f"{stage}_starts") + _PRIOR_STARTS)
            for stage, usual in zip(STAGES, model.usual_rates, strict=True)
        )
        yield RmitForecaster(event, model, rates.to_numpy().T)


def _rounds(history: History) -> pl.DataFrame:
    """Finished rounds by date, with each of `STAGES` for that start, or null if it had none."""
    sheet, start = ["event_id", "course", "round"], ["event_id", "player_id"]
    pars = history.holes.group_by(sheet).agg(pl.col("par").sum())
    rounds = (
        history.cards.drop_nulls("total")
        .join(pars, on=sheet, how="left")
        .join(history.events.select("event_id", "start_date", "rounds", "cut_after"), on="event_id")
        .select(
            *start,
            *("start_date", "round", "rounds", "cut_after"),
            to_par=pl.col("total") - pl.col("par").fill_null(sum(STAND_IN_PARS)),
        )
    )
    played, cut_after = pl.col("played"), pl.col("cut_after")
    total = pl.when(played == pl.col("rounds")).then("to_par")
    starts = rounds.group_by(start).agg(
        pl.col("to_par").sum(), pl.col("rounds", "cut_after").first(), played=pl.len()
    )
    results = starts.select(
        *start,
        made_cut=pl.when(played >= cut_after).then(played > cut_after),
        top_10=total.rank("min").over("event_id") <= 10,
    )
    return rounds.join(results, on=start).sort("start_date", *start, "round")
