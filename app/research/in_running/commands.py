"""`cutline in-running`."""

import re
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from app.research.in_running.limits import FEWEST_GAMES
from cutline.errors import InvalidError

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
    from app.research.in_running.games import read_games
    from app.research.in_running.parameter_file import destination, save
    from app.research.in_running.report import counts, print_forms, print_quarters
    from sim_core.in_running.fit import fit as fit_forms
    from sim_core.in_running.report import by_quarter

    if out and out.resolve() in (games.resolve(), scores.resolve()):
        raise InvalidError(f"--out would overwrite {out.name}; choose another file")
    file = out and destination(out)
    past, future = _seasons("--train", train), _seasons("--test", test)
    if future:
        past = past or range(future[0])
        if not past or past[-1] >= future[0]:
            raise InvalidError("The --test seasons must all come after the --train seasons")
    history = read_games(games, scores)
    fitted = history.sample(past)
    scored = history.sample(future) if future else fitted
    if fitted.games < FEWEST_GAMES:
        raise InvalidError(f"A fit needs {FEWEST_GAMES} games, and has {counts(fitted)}")
    if not scored.games:
        raise InvalidError(f"--test {test} has {counts(scored)}")
    try:
        forms = fit_forms(fitted.moments, fitted.home_won)
    except ValueError as error:
        raise InvalidError(f"These games cannot be fitted: {error}") from None

    print(f"Fitted on {counts(fitted)}.")
    print_forms(forms)
    print(f"\nScored on {counts(scored) if future else 'the same games, which flatters the fit'}.")
    print_quarters(by_quarter(forms[0].parameters, scored.moments, scored.home_won))
    if file:
        save(forms[0].parameters, file)
        print(f"\nSaved the parameters in {out}.")


def _seasons(option: str, text: str | None) -> range | None:
    if text is None:
        return None
    found = re.fullmatch(r"(\d{1,4})(?:\s*[-\N{EN DASH}]\s*(\d{1,4}))?", text.strip())
    if found and (seasons := range(int(found[1]), int(found[2] or found[1]) + 1)):
        return seasons
    raise InvalidError(f"{option} is {text!r}, not a season or a span such as 2009-2013")
