import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from cutline.errors import CutlineError, InvalidError

_NewFile = Annotated[Path, typer.Argument(help="A new file to write.")]


def backup(file: _NewFile) -> None:
    """Save the whole database and the key file. Servers may be running."""
    from app.backup.archive import back_up
    from app.platform.settings import load_settings

    with _doing(f"save {file}"):
        back_up(load_settings(), file)
    print(f"Saved everything in {file}")


def export(
    tournament_id: Annotated[str, typer.Argument(help="The tournament.")], file: _NewFile
) -> None:
    """Save a tournament's log, pools and books. Servers may be running."""
    from app.backup.log_file import export_log
    from app.platform.database import command_connection
    from cutline.whole_file import whole_file

    with command_connection() as connection:
        content = export_log(connection, tournament_id, with_pools=True)
    # Never over an earlier export, which may hold more.
    with _doing(f"write {file}"), whole_file(file, replace=False) as draft:
        draft.touch(0o600)  # it holds hidden picks, notes and books
        draft.write_bytes(content)
    print(f"Saved the log, pools and books of '{tournament_id}' in {file}")


def restore(
    file: Annotated[Path, typer.Argument(help="From `cutline backup` or `cutline export`.")],
    tournament_id: Annotated[
        str | None, typer.Option("--id", help="Another id for an export's tournament.")
    ] = None,
    replace: Annotated[
        bool,
        typer.Option("--replace", help="Restore a backup over data that it lacks. A copy is kept."),
    ] = False,
) -> None:
    """Load a backup, with servers stopped, or add what an export has and the database lacks."""
    from app.backup.archive import is_backup
    from app.backup.restoring import restore_backup
    from app.platform.settings import load_settings

    with _doing(f"restore {file}"), file.open("rb") as opened:
        if is_backup(opened.peek()):
            if tournament_id is not None:
                raise InvalidError(f"--id is for an export, and {file} is a backup")
            notes = restore_backup(load_settings(), file, replace)
        elif replace:
            raise InvalidError(f"--replace is for a backup, and {file} is not one")
        else:
            notes = _restore_export(opened.read(), tournament_id)
    print(*notes, sep="\n")


def _restore_export(content: bytes, tournament_id: str | None) -> list[str]:
    from pydantic import TypeAdapter, ValidationError

    from app.backup.log_file import restore_log
    from app.platform.database import command_connection
    from cutline.inputs.fields import Id

    try:
        TypeAdapter(Id | None).validate_python(tournament_id)
    except ValidationError as error:
        raise InvalidError(f"--id: {error.errors()[0]['msg']}") from None
    with command_connection() as connection:
        return restore_log(connection, content, tournament_id)


@contextmanager
def _doing(task: str) -> Iterator[None]:
    """Word any failure for a terminal, and tidy up after SIGTERM as after Ctrl-C."""
    from sqlalchemy.exc import DBAPIError

    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except OSError as error:
        raise CutlineError(f"Cannot {task}: {error.strerror or error}") from None
    except DBAPIError as error:
        raise CutlineError(f"Cannot {task}: {error.orig}") from None
    finally:
        signal.signal(signal.SIGTERM, usual)
