from typing import Annotated

import typer

Port = Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")]


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Port = 8000,
) -> None:
    """Migrate the database and serve the API."""
    from app.auth.api_key import key_file
    from app.platform.logs import start_logging
    from app.platform.server import Server, tune_process
    from app.platform.settings import load_settings

    settings = load_settings()
    server = Server(settings, host, port)
    start_logging(settings)
    tune_process()
    key = "CUTLINE_API_KEY" if settings.api_key else key_file(settings)
    print(f"Serving {server.url} (API docs at /docs). Writes need the key in {key}", flush=True)
    server.run()
