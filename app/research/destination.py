"""A file that a long run will write: checked before the run, and replaced whole or not at all."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from cutline.errors import ConflictError, InvalidError
from cutline.whole_file import whole_file

_OPENING_BYTES = 100_000


@dataclass(frozen=True)
class Destination:
    path: Path

    @classmethod
    def checked(cls, path: Path, kind: str, opening: bytes) -> Self:
        """Refuse a place that cannot be written, or a file that does not match `opening`."""
        try:
            if path.exists() and not (path.is_file() and _opens_with(path, opening)):
                raise ConflictError(f"{path} exists and is not {kind}; choose another name")
            TemporaryDirectory(dir=path.resolve().parent).cleanup()
        except OSError as error:
            raise InvalidError(f"{path} cannot be written: {error.strerror}") from None
        return cls(path)

    def write(self, save: Callable[[Path], object]) -> None:
        try:
            with whole_file(self.path) as draft:
                save(draft)
        except OSError as error:
            raise InvalidError(f"{self.path} cannot be written: {error}") from None


def _opens_with(path: Path, opening: bytes) -> bool:
    with path.open("rb") as file:
        start = file.read(_OPENING_BYTES)
    return not start or re.match(opening, start, re.DOTALL) is not None
