"""Running the parts of the site as child processes, and starting again any that dies."""

import logging
import os
import socket
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from cds.services.lifecycle import LONGEST_FAREWELL, SUPERVISED, stop_on_signals
from medtext.errors import CurbsideError

log = logging.getLogger(__name__)

FALSE_STARTS = 3
LONGEST_REST = 30


class Child:
    def __init__(self, name: str, command: Sequence[str], pass_fds: Sequence[int] = ()) -> None:
        self.name, self._command, self._pass_fds = name, command, pass_fds
        self.has_been_ready = False
        self._false_starts = 0
        self._restart_at: float | None = None

    def start(self) -> None:
        self._line, theirs = socket.socketpair()
        self._line.setblocking(False)
        environment = os.environ | {SUPERVISED: "1"}
        with theirs:
            self.process = subprocess.Popen(
                self._command, stdin=theirs.fileno(), pass_fds=self._pass_fds, env=environment
            )
        self._false_starts += 1  # until it says that it is ready
        self._restart_at = None

    def tend(self) -> None:
        if self._restart_at is not None:
            if time.monotonic() >= self._restart_at:
                self.start()
            return
        with suppress(OSError):
            if self._line.recv(16):
                self.has_been_ready, self._false_starts = True, 0
        if self.process.poll() is not None:
            self._line.close()
            if not self.has_been_ready and self._false_starts >= FALSE_STARTS:
                raise CurbsideError(f"The {self.name} could not start; its message is above.")
            log.warning(
                "A part died and will be restarted", extra={"child": self.name, "status": self.process.returncode}
            )
            self._restart_at = time.monotonic() + min(LONGEST_REST, 2**self._false_starts - 0.8)


def supervise(children: Sequence[Child], on_ready: Callable[[], None]) -> None:
    """Returns on a stop signal, with every child gone."""
    stop, announced = stop_on_signals(), False
    for child in children:
        child.start()
    try:
        while not stop.is_set():
            for child in children:
                child.tend()
            if not announced and all(child.has_been_ready for child in children):
                announced = True
                on_ready()
            time.sleep(0.2)
    finally:
        _stop([child.process for child in children])


def _stop(processes: "list[subprocess.Popen[bytes]]") -> None:
    for process in processes:
        process.terminate()
    give_up = time.monotonic() + LONGEST_FAREWELL + 1
    for process in processes:
        try:
            process.wait(max(0, give_up - time.monotonic()))
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
