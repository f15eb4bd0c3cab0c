"""A pool of worker processes, in which one that dies or hangs loses only its current item.

`concurrent.futures` gives up its whole pool when a worker dies, and cannot stop a single task.
"""

import gc
import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from typing import Any, Generic, TypeVar

from dashpot.errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")
Progress = Callable[[int, int], None]  # told how many items are done, and of how many


@dataclass(frozen=True)
class Lost:
    """The result of an item whose task failed, crashed or ran out of time."""

    reason: str


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def work_through(
    task: Callable[[Item], Result], items: Sequence[Item], jobs: int, seconds: float
) -> Iterator[tuple[Item, Result | Lost]]:
    """Each item with its result, in no fixed order. With `jobs=0`, no process is started.

    The task is pickled once for each worker, so an object can keep what it has prepared.
    An `InputError` or an `OSError` would meet every item alike, and is raised here.
    """
    if jobs == 0:
        yield from ((item, _attempt(task, item)) for item in items)
        return
    waiting = deque(items)
    busy: list[_Worker[Item]] = []
    try:
        while waiting or busy:
            while waiting and len(busy) < jobs:
                with _uninterrupted():
                    busy.append(_Worker(task, waiting.popleft(), seconds))
            soonest = min(worker.deadline for worker in busy)
            wait([worker.pipe for worker in busy], max(0, soonest - time.monotonic()))
            for worker in [worker for worker in busy if worker.has_ended()]:
                item, result = worker.item, worker.collect()
                if waiting and not isinstance(result, Lost):
                    worker.give(waiting.popleft())
                else:
                    worker.stop()
                    busy.remove(worker)
                yield item, result
    finally:
        for worker in busy:
            worker.stop()


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Put Ctrl-C off until the block ends. A process that starts within it never receives it.

    A new Python prints a traceback if it is interrupted, or left with half of its task.
    """
    if os.name != "posix" or threading.current_thread() is not threading.main_thread():
        yield
        return
    resource_tracker.ensure_running()  # starting it would undo the mask
    caught: list[int] = []
    numbers = (signal.SIGINT, signal.SIGTERM)
    handlers = [signal.signal(each, lambda number, _: caught.append(number)) for each in numbers]
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])  # which children inherit
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        for number, handler in zip(numbers, handlers, strict=True):
            signal.signal(number, handler)
        if caught:
            signal.raise_signal(caught[0])


class _Worker(Generic[Item]):
    def __init__(self, task: Callable[[Item], Any], first: Item, seconds: float) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, far = context.Pipe()
        self.seconds = seconds
        arguments = (task, far, gc.get_threshold()[0])
        self.process = context.Process(target=_serve, args=arguments, daemon=True)
        self.process.start()
        far.close()
        self.give(first)

    def give(self, item: Item) -> None:
        self.item = item
        try:
            self.pipe.send(item)
        except OSError:
            self.process.kill()  # `collect` then reports it
        self.deadline = time.monotonic() + self.seconds

    def has_ended(self) -> bool:
        return bool(wait([self.pipe], 0)) or time.monotonic() >= self.deadline

    def collect(self) -> Any:
        try:
            if not self.pipe.poll():
                return Lost(f"it took more than {self.seconds:g} seconds")
            result = self.pipe.recv()
        except (EOFError, OSError):
            return Lost("the process that worked on it died")
        if isinstance(result, InputError | OSError):
            raise result
        return result

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def _attempt(task: Callable[[Item], Result], item: Item) -> Result | Lost:
    try:
        return task(item)
    except (InputError, OSError):
        raise
    except Exception as fault:
        if os.environ.get("DASHPOT_DEBUG"):
            raise
        return Lost(f"dashpot met a fault of its own ({type(fault).__name__}: {fault})")


def _serve(task: Callable[[Any], Any], pipe: Connection, collecting_at: int) -> None:
    gc.set_threshold(collecting_at)  # as in the parent
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    try:
        while True:
            item = pipe.recv()
            try:
                result = _attempt(task, item)
            except (InputError, OSError) as error:
                result = error
            pipe.send(result)
    except (EOFError, OSError):
        return  # the parent has gone
