"""A simulated tournament, played into a server of its own and shown as a subscriber sees it."""

import json
import tempfile
import threading
import time
from collections import deque
from collections.abc import Iterable
from pathlib import Path

from rich.console import Console
from rich.live import Live
from websockets.sync.client import connect

from app.api_key import api_key
from app.model_file import load_model
from app.replay import script
from app.replay.leaderboard import leaderboard
from app.replay.sender import sending
from app.server.process import Server, tune_process
from app.settings import Settings
from sim_core.generate import simulated_event
from sim_core.schedule import DAY, HOUR

_ID = "demo"
_STEPS_A_SECOND = 5
_PRINT_SECONDS = 10  # between boards, where the output is not a terminal and cannot be redrawn


def run_demo(settings: Settings, port: int, speed: float, seed: int) -> None:
    """Runs until interrupted. The user's own database and Redis are left alone."""
    console = Console(markup=False, highlight=False)
    with tempfile.TemporaryDirectory(prefix="cutline-demo-") as folder:
        scratch = {"data_dir": Path(folder), "database_url": None, "redis_url": None}
        settings = settings.model_copy(update=scratch)
        server = Server(settings, "127.0.0.1", port)
        tune_process()
        path = f"/v1/tournaments/{_ID}"
        console.print("A simulated tournament: no player or score in it is real. Ctrl-C ends it.")
        console.print(f"Predictions: {server.url}{path}/predictions\nAPI docs: {server.url}/docs")
        with server.in_background(), sending(server.url, api_key(settings), _ID) as sender:
            with console.status("Compiling the kernels, which only a first run has to do"):
                start = (time.time() // DAY - 4.5) * DAY  # no score may lie in the future
                tournament, facts = simulated_event(load_model(settings.model), seed, start=start)
                names = {p.id: f"Player {n}" for n, p in enumerate(tournament.players, 1)}
                label = {"name": "Simulated Open (demo)", "simulated": True}
                sender.put(label | script.opening(tournament, names, with_skills=True))
                sender.predictions()
            live_url = f"{server.url.replace('http', 'ws', 1)}{path}/live"
            with connect(live_url, proxy=None) as subscription:
                board = threading.Thread(target=_show, args=(subscription, console), daemon=True)
                board.start()
                try:
                    every = min(max(1, speed / _STEPS_A_SECOND), HOUR)
                    steps = script.steps(tournament, facts, start, every)
                    deque(sender.play(steps, speed), maxlen=0)
                    while board.is_alive():  # a wait without a timeout can sleep through Ctrl-C
                        board.join(1)
                finally:
                    subscription.close()
                    board.join()


def _show(subscription: Iterable[str | bytes], console: Console) -> None:
    printed_at = -_PRINT_SECONDS * 1.0
    with Live(console=console, transient=True) as live:
        for message in map(json.loads, subscription):
            if "players" not in message:
                continue
            table = leaderboard(message, rows=max(5, min(20, console.height - 11)))
            if console.is_terminal:
                live.update(table)
            elif message["status"] == "final" or time.monotonic() > printed_at + _PRINT_SECONDS:
                console.print(table)
                printed_at = time.monotonic()
