"""`cutline.forecast` beside the bare mathematics that it calls."""

from statistics import median

import polars as pl

import cutline
from benchmarks.bench import report, seconds
from sim_core.facts import Facts
from sim_core.forecast import forecast
from sim_core.generate import simulated_event

FIELDS, REPEATS = (30, 156, 1500), 5


def forecasts(bench):
    """From dicts or a frame to a frame of prices, on one core."""
    model = cutline.load_model()
    for players in FIELDS:
        core, facts = simulated_event(model, bench.seed, players)
        opening, _ = cutline.simulated_event(bench.seed, players=players, rounds_played=0)
        tournament, batch = cutline.simulated_event(bench.seed, players=players)
        scores = pl.DataFrame(batch["scores"])
        for name, given, known in [
            ("before play", (opening,), Facts.empty(core)),
            ("a whole event as dicts", (tournament, batch), facts),
            ("a whole event as a frame", (tournament, batch | {"scores": scores}), facts),
        ]:
            ours, bare = _ms(_library, *given), _ms(forecast, core, known, model)
            report(f"{players:,} players, {name}", f"{ours:.0f} ms", f"sim_core takes {bare:.0f}")


def _library(*given):
    return cutline.forecast(*given, threads=1).to_frame()


def _ms(work, *arguments):
    return 1000 * median(seconds(work, *arguments) for _ in range(REPEATS))
