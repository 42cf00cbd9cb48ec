"""How a long-running part begins, says that it is ready, and ends."""

import gc
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from cds.jobs import dispatch
from cds.logs import log_as_service

log = logging.getLogger(__name__)

# Under `start`, standard input is a socket to the supervisor, which closes however the supervisor ends.
SUPERVISED = "CURBSIDE_SUPERVISED"
LONGEST_FAREWELL = 4.0
# A thread back from the database waits this long behind one that computes, for every row. Python's own is 0.005.
SWITCH_SECONDS = 0.001


def stop_on_signals() -> threading.Event:
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    return stop


def begin(part: str, farewell: Callable[[], None] = lambda: None) -> None:
    """On a stop signal, or when the supervisor is gone, run `farewell` briefly and exit. All work survives a cut."""
    stop = stop_on_signals()

    def end() -> None:
        stop.wait()
        leaving = threading.Thread(target=farewell, daemon=True)
        leaving.start()
        leaving.join(LONGEST_FAREWELL)
        log.info("Stopped")
        os._exit(0)

    def watch_supervisor() -> None:
        with suppress(OSError):
            os.read(sys.stdin.fileno(), 1)
        stop.set()

    log_as_service(part)
    threading.Thread(target=end, daemon=True).start()
    if os.environ.get(SUPERVISED):
        threading.Thread(target=watch_supervisor, daemon=True).start()
    dispatch.connect()


def settle_in() -> None:
    """Call once the models are loaded. They live for ever, and walking them would make some unlucky request slow."""
    gc.freeze()
    sys.setswitchinterval(SWITCH_SECONDS)


def announce_ready() -> None:
    log.info("Ready")
    if os.environ.get(SUPERVISED):
        os.write(sys.stdin.fileno(), b"1")
