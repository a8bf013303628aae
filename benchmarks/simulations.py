"""How fast the simulator is, and how exact."""

import time
from itertools import islice

import numpy as np

from benchmarks.bench import report, seconds
from benchmarks.events import STAGES, Play
from cutline.model_file import load_model
from sim_core.forecast import simulate
from sim_core.generate import simulated_event
from sim_core.live.schedule import HOLE_SECONDS, HOUR
from sim_core.live.situation import assess
from tests.sim_core.events import after_hours

MANY_SIMS, USUAL_SIMS = 400_000, 20_000
SEEDS = 100
WANTED_ERROR = 0.001


def rate(bench):
    """Simulations a second from webhook to forecast, for 156 players early in round 1."""
    before, rates = bench.yardstick, {}
    for threads in 1, 2:
        with bench.server(CUTLINE_THREADS=str(threads)) as server:
            for sims in MANY_SIMS, USUAL_SIMS:
                play = Play(server.client, bench.event(), sims=sims)
                play.skip(100)
                times = [seconds(_forecast, play, score) for score in islice(play.scores(), 9)]
                rates[sims, threads] = sims / np.median(times)
    after = bench.run_yardstick()
    report("The yardstick, before and after", f"{before:,.0f} and {after:,.0f}")
    for sims in MANY_SIMS, USUAL_SIMS:
        one, two = rates[sims, 1], rates[sims, 2]
        ratio = one / max(before, after)
        report(f"{sims:,} simulations, one thread", f"{one:,.0f}", f"{ratio:.1f} yardsticks")
        report(f"{sims:,} simulations, two threads", f"{two:,.0f}", f"{two / one:.2f} times one")


def _forecast(play, score):
    play.post(scores=[score])
    play.get().raise_for_status()


def error(bench):
    """Win prices' variance, and one core's time to bring every standard error to 0.001."""
    model = load_model()
    tournament, facts = simulated_event(model, bench.seed)
    for stage, hours in STAGES.items():
        known = after_hours(facts, hours - HOLE_SECONDS / HOUR)  # it counts from the first score
        situation = assess(tournament, known, model)
        simulate(situation, 100)
        began = time.perf_counter()
        wins = np.array([simulate(situation, USUAL_SIMS, seed).win for seed in range(SEEDS)])
        ours_a_second = SEEDS * USUAL_SIMS / (time.perf_counter() - began)
        # Each is the variance of one simulation.
        ours, counting = USUAL_SIMS * wins.var(0, ddof=1), wins.mean(0) * (1 - wins.mean(0))
        needed, plainly = ours.max() / WANTED_ERROR**2, counting.max() / WANTED_ERROR**2
        # The yardstick always plays whole tournaments.
        beside = "" if hours else f", or {plainly / bench.yardstick:.1f} s of the yardstick"
        report(f"Variance, {stage}", f"{ours.sum() / counting.sum():.2f} of plain counting's")
        report(
            f"Time to that error, {stage}",
            f"{1000 * needed / ours_a_second:.0f} ms, for {needed:,.0f} simulations",
            f"counting needs {plainly:,.0f}{beside}",
        )
