"""A probit's parameters as one JSON object, which the route takes as it is."""

from functools import cache
from pathlib import Path

from pydantic import TypeAdapter

from app.errors import InvalidError
from sim_core.in_running.probit import Parameters

_PARAMETERS = TypeAdapter(Parameters)


@cache
def shipped() -> Parameters:
    """For Australian football. docs/in-running.md has the command that wrote the file."""
    return _PARAMETERS.validate_json(Path(__file__).with_name("afl.json").read_bytes())


def save(parameters: Parameters, path: Path) -> None:
    try:
        path.write_bytes(_PARAMETERS.dump_json(parameters, indent=2) + b"\n")
    except OSError as error:
        raise InvalidError(f"{path} cannot be written: {error.strerror}") from error
