"""Twenty people asking at once while records are being loaded, against one person on the quiet site.

python -m benchmarks.crowding pubmed21n1298.xml.gz [--pubmed ADDRESS]

Half use the page and half the API. A question is timed until its final answer has been received.
"""

import argparse
import re
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles

import httpx

from benchmarks.data import DATA, rows
from benchmarks.throwaway import MANAGE, Site, empty_site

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


@contextmanager
def running(site: Site, pubmed: str, *arguments: object) -> Iterator["subprocess.Popen[str]"]:
    environment = site.environment() | {"CURBSIDE_EUTILS_URL": pubmed}
    command = [sys.executable, str(MANAGE), *map(str, arguments)]
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="records to load meanwhile: enough to last the whole run")
    parser.add_argument("--library", default=DATA / "inquiries/indexed.xml.gz", help="the records to answer from")
    parser.add_argument(
        "--pubmed", default="off", help="the address of a stand-in for PubMed; without it, library only"
    )
    parser.add_argument("--people", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--pause", type=float, default=0, help="seconds between one answer and the next question")
    options = parser.parse_args()
    questions = cycle([topic["text"] for topic in rows("inquiries/topics.jsonl")])
    ways: list[Way] = [by_page, by_api]
    with empty_site() as site:
        site.run("load", options.library)
        with running(site, options.pubmed, "start", "--port", 0) as server:
            found = re.search(r"http://\S+", server.stdout.readline() if server.stdout else "")
            assert found, "The site did not start."
            alone = [person(found[0], way, questions, time.perf_counter() + options.seconds / 10, 0) for way in ways]
            with (
                running(site, options.pubmed, "load", options.file) as load,
                ThreadPoolExecutor(options.people) as pool,
            ):
                until = time.perf_counter() + options.seconds
                people = [
                    pool.submit(person, found[0], ways[n % 2], questions, until, options.pause)
                    for n in range(options.people)
                ]
                crowded = [[outcome for one in people[n::2] for outcome in one.result()] for n in (0, 1)]
                loading = {None: "lasted throughout", 0: "ended early"}.get(load.poll(), "FAILED")
    print(f"{options.people} people for {options.seconds:g} s, pausing {options.pause:g} s; the load {loading}")
    for name, quiet, busy in zip(("Page", "API"), alone, crowded, strict=True):
        usual = median(outcome for outcome in quiet if isinstance(outcome, float))
        times = [outcome for outcome in busy if isinstance(outcome, float)]
        slow = quantiles(times, n=20, method="inclusive")[-1]
        print(f"{name:<5}alone {usual:.3f} s; {len(times)} answers, median {median(times):.3f} s, ", end="")
        print(f"p95 {slow:.3f} s: {slow / usual:.1f} times (aim 10)")
    failures = Counter(outcome for outcomes in (*alone, *crowded) for outcome in outcomes if isinstance(outcome, str))
    print(f"Errors and lost requests: {failures.total()} {dict(failures) or ''} (to reach 0)")
    sys.exit(bool(failures) or loading == "FAILED")


if __name__ == "__main__":
    main()
