"""Spreads work that writes nothing shared over the machine's cores.

A forked child starts with all that its parent has loaded, which a process pool would have to load
again, and unlike a pool's worker it cannot outlive a parent that was killed.
"""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import IO, NoReturn, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

LEAST_SHARE = 100  # items, below which a child costs more than it saves
_MOST_PROCESSES = 8


def in_parallel(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """As `map`. If a child fails, its share is done again here, so errors arise as usual."""
    count = max(1, min(_usable_cores(), _MOST_PROCESSES, len(items) // LEAST_SHARE))
    bounds = [len(items) * number // count for number in range(count + 1)]
    own, *others = (items[start:end] for start, end in pairwise(bounds))
    children: dict[int, tuple[int, IO[bytes]]] = {}
    try:
        for number, share in enumerate(others):
            with _signals_held():
                if child := _start(work, share):
                    children[number] = child
        results = list(map(work, own))
        for number, share in enumerate(others):
            try:
                results += pickle.load(children[number][1])
            except (KeyError, EOFError, pickle.UnpicklingError):
                results += map(work, share)
        return results
    finally:
        for process, pipe in children.values():
            os.kill(process, signal.SIGKILL)
            os.waitpid(process, 0)
            pipe.close()


def _usable_cores() -> int:
    # Forking is unsafe beside other threads, and beside the system libraries of macOS.
    if sys.platform == "linux" and threading.active_count() == 1:
        return len(os.sched_getaffinity(0))
    return 1


@contextmanager
def _signals_held() -> Iterator[None]:
    """Else Ctrl-C could lose a new child, or send it through its parent's clean-up.

    The child never leaves this block, so it takes no notice of Ctrl-C, and its parent ends it.
    """
    stops = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
    before = signal.pthread_sigmask(signal.SIG_BLOCK, stops)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start(work: Callable[[Item], Result], share: Sequence[Item]) -> tuple[int, IO[bytes]] | None:
    parent = os.getpid()
    reading, writing = os.pipe()
    try:
        process = os.fork()
    except OSError:
        process = -1
    if process == 0:
        _serve(work, share, parent, reading, writing)
    os.close(writing)
    if process < 0:
        os.close(reading)
        return None
    return process, os.fdopen(reading, "rb")


def _serve(
    work: Callable[[Item], Result], share: Sequence[Item], parent: int, reading: int, writing: int
) -> NoReturn:
    try:
        os.close(reading)
        results = []
        for item in share:
            if os.getppid() != parent:
                break
            results.append(work(item))
        with os.fdopen(writing, "wb") as pipe:
            pickle.dump(results, pipe)
    finally:
        os._exit(0)  # and so runs none of the parent's clean-up
