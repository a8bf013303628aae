"""`cutline weighting`."""

from typing import Annotated

from typer import Option

from cutline.errors import InvalidError


def weighting(
    talent_variance: Annotated[float, Option(help="Of true talent at one moment.")],
    observed_variance: Annotated[float, Option(help="Of one period's result: talent plus noise.")],
    talent_correlation: Annotated[float, Option(help="Of talent from one period to the next.")],
    periods: Annotated[int, Option(help="How many rounds, days or seasons the sample has.")],
    observations_per_period: Annotated[float, Option(help="Behind one period's result.")] = 1,
    league_rate: Annotated[
        float | None, Option(help="The average, where the result is a rate of success.")
    ] = None,
) -> None:
    """Work out how fast to discount past results, and how far to regress them to the mean."""
    import math

    from sim_core.weighting import decay_factor, regression_constant

    sample = (observations_per_period, league_rate)
    try:
        decay = decay_factor(talent_variance, observed_variance, talent_correlation, periods)
        constant, fixed = (
            regression_constant(talent_variance, observed_variance, correlation, periods, *sample)
            for correlation in (talent_correlation, 1.0)
        )
    except ValueError as error:
        raise InvalidError(str(error)) from None
    print(f"Decay factor: {decay:.5f}")
    if 0 < decay < 1:
        print(f"Half-life: {math.log(0.5) / math.log(decay):,.1f} periods")
    print(f"Regression constant: {constant:,.1f} observations ({fixed:,.1f} with fixed talent)")
