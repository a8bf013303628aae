"""Following players through time. Each row gets what the player's earlier rows alone say."""

import numpy as np

from sim_core.arrays import Floats, Ints
from sim_core.jit import exact_kernel
from sim_core.ratings.parameters import YEAR, Filter


def earlier_sums(
    player: Ints, clock: Floats | Ints, values: Floats, half_life: Floats | float
) -> Floats:
    """Each column's sum over earlier rows, halved for every `half_life` that `clock` has run."""
    rates = np.full(values.shape[1], np.log(2)) / half_life
    return _earlier_sums(
        np.diff(player, prepend=-1) != 0,
        np.asarray(clock, np.float64),
        np.ascontiguousarray(values, np.float64),
        rates,
    )


def filtered(
    player: Ints, day: Ints, rounds: Ints, means: Floats, noise: Filter
) -> tuple[Floats, Floats]:
    """A Kalman filter's forecast of each column of `means`, and the variance of its error.

    Skill is a lasting part plus form. The first starts at 0 and drifts; the second fades. A row
    measures their sum, with the noise of one week and of its `rounds`. The gains do not depend
    on the measurements, so all columns share them.
    """
    return _filtered(
        np.diff(player, prepend=-1) != 0,
        np.asarray(day, np.float64),
        noise.week_variance + noise.round_variance / np.maximum(rounds, 1),
        np.ascontiguousarray(means, np.float64),
        float(noise.newcomer_variance),
        noise.drift_variance / YEAR,
        float(noise.form_variance),
        float(noise.form_days),
    )


@exact_kernel
def _earlier_sums(debut: Ints, clock: Floats, values: Floats, rates: Floats) -> Floats:
    sums = np.zeros(values.shape)
    for row in range(1, len(debut)):
        if not debut[row]:
            for column in range(len(rates)):
                kept = np.exp(rates[column] * (clock[row - 1] - clock[row]))
                sums[row, column] = kept * (sums[row - 1, column] + values[row - 1, column])
    return sums


@exact_kernel
def _filtered(
    debut: Ints,
    day: Floats,
    noise: Floats,
    means: Floats,
    newcomer_variance: float,
    daily_drift: float,
    form_variance: float,
    form_days: float,
) -> tuple[Floats, Floats]:
    forecasts, variances = np.empty(means.shape), np.empty(len(debut))
    lasting, form = np.zeros(means.shape[1]), np.zeros(means.shape[1])
    p_lasting = p_both = p_form = 0.0  # the covariance of the two parts' errors
    for row in range(len(debut)):
        if debut[row]:
            kept = 0.0
            for column in range(len(lasting)):
                lasting[column] = 0.0
            p_lasting = newcomer_variance
        else:
            days = day[row] - day[row - 1]
            kept = np.exp(-days / form_days)
            p_lasting += daily_drift * days
        p_both *= kept
        p_form = form_variance + kept**2 * (p_form - form_variance)
        variances[row] = p_lasting + 2 * p_both + p_form

        total = variances[row] + noise[row]
        lasting_gain, form_gain = (p_lasting + p_both) / total, (p_form + p_both) / total
        for column in range(len(lasting)):
            forecasts[row, column] = lasting[column] + kept * form[column]
            surprise = means[row, column] - forecasts[row, column]
            lasting[column] += lasting_gain * surprise
            form[column] = kept * form[column] + form_gain * surprise
        p_lasting -= lasting_gain**2 * total
        p_both -= lasting_gain * form_gain * total
        p_form -= form_gain**2 * total
    return forecasts, variances
