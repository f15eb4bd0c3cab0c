import os
import signal
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="it sends POSIX signals")

# A new worker imports the main module again, so this presses Ctrl-C just as one starts.
PROGRAM = """
import os, signal, sys, time
from dashpot.record.workers import work_through

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        list(work_through(time.sleep, [60], 1, 60))
    except KeyboardInterrupt:
        sys.exit(130)
else:
    os.kill(os.getpid(), signal.SIGINT)
    os.kill(os.getppid(), signal.SIGINT)
"""


def test_ctrl_c_while_a_worker_starts_reaches_only_the_command(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)

    done = subprocess.run([sys.executable, tmp_path / "program.py"], capture_output=True, text=True)

    assert (done.returncode, done.stderr) == (128 + signal.SIGINT, "")
