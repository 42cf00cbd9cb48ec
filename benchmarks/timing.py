"""Timing whole answers over HTTP, from a site started as a user would start it."""

import random
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import httpx

from benchmarks.inquiries import topics
from benchmarks.throwaway import Site

WARM_UP = "Does vitamin C shorten the common cold?"
REST = 1.3  # lets PubMed's rate limit clear, as it would between one clinician's questions


class Server(NamedTuple):
    pid: int
    address: str
    client: httpx.Client


def some_questions(count: int) -> list[str]:
    return random.Random(0).sample(sorted(set(topics().values())), count)


@contextmanager
def started(site: Site, *options: object, **settings: str) -> Iterator[Server]:
    with site.running("start", "--port", 0, *options, **settings) as process:
        address = re.search(r"http://\S+(?=/)", process.stdout.readline() if process.stdout else "")
        if not address:
            sys.exit("The site did not start.")
        with httpx.Client(base_url=address[0], timeout=240, trust_env=False) as client:
            yield Server(process.pid, address[0], client)


def seconds_to_answer(client: httpx.Client, text: str, source: str) -> float:
    began = time.perf_counter()
    answer = client.post("/api/v1/ask", json={"text": text, "source": source}).raise_for_status().json()
    seconds = time.perf_counter() - began
    if any(search["count"] is None for search in answer["searches"]):
        sys.exit("A search failed, so the time would mean nothing.")
    return seconds
