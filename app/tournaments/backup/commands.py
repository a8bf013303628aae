from pathlib import Path
from typing import Annotated

import typer

from cutline.errors import CutlineError, InvalidError


def export(
    tournament_id: Annotated[str, typer.Argument(help="The tournament.")],
    file: Annotated[Path, typer.Argument(help="A new file to write.")],
) -> None:
    """Save a tournament's log. Servers may be running."""
    from app.platform.database import command_connection
    from app.tournaments.backup.log_file import export_log

    with command_connection() as connection:
        content = export_log(connection, tournament_id)
    try:
        with file.open("xb") as saved:  # never over an earlier export, which may hold more
            saved.write(content)
    except OSError as error:
        raise CutlineError(f"Cannot write {file}: {error.strerror}") from None
    print(f"Saved the log of '{tournament_id}' in {file}")


def restore(
    file: Annotated[Path, typer.Argument(help="A file from `cutline export`.")],
    tournament_id: Annotated[str | None, typer.Option("--id", help="Another id for it.")] = None,
) -> None:
    """Load a tournament's log, or the part that the database lacks. Servers may be running."""
    from pydantic import TypeAdapter, ValidationError

    from app.platform.database import command_connection
    from app.tournaments.backup.log_file import restore_log
    from cutline.inputs.fields import Id

    try:
        TypeAdapter(Id | None).validate_python(tournament_id)
        text = file.read_text("utf-8-sig")
    except ValidationError as error:
        raise InvalidError(f"--id: {error.errors()[0]['msg']}") from None
    except (OSError, UnicodeError) as error:
        raise CutlineError(f"Cannot read {file} as UTF-8 text: {error}") from None
    with command_connection() as connection:
        state, added = restore_log(connection, text, tournament_id)
    print(f"'{state.id}' has the file's {state.seq:,} writes, of which {added:,} are new")
