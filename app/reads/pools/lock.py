"""When entries lock: at the first tee time, or the first news of play if that comes sooner."""

from cutline.inputs.to_core import Inputs


def first_tee_time(inputs: Inputs) -> float | None:
    times = (tee.time for tee in inputs.tournament.tee_times)
    return min((time for time in times if time is not None), default=None)


def has_started(inputs: Inputs, now: float) -> bool:
    """It can turn false again, so a pool keeps its own note of having been locked."""
    facts = inputs.facts
    if facts.status in ("cancelled", "final") or facts.running_totals or facts.shots:
        return True
    if facts.strokes.any() or facts.round_strokes.any():
        return True
    return (tee_time := first_tee_time(inputs)) is not None and tee_time <= now
