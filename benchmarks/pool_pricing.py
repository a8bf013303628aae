"""Pricing a pool and reading its entry sheet, with no server."""

import random
import time
import tracemalloc

import cutline
from benchmarks.bench import report
from cutline.inputs.pool import PoolDefinition
from cutline.pools.known_golfers import typed_names
from cutline.pools.sheet import read_entries
from cutline.prices.pools import PricedPool

SIMS = 5_000
RULES = {
    "best 4 of 6": {"count": 4},
    "own average": {"count": 4, "missed_round": {"rule": "average"}},
    "each round": {"count": 4, "count_by": "round"},
    "prize money": {"score_by": "money"},
    "200 paid places": {"count": 4, "payouts": list(range(200, 0, -1))},
}


def by_rules(_bench):
    """The processor's time and the memory that each step takes, under each set of rules."""
    body, batch = cutline.simulated_event(rounds_played=1.5)
    pricer = cutline.forecast(body | {"sims": SIMS}, batch)._pricer
    for size in 1_000, 10_000:
        rng = random.Random(0)
        picked = [rng.sample(body["players"][:80], 6) for _ in range(size)]
        entries = [
            {"id": str(n), "players": [each["id"] for each in own]} for n, own in enumerate(picked)
        ]
        for name, rules in RULES.items():
            stated = {"payouts": [50, 30, 20], "ties": "best_golfer", "entries": entries} | rules
            _measure(f"{size:,} entries, {name}", PricedPool, pricer, PoolDefinition(**stated))
        priced = PricedPool(pricer, PoolDefinition(count=4, entries=entries))
        _measure(f"{size:,} entries, the standings", priced.entries, priced.likeliest_first())
        _measure(f"{size:,} entries, one entry's needs", priced.needs, "7")
        sheet = "Name,Pick 1,Pick 2,Pick 3,Pick 4,Pick 5,Pick 6\n" + "".join(
            f"Entrant {n},{','.join(_typed(each['name'], rng) for each in own)}\n"
            for n, own in enumerate(picked)
        )
        rules = PoolDefinition(picks=6)
        _measure(f"{size:,} entries, the sheet", _read_sheet, sheet, rules, pricer.inputs)


def _typed(name, rng):
    """One in twenty has a letter missing."""
    slip = rng.randrange(20 * len(name))
    return name[:slip] + name[slip + 1 :]


def _read_sheet(sheet, rules, inputs):
    return read_entries(sheet, rules, inputs.definition, typed_names(rules, inputs, rated=()))


def _measure(label, work, *arguments):
    times = []
    for _ in range(5):
        start = time.process_time()
        work(*arguments)
        times.append(time.process_time() - start)
    tracemalloc.start()
    work(*arguments)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    report(label, f"{1000 * min(times):.1f} ms, {peak / 1e6:.1f} MB")
