"""Golf predictions from Python: forecast a tournament here, or talk to a Cutline server.

Each name is loaded when it is first used, so that a client does not wait for numba or polars.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from cutline.errors import CutlineError, InvalidError

if TYPE_CHECKING:
    from cutline.client import AsyncClient, Client
    from cutline.history.folder import read_folder
    from cutline.model_file import load_model, save_model

__all__ = [
    "AsyncClient",
    "Client",
    "CutlineError",
    "InvalidError",
    "load_model",
    "read_folder",
    "save_model",
]

_HOMES = {
    "AsyncClient": "client",
    "Client": "client",
    "load_model": "model_file",
    "read_folder": "history.folder",
    "save_model": "model_file",
}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # or a type checker would let any name pass

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'cutline' has no attribute {name!r}")
        return getattr(import_module(f"cutline.{_HOMES[name]}"), name)
