"""The report's charts. Each is an SVG image in a data URL."""

import warnings
from base64 import b64encode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO

import matplotlib.style
import numpy as np
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter, date2num
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter
from scipy.special import logit

from app.research.backtest.findings import Findings, Record
from sim_core.arrays import Ints
from sim_core.backtest import MARKETS

COLOURS = ("#14614a", "#c2571a", "#4a63a8", "#8c4a8f", "#8a7a1c", "#555555")
MARKET_NAMES = dict(zip(MARKETS, ("Win", "Top 5", "Top 10", "Top 20", "Make cut"), strict=True))

_INK, _GREY, _RULE = "#1d1f1e", "#666b68", "#e3e1da"
_WIDTH = 10  # inches
_MOST_LABELS = 12
_USUAL_SHARE = 0.2  # a checkpoint of fewer of the events is too noisy to draw
_LEAST_CASES = 3  # a group needs this many hits and misses, expected or real, to be drawn
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "cutline",
    "text.parse_math": False,
    "font.size": 9,
    "font.sans-serif": ["Helvetica Neue", "Arial", "Liberation Sans", "DejaVu Sans"],
    "figure.constrained_layout.use": True,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.titlesize": 10,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.axisbelow": True,
    "axes.edgecolor": _GREY,
    "axes.labelcolor": _GREY,
    "grid.color": _RULE,
    "xtick.color": _GREY,
    "ytick.color": _GREY,
    "ytick.major.size": 0,
    **{f"axes.spines.{side}": False for side in ("top", "right", "left")},
}


@contextmanager
def house_style() -> Iterator[None]:
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        # The reader's browser sets the text, in its own fonts.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def colour(nth: int) -> str:
    return COLOURS[nth % len(COLOURS)]


def through_the_week(findings: Sequence[Findings], record: Record) -> str:
    """Log loss by checkpoint, over the baseline's where there is one: a row for each model."""
    lead, figure = findings[0], Figure((_WIDTH, 1 + 1.7 * len(findings)))
    relative, enough = bool(lead.events_with_baseline), _USUAL_SHARE * len(record.events)
    names = [name for name in record.checkpoints if lead.score(checkpoint=name).events >= enough]
    x, step = np.arange(len(names)), len(names) // _MOST_LABELS + 1
    rows = figure.subplots(
        len(findings), len(MARKETS), sharex=True, sharey="row" if relative else "col", squeeze=False
    )
    for nth, (each, panels) in enumerate(zip(findings, rows, strict=True)):
        for axes, market in zip(panels, MARKETS, strict=True):
            scores = [each.score(market=market, checkpoint=name) for name in names]
            points = np.array([s.against_baseline if relative else s.level for s in scores])
            y, error = points.reshape(-1, 2).T
            y[[score.events < enough for score in scores]] = np.nan
            axes.fill_between(x, y - 2 * error, y + 2 * error, color=colour(nth), alpha=0.13, lw=0)
            axes.plot(x, y, "o-", color=colour(nth), ms=3, lw=1.6)
            if relative:
                axes.axhline(1, color=_INK, lw=0.8)
            axes.set_title("" if nth else MARKET_NAMES[market])
            axes.set_xticks(x[::step], [name[:14] for name in names[::step]], rotation=90)
            axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        panels[0].set_ylabel(each.label[-20:], color=colour(nth), weight="bold")
    return _data_url(figure)


def calibration(findings: Sequence[Findings]) -> str:
    """On log-odds axes, so that long shots and near certainties can be seen."""
    figure, ticks = Figure((_WIDTH, 2.7)), np.array([0.001, 0.05, 0.5, 0.95, 0.999])
    limits, labels = logit([2e-4, 1 - 2e-4]), ["0.1", "5", "50", "95", "99.9"]
    panels = figure.subplots(1, len(MARKETS), sharey=True)
    for axes, market in zip(panels, MARKETS, strict=True):
        axes.plot(limits, limits, color=_INK, lw=0.7)
        for nth, each in enumerate(findings):
            bands = np.array([(b.forecasts, b.expected, *b.happened) for b in each.bands[market]])
            cases = bands[:, 0] * np.minimum(bands[:, 1:3], 1 - bands[:, 1:3]).max(1)
            _, said, seen, error = bands[cases >= _LEAST_CASES].T
            x, y, low, high = logit(
                np.clip([said, seen, seen - 2 * error, seen + 2 * error], 3e-4, 1 - 3e-4)
            )
            axes.vlines(x, low, high, color=colour(nth), lw=1, alpha=0.5)
            axes.plot(x, y, "o", color=colour(nth), ms=3.5, zorder=10 - nth / 10)
        axes.set(title=MARKET_NAMES[market], xlim=limits, ylim=limits, xlabel="Forecast, %")
        axes.set_xticks(logit(ticks), labels)
    panels[0].set_yticks(logit(ticks), labels)
    panels[0].set_ylabel("Happened, %")
    return _data_url(figure)


def by_event(findings: Findings, record: Record) -> str:
    """Each event's log loss, beside the whole period's and two standard errors either side."""
    relative = bool(findings.events_with_baseline)
    scores = [findings.score(), *(findings.score(event_id=e.event_id) for e in record.events)]
    (whole, error), *events = (s.against_baseline if relative else s.level for s in scores)
    figure = Figure((_WIDTH, 2.7))
    axes, days = figure.subplots(), date2num([event.start_date for event in record.events])  # type: ignore[no-untyped-call]
    axes.plot(days, [each.value for each in events], "o", color=colour(0), ms=4)
    axes.axhline(whole, color=colour(0), lw=1.2)
    if np.isfinite(error):
        axes.axhspan(whole - 2 * error, whole + 2 * error, color=colour(0), alpha=0.13, lw=0)
    if relative:
        axes.axhline(1, color=_INK, lw=0.8)
    locator = AutoDateLocator()  # type: ignore[no-untyped-call]
    axes.set_xlim(days[0] - 7, days[-1] + 7)
    axes.xaxis.set_major_locator(locator)
    axes.xaxis.set_major_formatter(ConciseDateFormatter(locator))  # type: ignore[no-untyped-call]
    return _data_url(figure)


def heat_map(simulated: Ints, real: Ints) -> str:
    """The chance of each final score by placing, with a ring on the real one."""
    low, high = np.quantile(simulated, [0.001, 0.999]).astype(int)
    scores = np.arange(min(low, real.min()) - 1, max(high, real.max()) + 2)
    chances = np.array([(place[:, None] == scores).mean(0) for place in simulated])
    places, figure = np.arange(1, len(real) + 1), Figure((_WIDTH, 4.6))
    axes = figure.subplots()
    mesh = axes.pcolormesh(scores, places, np.ma.masked_less(chances, 5e-4), cmap="YlGnBu", vmin=0)
    axes.plot(real, places, "o", mfc="white", mec=_INK, ms=6, mew=1.3)
    axes.set(xlabel="Final score to par", ylabel="Placing", yticks=places)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.invert_yaxis()
    axes.grid(False)
    figure.colorbar(mesh, format=PercentFormatter(1, 0), aspect=30, pad=0.02)
    return _data_url(figure)


def _data_url(figure: Figure) -> str:
    svg = BytesIO()
    figure.savefig(svg, format="svg", transparent=True, metadata={"Date": None, "Creator": None})
    return f"data:image/svg+xml;base64,{b64encode(svg.getvalue()).decode()}"
