"""The kernel's plain twin: every hole of every simulation is drawn from the ordered logit.

It takes the posterior and the field as given, and shares no table, draw or ranking with the kernel.
"""

import numpy as np
from scipy.special import expit

from sim_core.holes import OUTCOMES
from sim_core.rules.cards import as_shown, hole_score
from sim_core.simulate.plan import hole_chances, playoff_weights, withdrawal_probits

SHIFTS = np.linspace(-4, 4, 81)


def simulate(situation, sims, seed=0):
    rng = np.random.default_rng(seed)
    field, posterior, rules = situation.field, situation.posterior, situation.model.players
    knots, cut, players = posterior.knots, field.cut, len(field.start)
    skill_error = rng.normal(0, np.sqrt(posterior.skill_variance), (sims, players))
    errors = posterior.conditions_errors
    steady, weather = (
        rng.multivariate_normal(np.zeros(len(part)), part, sims)
        for part in (errors.steady, errors.weather)
    )
    volatility = rng.lognormal(-(errors.log_sd**2) / 2, errors.log_sd, (sims, 1))
    conditions = steady + np.sqrt(volatility) * weather
    holes = rng.normal(0, np.sqrt(posterior.hole_variance), (sims, *posterior.hole_variance.shape))
    holes -= holes.mean(-1, keepdims=True)
    conditions, holes = np.asfortranarray(conditions), np.asfortranarray(holes)  # read by column

    total = np.tile(field.start.astype(float), (sims, 1))
    playing, mdf = np.ones((sims, players), bool), np.zeros((sims, players), bool)
    result = {}
    for number in range(field.rounds):
        playing &= field.last_round > number
        behind = total - np.where(playing, total, np.inf).min(1, keepdims=True)
        behind = np.nan_to_num(behind, neginf=0)
        pressure = rules.pressure(field.rounds)[number] * rules.nearness(behind)
        for player in np.flatnonzero(field.last_round > number):
            card = np.array([player]), np.array([number])
            total[:, player] += situation.cards.score[player, number]
            if not field.remaining[player, number].any():
                continue
            form = rng.normal(0, np.sqrt(posterior.form_variance[player, number]), sims)
            form += skill_error[:, player] * (1 - posterior.form_by_skill[player, number])
            above = 1 - hole_chances(situation, *card)[0].cumsum(-1)[:, :-1]
            for hole in np.flatnonzero(field.remaining[player, number]):
                left, share = knots.left[player, number, hole], knots.share[player, number, hole]
                weather = (1 - share) * conditions[:, left] + share * conditions[:, left + 1]
                strokes = holes[:, knots.session[player, number], hole]
                strokes = strokes + (weather + pressure[:, player] - form) / 18
                logit = np.log(above[hole] / (1 - above[hole]))
                moves = expit(logit + SHIFTS[:, None]).sum(1) - above[hole].sum()
                shift = np.interp(strokes, moves, SHIFTS)
                luck = rng.random(sims)
                outcome = (np.log(luck / (1 - luck)) - shift < logit[:, None]).sum(0)
                total[:, player] += hole_score(OUTCOMES[outcome], situation.tournament.scoring)
            probit = withdrawal_probits(situation, *card) + rules.discouragement(behind[:, player])
            playing[:, player] &= rng.normal(size=sims) > probit
        if cut and number + 1 == cut.after_round and field.made_cut is None:
            line = cut_line(total, playing, cut)
            playing &= total <= line
            result["make_cut"] = playing.mean(0)
            lines, counts = np.unique(line.astype(int), return_counts=True)
            shown = as_shown(lines, situation.tournament.scoring)
            result["cut_line"] = dict(zip(shown, counts / sims, strict=True))
            crowded = playing.sum(1, keepdims=True) > (cut.second_cut_above or players)
        elif cut and number == cut.after_round and field.second_cut_open:
            mdf = playing & (total > cut_line(total, playing, cut))
            mdf &= crowded if field.made_cut is None else True
            playing &= ~mdf
            total_when_cut = total.copy()

    order = np.where(playing & field.active, total, np.inf)
    if mdf.any():
        order[mdf] = 1000 + total_when_cut[mdf]
    leaders = order == order.min(1, keepdims=True)
    winner = (leaders * rng.random(order.shape) ** (1 / playoff_weights(situation))).argmax(1)
    order[np.arange(sims), winner] = -np.inf
    ahead = (order[:, None, :] < order[:, :, None]).sum(-1)
    tied = (order[:, None, :] == order[:, :, None]).sum(-1)
    placed = order < np.inf
    result["win"] = (ahead == 0).mean(0)
    for n in (5, 10, 20):
        result[f"top_{n}"] = (placed & (ahead < n)).mean(0)
        result[f"dead_heat_{n}"] = (placed * np.clip((n - ahead) / tied, 0, 1)).mean(0)
    return result


def cut_line(total, playing, cut):
    ranked = np.sort(np.where(playing, total, np.inf), axis=1)
    return np.maximum(ranked[:, cut.size - 1], ranked[:, 0] + (cut.within or 0))[:, None]
