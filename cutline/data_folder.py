"""The folder in which Cutline keeps its own files."""

import os
from functools import cache
from pathlib import Path

from cutline.errors import CutlineError


def data_folder(chosen: Path | None) -> Path:
    """That one or else the user's, made for its owner alone if need be."""
    from platformdirs import user_data_path  # only now, to keep `import cutline` quick

    advice = "Set CUTLINE_DATA_DIR to a folder that this user can write"
    try:
        folder = (chosen or user_data_path("cutline", appauthor=False)).expanduser()
    except RuntimeError:
        raise CutlineError(f"This user has no home folder. {advice}") from None
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise CutlineError(f"Cannot use {folder}: {error.strerror}. {advice}") from None
    return folder


@cache
def kernel_folder() -> str | None:
    """For compiled kernels, where the installed package is read-only."""
    import logging

    chosen = os.environ.get("CUTLINE_DATA_DIR")
    try:
        return str(data_folder(Path(chosen) if chosen else None) / "kernels")
    except CutlineError as error:
        logging.getLogger(__name__).warning("Compiled kernels will not be kept. %s", error)
        return None
