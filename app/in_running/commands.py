"""`cutline in-running`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from app.errors import InvalidError
from app.in_running.limits import FEWEST_GAMES

if TYPE_CHECKING:
    from app.in_running.games import Sample
    from sim_core.in_running.fit import Form
    from sim_core.in_running.report import Quarter

group = Typer(no_args_is_help=True, help="Win probability in any timed contest of two sides.")


@group.command()
def fit(
    games: Annotated[Path, Argument(help="CSV or xlsx: each game's prices and final score.")],
    scores: Annotated[Path, Argument(help="CSV or xlsx: scores at the breaks, or timed events.")],
    train: Annotated[
        str | None, Option(help="Seasons to fit, such as 2009-2013. Default: all before --test.")
    ] = None,
    test: Annotated[
        str | None, Option(help="Later seasons to score. Default: score the fitted games.")
    ] = None,
    out: Annotated[Path | None, Option(help="Save the parameters here, as JSON.")] = None,
) -> None:
    """Fit the in-running probit, and report by quarter how well it calls winners."""
    from app.in_running.games import read_games
    from app.in_running.parameter_file import save
    from sim_core.in_running.fit import fit as fit_forms
    from sim_core.in_running.report import by_quarter

    if out and out.resolve() in (games.resolve(), scores.resolve()):
        raise InvalidError(f"--out would overwrite {out.name}; choose another file")
    past, future = _seasons("--train", train), _seasons("--test", test)
    if future:
        past = past or range(future[0])
        if not past or past[-1] >= future[0]:
            raise InvalidError("The --test seasons must all come after the --train seasons")
    history = read_games(games, scores)
    fitted = history.sample(past)
    scored = history.sample(future) if future else fitted
    if fitted.games < FEWEST_GAMES:
        raise InvalidError(f"A fit needs {FEWEST_GAMES} games, and has {_counts(fitted)}")
    if not scored.games:
        raise InvalidError(f"--test {test} has {_counts(scored)}")
    try:
        forms = fit_forms(fitted.moments, fitted.home_won)
    except ValueError as error:
        raise InvalidError(f"These games cannot be fitted: {error}") from None

    print(f"Fitted on {_counts(fitted)}.")
    _print_forms(forms)
    print(f"\nScored on {_counts(scored) if future else 'the same games, which flatters the fit'}.")
    _print_quarters(by_quarter(forms[0].parameters, scored.moments, scored.home_won))
    if out:
        save(forms[0].parameters, out)
        print(f"\nSaved the parameters in {out}.")


def _seasons(option: str, text: str | None) -> range | None:
    if text is None:
        return None
    found = re.fullmatch(r"(\d{1,4})(?:\s*[-\N{EN DASH}]\s*(\d{1,4}))?", text.strip())
    if found and (seasons := range(int(found[1]), int(found[2] or found[1]) + 1)):
        return seasons
    raise InvalidError(f"{option} is {text!r}, not a season or a span such as 2009-2013")


def _counts(sample: "Sample") -> str:
    reasons = {
        "without prices": sample.unpriced,
        "drawn": sample.drawn,
        "without scores in play": sample.unscored,
    }
    left_out = ", ".join(f"{count:,} {reason}" for reason, count in reasons.items() if count)
    return f"{sample.games:,} games" + (f" (left out: {left_out})" if left_out else "")


def _print_forms(forms: list["Form"]) -> None:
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


def _print_quarters(quarters: list["Quarter"]) -> None:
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
