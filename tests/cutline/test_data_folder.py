"""Where kernels are cached, for a copy of the packages that has one small kernel more."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cutline.data_folder import data_folder
from cutline.errors import CutlineError

ROOT = Path(__file__).parents[2]
KERNEL = """
from sim_core.jit import kernel
from sim_core.par import PAR

@kernel
def par():
    return PAR
"""
SCRIPT = "import cutline; from sim_core.small import par; print(par(), len(par.stats.cache_hits))"


@pytest.fixture
def installed(tmp_path):
    """A file stands where `__pycache__` would, which stops root too from writing there."""
    folder = tmp_path / "installed"
    for package in ("cutline", "sim_core"):
        ignore = shutil.ignore_patterns("__pycache__")
        shutil.copytree(ROOT / package, folder / package, ignore=ignore)
    for name, text in {"__pycache__": "", "small.py": KERNEL, "par.py": "PAR = 4"}.items():
        (folder / "sim_core" / name).write_text(text)
    return folder


def run(installed, **settings):
    environment = os.environ | {"HOME": os.devnull, "NUMBA_CACHE_DIR": ""} | settings
    environment = {name: value for name, value in environment.items() if "XDG_" not in name}
    command = [sys.executable, "-c", SCRIPT]
    return subprocess.run(command, cwd=installed, env=environment, capture_output=True, text=True)


def cached(tmp_path):
    return {file.relative_to(tmp_path).parts[0] for file in tmp_path.rglob("*.nbi")}


def test_a_read_only_install_caches_in_the_data_folder_and_never_loads_other_code(
    installed, tmp_path
):
    assert [run(installed).stdout for _ in range(2)] == ["4 0\n", "4 1\n"]
    assert cached(tmp_path) == {"cutline-data"}
    assert (tmp_path / "cutline-data").stat().st_mode & 0o777 == 0o700
    (installed / "sim_core/par.py").write_text("PAR = 5")
    assert run(installed).stdout == "5 0\n"


def test_numbas_own_setting_comes_first(installed, tmp_path):
    run(installed, NUMBA_CACHE_DIR=str(tmp_path / "chosen"))
    assert cached(tmp_path) == {"chosen"}


def test_a_writable_install_shares_its_kernels_among_data_folders(installed, tmp_path):
    (installed / "sim_core/__pycache__").unlink()
    run(installed)
    assert cached(tmp_path) == {"installed"}


def test_with_no_folder_at_all_it_runs_and_says_what_to_set(installed):
    done = run(installed, CUTLINE_DATA_DIR="")
    assert done.stdout == "4 0\n"
    assert "Set CUTLINE_DATA_DIR" in done.stderr


def test_a_home_that_cannot_be_found_is_explained():
    with pytest.raises(CutlineError, match="Set CUTLINE_DATA_DIR"):
        data_folder(Path("~no-such-user/cutline"))
