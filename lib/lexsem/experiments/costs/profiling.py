"""The time and memory of a Python program."""

import os
import subprocess
import sys
from collections.abc import Sequence

from lexsem.errors import LexsemError
from lexsem.limits import MEMORY

# A child's peak counts its parent's memory at the fork, so a small parent stands in between.
_PARENT = """
import resource, subprocess, sys
if sys.platform == "linux":
    resource.setrlimit(resource.RLIMIT_DATA, [int(sys.argv[1])] * 2)
status = subprocess.run(sys.argv[2:], stdout=subprocess.DEVNULL).returncode
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(status)
"""


def measure(arguments: Sequence[str], status: int = 0, **environment: str) -> dict[str, float]:
    """Run `python` with `arguments`, under the memory cap of the limits, to end in `status`.

    The memory is the peak of its largest process.
    """
    program = [sys.executable, "-c", _PARENT, str(MEMORY), sys.executable, *arguments]
    before = os.times()
    run = subprocess.run(program, env=os.environ | environment, capture_output=True, text=True)
    after = os.times()
    if run.returncode != status:
        raise LexsemError(f"python {' '.join(arguments)} failed: {run.stderr}")
    return {
        "seconds": after.elapsed - before.elapsed,
        "CPU seconds": sum(after[2:4]) - sum(before[2:4]),
        "gigabytes": int(run.stdout) * (1 if sys.platform == "darwin" else 1024) / 1e9,
    }
