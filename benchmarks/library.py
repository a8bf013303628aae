"""`cutline.forecast` beside the bare mathematics that it calls, and its other calls."""

import random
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


def calls(bench):
    """Each call as the first on a new forecast of a Friday afternoon, small and large."""
    for players, entries in (156, 1_000), (1500, 10_000):
        tournament, batch = cutline.simulated_event(bench.seed, players=players, rounds_played=1.5)
        for name, call in _calls(tournament["players"], entries).items():
            took = min(seconds(call, cutline.forecast(tournament, batch)) for _ in range(2))
            report(f"{players:,} players, {name}", f"{1000 * took:,.0f} ms")


def _calls(field, entries):
    rng, ids = random.Random(0), [player["id"] for player in field]
    picks = [{"id": str(n), "players": rng.sample(ids[:80], 6)} for n in range(entries)]
    pool = {"count": 4, "entries": picks}
    book = [
        {"market": market, "player": player["name"], "odds": 1.05 + rng.lognormvariate(2.5, 1.3)}
        for market in ("win", "top_5", "top_10", "top_20", "make_cut")
        for player in field
    ]
    return {
        "a matchup": lambda found: found.matchup(ids[:2]),
        "every group": lambda found: found.groups(),
        "every finishing position": lambda found: found.finish(),
        "every final score": lambda found: found.score(),
        "settlement": lambda found: found.settlement(),
        "the value of a book of five markets": lambda found: found.value({"a": {"prices": book}}),
        f"a pool of {entries:,}": lambda found: found.pool(pool),
        "the same, with its golfers and five entries' needs": lambda found: (
            found.pool(pool),
            found.pool_golfers(pool),
            [found.pool_needs(pool, str(n)) for n in range(5)],
        ),
    }


def _library(*given):
    return cutline.forecast(*given, threads=1).to_frame()


def _ms(work, *arguments):
    return 1000 * median(seconds(work, *arguments) for _ in range(REPEATS))
