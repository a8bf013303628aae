from pathlib import Path
from typing import Annotated

import typer


def import_aliases(
    file: Annotated[
        Path, typer.Argument(help="CSV or xlsx: player_id, and espn_id, masters_id or dg_id.")
    ],
) -> None:
    """Load the ids that providers give to the history's players."""
    from app.aliases.file import read_aliases
    from app.aliases.store import save_aliases
    from app.database import open_database
    from app.settings import load_settings
    from app.tournaments.log import connected

    found = read_aliases(file)
    engine = open_database(load_settings())
    try:
        with connected(engine) as connection:
            for provider, pairs in found.items():
                save_aliases(connection, provider, pairs)
            connection.commit()
    finally:
        engine.dispose()
    print("Aliases: " + ", ".join(f"{len(pairs):,} {name}_id" for name, pairs in found.items()))
