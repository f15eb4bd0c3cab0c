"""What one command costs. Unix only."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass

DASHPOT = (sys.executable, "-m", "dashpot.cli")


@dataclass(frozen=True)
class Usage:
    elapsed: float  # seconds
    cpu: float  # seconds, in all its processes
    megabytes: float  # of its largest process


def usage_of(*command: object) -> Usage:
    """Linux counts the caller's memory as the command's least, so a small process should call."""
    environment = os.environ.copy()
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    words, quiet = [str(word) for word in command], subprocess.DEVNULL
    started = time.perf_counter()
    process = subprocess.Popen(words, env=environment, stdout=quiet, stderr=quiet)
    _, process.returncode, used = os.wait4(process.pid, 0)
    elapsed = time.perf_counter() - started
    if process.returncode:
        raise RuntimeError(f"this failed: {' '.join(words)}")
    megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Usage(elapsed, used.ru_utime + used.ru_stime, megabytes)
