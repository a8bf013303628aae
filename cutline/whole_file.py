"""Writing a file whole or not at all."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def whole_file(path: Path, replace: bool = True) -> Iterator[Path]:
    """Yield a draft to write, in a private folder. If all goes well, it becomes `path`."""
    target = path.resolve()

    def check() -> None:
        if target.exists() and not (replace and target.is_file()):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path))

    check()
    with TemporaryDirectory(prefix=".cutline-", dir=target.parent) as folder:
        yield (draft := Path(folder) / target.name)
        with draft.open("r+b") as written:
            os.fsync(written.fileno())  # or a power cut could leave the name without the bytes
        check()
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
