"""Options that several commands take."""

from typing import Annotated

import typer

Port = Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")]
