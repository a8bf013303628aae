import sys
from datetime import UTC, datetime
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from app.auth.maker_link import maker_link
from cutline.errors import InvalidError

if TYPE_CHECKING:
    from app.auth.store import NewKey

group = typer.Typer(no_args_is_help=True, help="Make, list and revoke access keys.")


class Role(StrEnum):
    embed = "embed"
    read = "read"
    pools = "pools"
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
    made = _make(name, role, tournament)
    print(made.key)
    print(f"Its id is {made.id}. The key cannot be shown again.", file=sys.stderr)


def pool_link(
    name: Annotated[str, typer.Argument(help="Who is to have it.")] = "Pools",
    url: Annotated[
        str, typer.Option(help="The server's address, as its users type it.")
    ] = "http://127.0.0.1:8000",
    tournament: Annotated[
        list[str] | None, typer.Option(help="Limit it to this tournament; repeat for each.")
    ] = None,
) -> None:
    """Print a link that can make pools, and nothing else."""
    if not url.startswith(("http://", "https://")) or {"?", "#"} & set(url):
        raise InvalidError("--url must be an address such as https://golf.example.com")
    made = _make(name, Role.pools, tournament)
    print(maker_link(url, made.key))
    print(f"It cannot be shown again. To end it: cutline keys revoke {made.id}", file=sys.stderr)


def _make(name: str, role: Role, tournaments: list[str] | None) -> "NewKey":
    from pydantic import ValidationError

    from app.auth import store
    from app.platform.database import command_connection

    try:
        wanted = store.WantedKey(name=name, role=role.value, tournaments=tournaments)
    except ValidationError as error:
        first = error.errors()[0]
        raise InvalidError(f"{first['loc'][0]} {first['input']!r}: {first['msg']}") from None
    with command_connection() as connection:
        return store.create(connection, wanted)


@group.command("list")
def list_keys() -> None:
    """Show every key's id, role, state, tournaments and name."""
    from app.auth import store
    from app.platform.database import command_connection

    with command_connection() as connection:
        for key in store.by_digest(connection).values():
            state, day = ("revoked", key.revoked_at) if key.revoked_at else ("made", key.created_at)
            if key.expires_at and not key.revoked_at:
                state = "expires" if key.expires_at > datetime.now(UTC) else "expired"
                day = key.expires_at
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
