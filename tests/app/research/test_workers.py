import os
from functools import partial

import pytest
from distributed import LocalCluster
from typer.testing import CliRunner

from app.cli import cli
from app.research import workers
from cutline.errors import CutlineError
from tests.history_files import write_folder
from tests.made_up_history import made_up_history
from tests.services import free_port


def cluster(count):
    return LocalCluster(
        n_workers=count,
        threads_per_worker=1,
        processes=False,
        protocol="tcp://",
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    )


def test_a_refit_and_its_backtest_are_the_same_wherever_they_run(tmp_path):
    folder = write_folder(made_up_history(events=6, players=24), tmp_path / "folder")

    def files(name, *where):
        out = tmp_path / f"{name}.csv"
        words = ["backtest", folder, "--from", "2021-01-28", "--sims", 300, "--predictions", out]
        result = CliRunner().invoke(cli, list(map(str, [*words, *where])), catch_exceptions=False)
        assert "Refitting" in result.stderr
        return out.read_text(), out.with_suffix(".html").read_text()

    here = files("here", "--workers", 1)
    assert files("cores", "--workers", 2) == here
    with cluster(2) as machines:
        assert files("dask", "--dask", machines.scheduler_address) == here
        assert all(worker.state.executed_count for worker in machines.workers.values())


def test_a_cluster_that_cannot_work_is_reported(monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.3)
    with pytest.raises(CutlineError, match="No Dask scheduler answers"):
        workers.open_workers(None, f"tcp://127.0.0.1:{free_port()}").__enter__()
    with pytest.raises(CutlineError, match="unknown address scheme"):
        workers.open_workers(None, "tpc://127.0.0.1:8786").__enter__()
    monkeypatch.undo()
    with cluster(0) as empty, pytest.raises(CutlineError, match="has no workers"):
        workers.open_workers(None, empty.scheduler_address).__enter__()


def test_a_dead_process_is_reported():
    with pytest.raises(CutlineError, match="A worker died"), workers.open_workers(2, None) as pool:
        list(pool.run([partial(os._exit, 1)]))
