"""Timing whole answers over HTTP, from a site started as a user would start it."""

import random
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from subprocess import DEVNULL, PIPE, Popen

import httpx

from benchmarks.inquiries import topics
from benchmarks.throwaway import MANAGE, Site

WARM_UP = "Does vitamin C shorten the common cold?"


def some_questions(count: int) -> list[str]:
    return random.Random(0).sample(sorted(set(topics().values())), count)


@contextmanager
def started(site: Site, **settings: str) -> Iterator[httpx.Client]:
    command = [sys.executable, str(MANAGE), "start", "--port", "0"]
    with Popen(command, env=site.environment() | settings, stdout=PIPE, stderr=DEVNULL, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline() if server.stdout else "")
            if not address:
                sys.exit("The site did not start.")
            with httpx.Client(base_url=address[0], timeout=240) as client:
                yield client
        finally:
            server.terminate()


def seconds_to_answer(client: httpx.Client, text: str, source: str) -> float:
    began = time.perf_counter()
    answer = client.post("/api/v1/ask", json={"text": text, "source": source}).raise_for_status().json()
    seconds = time.perf_counter() - began
    if any(search["count"] is None for search in answer["searches"]):
        sys.exit("A search failed, so the time would mean nothing.")
    return seconds
