"""From the posterior and the rules to the arrays that the kernel runs on."""

from functools import cache, lru_cache
from hashlib import blake2b
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, ndtri

from sim_core import holes
from sim_core.arrays import Bools, Floats, Ints
from sim_core.facts import MAX_STROKES
from sim_core.live.conditions import KNOTS
from sim_core.live.situation import Situation
from sim_core.model import FAR_BEHIND
from sim_core.rules import playoff
from sim_core.rules.cards import hole_score
from sim_core.rules.standings import counted_cards
from sim_core.simulate import kernel, totals
from sim_core.simulate.kernel_data import Plan
from sim_core.tournament import HOLES

_STATES = {"active": kernel.PLAYING, "mdf": kernel.MDF, "cut": kernel.CUT}


def make_plan(situation: Situation, seed: int) -> Plan:
    tournament, cards, field = situation.tournament, situation.cards, situation.field
    posterior, rules = situation.posterior, situation.model.players
    player, number = np.nonzero(field.remaining.any(-1))
    remaining, par = field.remaining[player, number], cards.par[player, number]
    card = np.full(cards.score.shape, -1)
    card[player, number] = np.arange(len(player))

    chances = hole_chances(situation, player, number)
    scores = hole_score(holes.OUTCOMES, tournament.scoring)
    table = totals.tabulate(chances, remaining, scores)
    # How far a shift of one stroke a round moves the latent.
    cost, bend = _response(chances, scores)
    by_stroke = table.per_unit * (cost * remaining).sum(1) / HOLES
    skill_sd = np.sqrt(posterior.skill_variance[player]) * (
        1 - posterior.form_by_skill[player, number]
    )
    form_variance = posterior.form_variance[player, number]
    shared = _shared(situation, player, number, seed)

    # Uncertainty widens a total, and must move its mean only as far as the scoring bends.
    noise = skill_sd**2 + form_variance + shared.variance
    of_holes = (
        noise[:, None] / HOLES**2 + posterior.hole_variance[posterior.knots.session[player, number]]
    )
    bent = table.per_unit * (bend * of_holes * remaining).sum(1)
    steps = table.steps + (table.lean * by_stroke**2 * noise - bent)[:, None]
    steps = np.pad(
        steps, ((0, 0), (0, -steps.shape[1] % kernel.STEP_GROUP)), constant_values=np.inf
    )
    latent = np.array([np.sqrt(1 + by_stroke**2 * form_variance), by_stroke * skill_sd, by_stroke])
    own, by_skill, by_stroke = (kernel.LATENT_UNIT * latent).astype(np.float32)
    then = np.array([_STATES.get(status, kernel.WITHDRAWN) for status in field.status], np.int16)
    if field.winner is not None:
        then[field.winner] = kernel.DECLARED_WINNER
    cut = field.cut
    return Plan(
        normals=_normals(),
        keys=np.array([_key(seed, "player", each.id) for each in tournament.players]),
        start=field.start.astype(np.int16),
        last_round=field.last_round,
        then=then,
        playoff_weight=playoff_weights(situation).astype(np.float32),
        known=(cards.score * counted_cards(field)).T[: field.rounds].astype(np.int16, order="C"),
        card=np.array(card.T, order="C"),
        own=own,
        by_skill=by_skill,
        by_stroke=by_stroke,
        group=shared.group,
        lowest=table.lowest.astype(np.int16),
        steps=np.floor(steps * kernel.LATENT_UNIT).clip(max=32767).astype(np.int16),
        step_count=np.isfinite(steps).sum(1),
        withdrawal=withdrawal_probits(situation, player, number).astype(np.float32),
        best=(hole_score(1 - par, tournament.scoring) * remaining).sum(1),
        worst=(hole_score(MAX_STROKES - par, tournament.scoring) * remaining).sum(1),
        knot_keys=shared.knot_keys,
        knot_factor=shared.knot_factor,
        on_knots=shared.on_knots,
        hole_keys=shared.hole_keys,
        on_holes=shared.on_holes,
        pressure=rules.pressure(field.rounds).astype(np.float32),
        pressure_reach=float(rules.pressure_reach),
        withdrawal_per_stroke=float(rules.withdrawal[2] if rules.withdrawal else 0),
        far_behind=FAR_BEHIND,
        cut_round=cut.after_round if cut and field.made_cut is None else 0,
        second_cut_round=cut.after_round + 1 if cut and field.second_cut_open else 0,
        cut_size=min(cut.size, len(then)) if cut else 0,
        cut_within=min(cut.within or 0, kernel.LINE_OFFSET // 2) if cut else 0,
        second_cut_above=(cut.second_cut_above or 0) if cut else 0,
    )


def hole_chances(situation: Situation, player: Ints, number: Ints) -> Floats:
    """For these cards, the chance of each outcome on each hole at the posterior means."""
    posterior = situation.posterior
    session = posterior.knots.session[player, number]
    remaining = situation.field.remaining[player, number]
    weather = _mean_over(posterior.weather[player, number], remaining)
    fit = posterior.by_par[player[:, None], holes.par_group(situation.cards.par[player, number])]
    # The mean score rises by this much for each unit of shift in the logit.
    slope = (0.25 / np.cosh(posterior.thresholds / 2) ** 2).sum(-1)
    to_par = posterior.hole_to_par.sum(-1)[session] + weather - fit.sum(1)
    return holes.card_chances(
        posterior.thresholds[session] + (fit / slope[session])[..., None],
        to_par - posterior.skill[player] - posterior.form[player, number],
        posterior.holes_variance[player],
    )


def withdrawal_probits(situation: Situation, player: Ints, number: Ints) -> Floats:
    """For a leader on each of these cards; nobody withdraws over a gap in his card."""
    probits, cut = situation.model.players.withdrawal, situation.field.cut
    if probits is None:
        return np.full(len(player), -np.inf)
    reached = situation.cards.reached
    holes_ahead = (HOLES - reached) * (np.cumsum(reached[:, ::-1], 1)[:, ::-1] == reached)
    whole_round = np.where(number < (cut.after_round if cut else 0), probits[0], probits[1])
    result: Floats = ndtri(ndtr(whole_round) * holes_ahead[player, number] / HOLES)
    return result


def playoff_weights(situation: Situation) -> Floats:
    """Players who tie for the lead win in proportion to these."""
    posterior, knots = situation.posterior, situation.posterior.knots
    last_hole = posterior.thresholds[np.lexsort((-knots.round, knots.course))[0], -1]
    aggregate = situation.tournament.playoff_aggregate_holes
    weights = playoff.strengths(last_hole, posterior.skill, aggregate)
    if situation.playoff and situation.field.winner is None:
        chances = playoff.playoff_chances(situation.playoff, last_hole, posterior.skill)
        weights[situation.playoff.players] = chances
    return weights


def _response(chances: Floats, scores: Ints) -> tuple[Floats, Floats]:
    """By card and hole: the slope and half the curvature of the mean score in mean strokes."""
    values = np.diff(scores)
    if (values == 1).all():
        return np.ones(1), np.zeros(1)
    above = 1 - np.cumsum(chances[..., :-1], axis=-1)
    density = above * (1 - above) + 1e-12
    slope = density @ values / density.sum(-1)
    bend = (density * (1 - 2 * above) * (values - slope[..., None])).sum(-1)
    return slope, bend / density.sum(-1) ** 2 / 2


class _Shared(NamedTuple):
    """The errors that cards share; see `Plan`."""

    group: Ints
    variance: Floats  # by card, in strokes a round
    knot_keys: Ints
    knot_factor: Floats
    on_knots: Floats
    hole_keys: Ints
    on_holes: Floats


def _shared(situation: Situation, player: Ints, number: Ints, seed: int) -> _Shared:
    posterior, knots = situation.posterior, situation.posterior.knots
    remaining, session = situation.field.remaining[player, number], knots.session[player, number]
    place = knots.left[player, number] + knots.share[player, number]
    # Cards with the same holes left at the same times face the same conditions.
    signature = (remaining * (place + 1) * np.sqrt(np.arange(2, HOLES + 2))).sum(1)
    _, first, group = np.unique(signature, return_index=True, return_inverse=True)
    remaining, session, place = remaining[first], session[first], place[first]

    own_knots = session * KNOTS + np.arange(KNOTS)[:, None]
    on_knots = np.zeros((len(first), len(posterior.conditions)))
    nearness = np.maximum(1 - abs(place - own_knots[..., None]), 0)
    on_knots[np.arange(len(first)), own_knots] = _mean_over(nearness, remaining)
    factor = np.linalg.cholesky(posterior.conditions_covariance)
    # Holes are measured against their course, so over a whole round their errors cancel.
    against_course = HOLES * remaining / remaining.sum(1, keepdims=True) - 1
    on_holes = against_course * np.sqrt(posterior.hole_variance[session])

    courses = situation.tournament.courses
    sessions = [(courses[c].id, r) for c, r in zip(knots.course, knots.round.tolist(), strict=True)]
    keys = np.array([[_key(seed, *each, n) for n in range(KNOTS + HOLES)] for each in sessions])
    return _Shared(
        group=group,
        variance=(((on_knots @ factor) ** 2).sum(1) + (on_holes**2).sum(1))[group],
        knot_keys=keys[:, :KNOTS].flatten(),
        knot_factor=factor.astype(np.float32, order="C"),
        on_knots=on_knots.astype(np.float32),
        hole_keys=np.ascontiguousarray(keys[session, KNOTS:]),
        on_holes=on_holes.astype(np.float32, order="C"),
    )


def _mean_over(values: Floats, remaining: Bools) -> Floats:
    mean: Floats = (values * remaining).sum(-1) / remaining.sum(-1)
    return mean


@lru_cache(maxsize=1 << 16)
def _key(*name: str | int) -> int:
    """Draws are keyed by name, so that adding a player leaves everyone else's alone."""
    return int.from_bytes(blake2b(ascii(name).encode(), digest_size=7).digest())


@cache
def _normals() -> Floats:
    """Evenly spaced normal quantiles in a fixed shuffle, wrapped so any start fills a block."""
    quantiles = ndtri((np.arange(kernel.NORMALS) + 0.5) / kernel.NORMALS)
    pool = np.random.RandomState(0).permutation(quantiles)  # RandomState's stream never changes
    return np.concatenate([pool, pool[: kernel.LANES]]).astype(np.float32)
