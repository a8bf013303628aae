"""What names a cached kernel, and where else it may be kept. This module does not load numba."""

import re
from collections.abc import Callable
from functools import cache

# Asked only if a kernel cannot be kept beside its source. `import cutline` points it at the data
# folder, of which the mathematics knows nothing.
spare_folder: Callable[[], str | None] = lambda: None  # noqa: E731

_IMPORT = re.compile(r"^from (sim_core[\w.]*) import (\w*)", re.MULTILINE)


@cache
def fingerprint(module: str) -> str:
    """Of a module's source, and all of sim_core that it imports.

    A kernel has other modules' constants and classes compiled in, but numba watches only its own.
    """
    from hashlib import sha256

    names = [module]
    for name in names:  # which grows
        for parent, child in _IMPORT.findall(_source(name)):
            names += [each for each in (parent, f"{parent}.{child}") if each not in names]
    return sha256("".join(map(_source, names)).encode()).hexdigest()[:12]


def _source(module: str) -> str:
    """Empty for a name that is not a module's."""
    from importlib.resources import files

    file = files("sim_core").joinpath(module.removeprefix("sim_core.").replace(".", "/") + ".py")
    return file.read_text("utf-8") if file.is_file() else ""
