"""A whole answer from PubMed over HTTP, against one bare ESearch and one EFetch of 20.

python -m benchmarks.pubmed_speed pubmed_standin.py

The stand-in takes 0.3 s to reply and allows three requests a second. The library is emptied after each question.
"""

import argparse
import json
import re
import time
from pathlib import Path
from statistics import median
from tempfile import NamedTemporaryFile

import httpx

from benchmarks.inquiries import enter, standin
from benchmarks.throwaway import empty_site
from benchmarks.timing import REST, WARM_UP, seconds_to_answer, some_questions, started


def bare_seconds(address: str) -> float:
    began = time.perf_counter()
    with httpx.Client(base_url=address) as client:
        found = client.post("esearch.fcgi", data={"db": "pubmed", "term": "asthma", "sort": "relevance"})
        pmids = re.findall(r"<Id>(\d+)", found.raise_for_status().text)
        client.post("efetch.fcgi", data={"db": "pubmed", "id": ",".join(pmids), "retmode": "xml"}).raise_for_status()
    return time.perf_counter() - began


def empty_library() -> None:
    from cds.library.actions import delete_citations
    from cds.library.models import Record

    delete_citations(pmids=[str(pmid) for pmid in Record.objects.values_list("pmid", flat=True)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("standin", type=Path, help="a script that stands in for PubMed")
    parser.add_argument("--questions", type=int, default=25)
    options = parser.parse_args()
    ours, bare = [], []
    with (
        NamedTemporaryFile("r") as log,
        standin(options.standin, "--latency", 0.3, "--log", log.name) as address,
        empty_site() as site,
        started(site, CURBSIDE_EUTILS_URL=address, CURBSIDE_EUTILS_RATE="3") as server,
    ):
        enter(site.environment())
        for text in (WARM_UP, *some_questions(options.questions)):
            ours.append(seconds_to_answer(server.client, text, "pubmed"))
            empty_library()
            time.sleep(REST)
        for _ in range(5):
            bare.append(bare_seconds(address))
            time.sleep(REST)
        refused = sum(json.loads(line)["fate"] == "limit" for line in log)
    answer = median(ours[1:])
    print(f"Curbside: median {answer:.2f} s, slowest {max(ours[1:]):.2f} s; {refused} requests refused for rate")
    print(f"One ESearch and one EFetch: {median(bare):.2f} s. Curbside takes {answer / median(bare):.1f} times as long")


if __name__ == "__main__":
    main()
