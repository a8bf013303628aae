import json
import os
import platform
import subprocess
import sys

import pytest

# Each part is compiled as a kernel of its own, so that its instructions can be read apart.
COMPILE = """
import json, numba
from sim_core import jit

parts, options = [], jit._LEAN | {"forceinline": False, "no_cpython_wrapper": True}
jit.kernel_part = lambda part: parts.append(numba.njit(**options)(part)) or parts[-1]
from sim_core.simulate.tallies import call_simulator

call_simulator()
print(json.dumps({part.__name__: "ymm" in str(part.inspect_asm()) for part in parts}))
"""


@pytest.mark.skipif(platform.machine() != "x86_64", reason="It reads x86 instructions")
def test_every_loop_over_the_lanes_is_vectorised_without_avx_512(tmp_path):
    settings = {
        "NUMBA_CPU_NAME": "haswell",
        "NUMBA_CPU_FEATURES": "+avx2,+fma",
        "NUMBA_CACHE_DIR": str(tmp_path),
    }
    said = subprocess.check_output([sys.executable, "-c", COMPILE], env=os.environ | settings)
    vectorised = json.loads(said)
    assert {"draw_card", "count_steps", "steps_to_tie", "chances"} <= vectorised.keys()
    assert {name for name in vectorised if not vectorised[name]} <= {"list_lanes"}  # it gathers
