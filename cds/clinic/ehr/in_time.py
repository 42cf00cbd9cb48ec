"""The library's answers, as many as are ready by a deadline."""

import logging
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from time import monotonic

from django.db import close_old_connections

from cds.answers.asking import Ask, answer_from_library
from evidence.answer import Answer
from medtext.errors import CurbsideError

log = logging.getLogger(__name__)
# Few, so that a busy record system gets links and cannot crowd out the people who are asking.
_threads = ThreadPoolExecutor(max_workers=2, thread_name_prefix="cds-hooks")


def answers_by(deadline: float, asks: Mapping[str, Ask]) -> dict[str, Answer]:
    futures = {subject: _threads.submit(_answer, ask) for subject, ask in asks.items()}
    ready = wait(futures.values(), timeout=max(0, deadline - monotonic())).done
    for future in futures.values():
        future.cancel()
    return {subject: answer for subject, future in futures.items() if future in ready and (answer := future.result())}


def _answer(ask: Ask) -> Answer | None:
    try:
        return answer_from_library(ask)
    except CurbsideError:
        return None
    except Exception:  # one bad card must not cost the others, and its link may still work
        log.exception("A card could not be made")
        return None
    finally:
        close_old_connections()
