"""A fit's results, for the terminal."""

from app.research.in_running.games import Sample
from sim_core.in_running.fit import Form
from sim_core.in_running.report import Quarter
from sim_core.reprs import counted


def counts(sample: Sample) -> str:
    reasons = {
        "without prices": sample.unpriced,
        "drawn": sample.drawn,
        "without scores in play": sample.unscored,
    }
    left_out = ", ".join(f"{count:,} {reason}" for reason, count in reasons.items() if count)
    return counted(sample.games, "game") + (f" (left out: {left_out})" if left_out else "")


def print_forms(forms: list[Form]) -> None:
    print(f"{'Exponents':<14}{'Intercept':<10}{'AIC':>11}")
    for form in forms:
        exponents = "fitted" if form.free_exponents else "square roots"
        chosen = "  chosen" if form is forms[0] else ""
        print(
            f"{exponents:<14}{'yes' if form.has_intercept else 'no':<10}{form.aic:11,.1f}{chosen}"
        )
    best = forms[0].parameters
    print(
        f"z = {best.intercept:.3g} + {best.lead:.3g} L / r^{best.lead_exponent:.3g}"
        f" + {best.home:.3g} r^{best.home_exponent:.3g}"
        f" + {best.price:.3g} probit(p) r^{best.price_exponent:.3g}".replace("+ -", "- ")
    )


def print_quarters(quarters: list[Quarter]) -> None:
    line = "{:<7}{:>8}{:>9}{:>12}{:>12}{:>7}{:>7}{:>9}{:>10}".format
    rates = ("Accuracy", "Sensitivity", "Specificity", "PPV", "NPV")
    print(line("Quarter", "Moments", *rates, "Log loss", "Price gap"))
    for quarter in quarters:
        shares = (
            quarter.accuracy,
            quarter.sensitivity,
            quarter.specificity,
            quarter.positive_predictive_value,
            quarter.negative_predictive_value,
        )
        print(
            line(
                quarter.number or "Start",
                f"{quarter.moments:,}",
                *("-" if share is None else f"{share:.1%}" for share in shares),
                f"{quarter.log_loss:.4f}",
                f"{100 * quarter.price_gap:.1f}",
            )
        )
    print("Price gap: points between forecasts from pre-game probabilities 10 points up and down.")
