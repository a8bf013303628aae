"""The words for what pydantic finds wrong, which the service and the library share."""

from collections.abc import Iterable, Mapping
from typing import Any

MOST_CAUSES = 20

_PLAINER = {
    "extra_forbidden": "No such field",
    "model_attributes_type": "Input should be a JSON object",
}


def cause_of(error: Mapping[str, Any]) -> str:
    message: str = error["msg"]
    return _PLAINER.get(error["type"], message.removeprefix("Value error, "))


def path_of(location: Iterable[str | int]) -> str:
    """("scores", 0, "hole") is scores[0].hole."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:100]}" for step in location)
    return "".join(steps).removeprefix(".")
