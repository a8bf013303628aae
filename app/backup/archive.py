"""A backup's file: a zip of the database, as SQLite, and the key file. Later releases read it."""

import shutil
import zipfile
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy.exc import DatabaseError

from app.backup.tables import dump, is_intact, sqlite_file
from app.platform.api_key import key_file
from app.platform.database import make_engine, revision, upgrade
from app.platform.settings import Settings
from cutline.errors import InvalidError, NotFoundError
from cutline.whole_file import whole_file

DATABASE, KEY = "cutline.db", "api-key"

_ZIP, _SQLITE = b"PK\x03\x04", b"SQLite format 3\0"
_ONE_MOMENT = {
    "sqlite": "BEGIN",
    "postgresql": "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY",
}


def is_backup(opening: bytes) -> bool:
    """By a file's first bytes. A plain copy of a SQLite database counts."""
    return opening.startswith((_ZIP, _SQLITE))


def back_up(settings: Settings, file: Path) -> None:
    """The database is neither migrated nor locked."""
    engine = make_engine(settings)
    with (
        whole_file(file, replace=False) as draft,
        TemporaryDirectory(dir=draft.parent) as folder,
    ):
        try:
            with engine.connect() as source:
                source.exec_driver_sql(_ONE_MOMENT[engine.dialect.name])
                if revision(source) is None:
                    raise NotFoundError(f"{engine.url.set(query={})} holds nothing to back up")
                dump(source, Path(folder, DATABASE))
        finally:
            engine.dispose()
        pack(Path(folder, DATABASE), None if settings.api_key else key_file(settings), draft)


def pack(database: Path, key: Path | None, file: Path) -> None:
    file.touch(0o600)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.write(database, DATABASE)
        if key and key.exists():
            archive.write(key, KEY)


def unpack(file: Path, folder: Path) -> None:
    """Leave in `folder` the database, checked and migrated, and the key if there is one."""
    with file.open("rb") as opened:
        is_plain = opened.read(len(_SQLITE)) == _SQLITE
    try:
        (_copy if is_plain else _unzip)(file, folder)
        with sqlite_file(folder / DATABASE) as connection:
            if not is_intact(connection):
                raise InvalidError(f"{file} is damaged: it fails SQLite's integrity check")
            if revision(connection) is None:
                raise InvalidError(f"{file} is not a backup of Cutline")
            upgrade(connection)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError) as error:
        raise InvalidError(f"{file} is damaged: {error}") from None
    except DatabaseError as error:
        raise InvalidError(f"{file} cannot be read: {error.orig}") from None


def _copy(file: Path, folder: Path) -> None:
    shutil.copyfile(file, folder / DATABASE)
    if (wal := Path(f"{file}-wal")).exists():  # it holds the latest writes
        shutil.copyfile(wal, folder / f"{DATABASE}-wal")


def _unzip(file: Path, folder: Path) -> None:
    with zipfile.ZipFile(file) as archive:
        if sorted(archive.namelist()) not in ([DATABASE], [KEY, DATABASE]):
            raise InvalidError(f"{file} is not a backup of Cutline, or is from a newer one")
        archive.extractall(folder)  # which checks each checksum
