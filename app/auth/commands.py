import sys
from enum import StrEnum
from typing import Annotated

import typer

from cutline.errors import InvalidError

group = typer.Typer(no_args_is_help=True, help="Make, list and revoke access keys.")


class Role(StrEnum):
    read = "read"
    write = "write"
    admin = "admin"


@group.command()
def create(
    name: Annotated[str, typer.Argument(help="Who holds it.")],
    role: Annotated[Role, typer.Option(help="What it may do.")] = Role.read,
    tournament: Annotated[
        list[str] | None, typer.Option(help="Limit it to this tournament; repeat for each.")
    ] = None,
) -> None:
    """Print a new key. It cannot be shown again."""
    from pydantic import ValidationError

    from app.auth import store
    from app.platform.database import command_connection

    try:
        wanted = store.WantedKey(name=name, role=role.value, tournaments=tournament)
    except ValidationError as error:
        first = error.errors()[0]
        raise InvalidError(f"{first['loc'][0]} {first['input']!r}: {first['msg']}") from None
    with command_connection() as connection:
        made = store.create(connection, wanted)
    print(made.key)
    print(f"Its id is {made.id}. The key cannot be shown again.", file=sys.stderr)


@group.command("list")
def list_keys() -> None:
    """Show every key's id, role, state, tournaments and name."""
    from app.auth import store
    from app.platform.database import command_connection

    with command_connection() as connection:
        for key in store.by_digest(connection).values():
            state, day = ("revoked", key.revoked_at) if key.revoked_at else ("made", key.created_at)
            scope = ",".join(key.tournaments or ["*"])
            print(f"{key.id}  {key.role:5}  {state:7} {day:%Y-%m-%d}  {scope}  {key.name}")


@group.command()
def revoke(key_id: Annotated[str, typer.Argument(help="As `cutline keys list` shows.")]) -> None:
    """End a key. Running servers refuse it within about a second."""
    from app.auth import store
    from app.platform.database import command_connection

    with command_connection() as connection:
        store.revoke(connection, key_id)
    print(f"Revoked {key_id}")
