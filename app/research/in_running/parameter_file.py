"""A probit's parameters as one JSON object, which the route takes as it is."""

from functools import cache
from pathlib import Path

from pydantic import TypeAdapter

from app.research.destination import Destination
from sim_core.in_running.probit import Parameters

_PARAMETERS = TypeAdapter(Parameters)


@cache
def shipped() -> Parameters:
    """For Australian football. docs/model/in-running.md has the command that wrote the file."""
    return _PARAMETERS.validate_json(Path(__file__).with_name("afl.json").read_bytes())


def destination(path: Path) -> Destination:
    return Destination.checked(path, "a file of parameters", rb'\s*\{.*"lead_exponent"')


def save(parameters: Parameters, file: Destination) -> None:
    file.write(lambda path: path.write_bytes(_PARAMETERS.dump_json(parameters, indent=2) + b"\n"))
