"""Twenty people asking at once while records are being loaded, against one person on the quiet site.

python -m benchmarks.crowding pubmed21n1298.xml.gz [--defer] [--standin pubmed_standin.py [--key]]

Half use the page and half the API. A question is timed until its final answer has been received.
"""

import argparse
import json
import re
import sqlite3
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles
from tempfile import NamedTemporaryFile

import httpx

from benchmarks.data import DATA, rows
from benchmarks.inquiries import standin
from benchmarks.throwaway import Site, empty_site
from benchmarks.timing import REST, started

Way = Callable[[httpx.Client, str], None]


class Lost(Exception):
    """A question was accepted, but no full answer came."""


def by_api(client: httpx.Client, text: str) -> None:
    answer = client.post("/api/v1/ask", json={"text": text}).raise_for_status().json()
    if any(notice["kind"] == "unavailable" for notice in answer["notices"]):
        raise Lost


def by_page(client: httpx.Client, text: str) -> None:
    if "csrftoken" not in client.cookies:
        client.get("/").raise_for_status()
    page = client.post("/", data={"text": text, "csrfmiddlewaretoken": client.cookies["csrftoken"]}).raise_for_status()
    while 'data-tone="working"' in page.text:
        time.sleep(0.3)  # as the page's script does
        if client.get(f"{page.url}/progress").raise_for_status().json()["state"] != "searching":
            page = client.get(page.url).raise_for_status()
    if re.search('data-tone="(failed|unreached)"', page.text):
        raise Lost


def person(address: str, way: Way, questions: Iterator[str], until: float, pause: float) -> list[float | str]:
    """The seconds that each question took, or what went wrong with it."""
    outcomes: list[float | str] = []
    with httpx.Client(base_url=address, follow_redirects=True, timeout=240) as client:
        while (began := time.perf_counter()) < until:
            try:
                way(client, next(questions))
                outcomes.append(time.perf_counter() - began)
            except httpx.HTTPStatusError as error:
                outcomes.append(f"status {error.response.status_code}")
            except (httpx.HTTPError, Lost) as error:
                outcomes.append(type(error).__name__)
            time.sleep(pause)
    return outcomes


def lock_waits(site: Site, until: float) -> list[float]:
    """How long a writer of our own waits for the database, a few times a second."""
    waits = []
    with closing(sqlite3.connect(site.home / "curbside.sqlite3", timeout=240, isolation_level=None)) as database:
        while (began := time.perf_counter()) < until:
            database.execute("BEGIN IMMEDIATE")
            database.execute("ROLLBACK")
            waits.append(time.perf_counter() - began)
            time.sleep(0.2)
    return waits


@contextmanager
def pubmed(script: Path | None, key: bool) -> Iterator[dict[str, str]]:
    """The site's settings. The stand-in refuses whatever goes over NCBI's limit."""
    if script is None:
        yield {"CURBSIDE_EUTILS_URL": "off"}
        return
    with NamedTemporaryFile("r") as log, standin(script, "--latency", 0.3, "--log", log.name) as address:
        yield {"CURBSIDE_EUTILS_URL": address, "CURBSIDE_EUTILS_RATE": "", "NCBI_API_KEY": "made-up" if key else ""}
        fates = Counter(json.loads(line)["fate"] for line in log)
    print(f"PubMed was sent {fates.total()} requests, and refused {fates['limit']} for their rate")


def p95(seconds: list[float]) -> float:
    return quantiles(seconds, n=20, method="inclusive")[-1]


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="records to load meanwhile: enough to last the whole run")
    parser.add_argument("--defer", action="store_true", help="load them unread, so that questions meet unread records")
    parser.add_argument("--library", default=DATA / "inquiries/indexed.xml.gz", help="the records to answer from")
    parser.add_argument("--standin", type=Path, help="a script that stands in for PubMed; without it, library only")
    parser.add_argument("--key", action="store_true", help="send an API key: ten requests a second, not three")
    parser.add_argument("--people", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--pause", type=float, default=0, help="seconds between one answer and the next question")
    return parser.parse_args()


def main() -> None:
    options = arguments()
    questions = cycle([topic["text"] for topic in rows("inquiries/topics.jsonl")])
    ways: list[Way] = [by_page, by_api]
    with empty_site() as site, pubmed(options.standin, options.key) as settings:
        site.run("load", options.library)
        with started(site, **settings) as server:
            address, rest = server.address, REST if options.standin else 0
            alone = [person(address, way, questions, time.perf_counter() + options.seconds / 5, rest) for way in ways]
            command = ["load", options.file, *(["--defer"] if options.defer else [])]
            with site.running(*command) as load, ThreadPoolExecutor(options.people) as pool:
                until = time.perf_counter() + options.seconds
                people = [
                    pool.submit(person, address, ways[n % 2], questions, until, options.pause)
                    for n in range(options.people)
                ]
                waits = lock_waits(site, until)
                crowded = [[outcome for one in people[n::2] for outcome in one.result()] for n in (0, 1)]
                loading = {None: "lasted throughout", 0: "ended early"}.get(load.poll(), "FAILED")
    print(f"{options.people} people for {options.seconds:g} s, pausing {options.pause:g} s; the load {loading}")
    for name, quiet, busy in zip(("Page", "API"), alone, crowded, strict=True):
        usual = median(outcome for outcome in quiet if isinstance(outcome, float))
        times = [outcome for outcome in busy if isinstance(outcome, float)]
        print(f"{name:<5}alone {usual:.3f} s; {len(times)} answers, median {median(times):.3f} s, ", end="")
        print(f"p95 {p95(times):.3f} s: {p95(times) / usual:.1f} times (aim 10)")
    print(f"Wait for the write lock: median {median(waits):.3f} s, p95 {p95(waits):.3f} s, longest {max(waits):.3f} s")
    failures = Counter(outcome for outcomes in (*alone, *crowded) for outcome in outcomes if isinstance(outcome, str))
    print(f"Errors and lost requests: {failures.total()} {dict(failures) or ''} (to reach 0)")
    sys.exit(bool(failures) or loading == "FAILED")


if __name__ == "__main__":
    main()
