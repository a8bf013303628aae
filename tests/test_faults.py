"""The short form of the fault run."""

import json

from benchmarks import events, faults


def test_an_event_comes_through_every_fault_unchanged():
    event = events.generated(every=1800, players=72)
    event.definition["sims"] = 1000
    log = [json.loads(line) for line in faults.run(event, seconds_each=0.2).splitlines()]
    said = {line["message"] for line in log}
    assert {"Redis cannot be used", "The database cannot be used", "The database is back"} <= said
    assert [line for line in log if line["level"] == "ERROR"] == []
