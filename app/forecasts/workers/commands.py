from typing import Annotated

import typer

from cutline.errors import CutlineError


def worker(
    metrics_port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="Serve Prometheus metrics on this port.")
    ] = None,
    host: Annotated[str, typer.Option(help="The address for metrics.")] = "127.0.0.1",
) -> None:
    """Run simulations for the servers that share its Redis and database."""
    import asyncio

    from prometheus_client import start_http_server

    from app.platform.logs import start_logging
    from app.platform.server import tune_process
    from app.platform.settings import load_settings
    from app.wiring import run_worker

    settings = load_settings()
    if settings.redis_url is None:
        raise CutlineError("A worker needs CUTLINE_REDIS_URL, and the servers' database")
    if metrics_port:
        try:
            start_http_server(metrics_port, host)
        except OSError as error:
            raise CutlineError(
                f"Cannot listen on {host}:{metrics_port}: {error.strerror}"
            ) from None
    start_logging(settings)
    tune_process()
    asyncio.run(run_worker(settings, settings.redis_url))
