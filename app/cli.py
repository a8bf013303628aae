"""The `cutline` command.

Each feature keeps its commands in its own `commands.py`. Those modules import anything heavy
inside their functions, so that `--help` answers at once.
"""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from app.auth import commands as keys_commands
from app.backup import commands as backup_commands
from app.forecasts.deletion import commands as deletion_commands
from app.history import commands as history_commands
from app.ingest.feeds import commands as feeds_commands
from app.ingest.follow import commands as follow_commands
from app.ingest.replay import commands as replay_commands
from app.ingest.sync import commands as sync_commands
from app.ingest.weather import commands as weather_commands
from app.platform.garbage import without_collections
from app.platform.options import Port
from app.research.backtest import commands as backtest_commands
from app.research.fit import commands as fit_commands
from app.research.in_running import commands as in_running_commands
from app.research.shots import commands as shots_commands
from app.research.weighting import commands as weighting_commands
from cutline.errors import CutlineError

if TYPE_CHECKING:
    from app.platform.server import Server
    from app.platform.settings import Settings

cli = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@cli.callback()
def cutline(context: typer.Context) -> None:
    """Live golf predictions: win, top-N and cut probabilities from hole-by-hole scores."""
    context.obj = _create_server  # for the commands that may need a server of their own


def _create_server(settings: "Settings", host: str, port: int) -> "Server":
    with without_collections():
        from app.forecasts.compiling import begin_compiling

        begin_compiling()  # on a first start, while the rest is imported
        from app.wiring import create_server

        return create_server(settings, host, port)


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Port = 8000,
) -> None:
    """Migrate the database and serve the API."""
    from app.platform.api_key import key_file
    from app.platform.logs import start_logging
    from app.platform.server import tune_process
    from app.platform.settings import load_settings

    settings = load_settings()
    server = _create_server(settings, host, port)
    start_logging(settings)
    tune_process()
    key = "CUTLINE_API_KEY" if settings.api_key else key_file(settings)
    print(f"Serving {server.url} (API docs at /docs). Writes need the key in {key}", flush=True)
    server.run()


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
    with without_collections():
        from app.wiring import run_worker
    start_logging(settings)
    tune_process()
    asyncio.run(run_worker(settings, settings.redis_url))


# One line for each command: cli.command("name")(feature_commands.function)
cli.command("demo")(replay_commands.demo)
cli.command("check")(follow_commands.check)
cli.command("serve")(serve)
cli.command("worker")(worker)
cli.command("replay")(replay_commands.replay)
cli.command("pool-link")(keys_commands.pool_link)
cli.command("wind")(weather_commands.wind)
cli.command("import")(history_commands.import_history)
cli.command("ratings")(history_commands.show_ratings)
cli.command("aliases")(feeds_commands.import_aliases)
cli.command("links")(history_commands.show_links)
cli.command("forget")(history_commands.forget_event)
cli.command("backup")(backup_commands.backup)
cli.command("export")(backup_commands.export)
cli.command("restore")(backup_commands.restore)
cli.command("delete")(deletion_commands.delete)
cli.command("fit")(fit_commands.fit)
cli.command("backtest")(backtest_commands.backtest)
cli.command("shot-report")(shots_commands.shot_report)
cli.command("weighting")(weighting_commands.weighting)
cli.add_typer(follow_commands.follow, name="follow")
cli.add_typer(sync_commands.sync, name="sync")
cli.add_typer(keys_commands.group, name="keys")
cli.add_typer(in_running_commands.group, name="in-running")


def main() -> None:
    try:
        cli()
    except CutlineError as error:
        print(f"Error: {error.detail}", file=sys.stderr)
        sys.exit(1)
