"""Work spread over the cores, in order and in bounded memory."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from cds.heap import bound_heap
from medtext.errors import CurbsideError

Task = TypeVar("Task")
Result = TypeVar("Result")

TASKS_AHEAD_A_PROCESS = 3


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_parallel(work: Callable[[Task], Result], tasks: Iterable[Task], processes: int) -> Iterator[Result]:
    """Like `map`: if `tasks` fails, the results of those that it gave come first."""
    if processes <= 1:
        yield from map(work, tasks)
        return
    # Spawned, since a forked child would share the database connection and the locks.
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _follow_parent)
    ahead: deque[Future[Result]] = deque()
    failure = None
    try:
        try:
            for task in tasks:
                ahead.append(pool.submit(work, task))
                if len(ahead) >= processes * TASKS_AHEAD_A_PROCESS:
                    yield ahead.popleft().result()
        except CurbsideError as error:
            failure = error
        while ahead:
            yield ahead.popleft().result()
    except BrokenProcessPool as error:
        raise CurbsideError("A helper process was killed, perhaps for lack of memory. Try --processes 1.") from error
    finally:
        pool.shutdown(cancel_futures=True)
    if failure:
        raise failure


def _follow_parent() -> None:
    """Give way to people's questions, leave Ctrl-C to the parent, and die with it even if it is killed."""

    def wait_and_exit() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    bound_heap()
    os.nice(10)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait_and_exit, daemon=True).start()
