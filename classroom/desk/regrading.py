"""Writes the grades again after decisions, in another process so that the page stays quick."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from threading import Event, Lock, Thread

from dashpot.classroom.decisions.context import DecisionContext
from dashpot.classroom.grading import grade_run
from dashpot.errors import InputError
from dashpot.record.transaction import in_the_background, locked

PAUSE = 1.0  # seconds after a decision, since another may follow
REST = 2  # times as long as the last grading took
WRITTEN = "The gradebook and feedback are up to date."
WRITING = "Saved. The gradebook and feedback follow in a moment."


class Regrader:
    def __init__(self, run: Path, graded: Path) -> None:
        self.command = [sys.executable, "-P", "-m", __name__, str(run), str(graded)]
        self.fault = ""
        self._wanted, self._stopped, self._busy = Event(), Event(), Lock()
        Thread(target=self._keep_up, daemon=True).start()

    @property
    def status(self) -> str:
        if self.fault:
            return f"Your decisions are saved, but the grades could not be written: {self.fault}"
        return WRITING if self._wanted.is_set() or self._busy.locked() else WRITTEN

    def ask(self) -> None:
        self._wanted.set()

    def stop(self) -> None:
        self._stopped.set()

    def write(self) -> None:
        """Do now what was asked for, or wait for it if it is under way."""
        with self._busy:
            if not self._wanted.is_set():
                return
            self._wanted.clear()
            done = subprocess.run(self.command, capture_output=True, stdin=subprocess.DEVNULL)
            said = done.stderr.decode(errors="replace").strip()[-500:] or "it was interrupted."
            self.fault = said if done.returncode else ""
            if self.fault:
                self._wanted.set()

    def _keep_up(self) -> None:
        pause = PAUSE
        while not self._stopped.wait(pause):
            began = time.monotonic()
            self.write()
            pause = max(PAUSE, REST * (time.monotonic() - began))


def regrade(run: Path, graded: Path) -> None:
    """Grade again, with the feedback that the last grading was told to give."""
    with in_the_background(run), locked(run):
        context = DecisionContext(run, graded)
        level = context.results.feedback or (None if (graded / "feedback").exists() else "none")
        if context.is_stale():  # another marker's desk may have done it
            grade_run(run, [], graded, jobs=1, feedback=level, release_keys=level == "full")


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        try:
            regrade(*map(Path, sys.argv[1:]))
            sys.exit(0)
        except (InputError, OSError) as error:
            sys.exit(str(error))
    sys.exit(1)
