"""A whole answer over HTTP from `crowd`, against BM25 and a cross-encoder, and against ten times the records.

python -m benchmarks.answer_speed [--peer-python PYTHON] [--tenfold]

Each question is asked once. The larger library holds every record ten times under different PMIDs, so every word
and concept has ten times the hits and every table ten times the rows, as with more of the same literature. Copies
are not grouped, so as many candidates are ranked; only its vocabulary is smaller than a real library's would be.
"""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path
from statistics import median, quantiles

from msgspec.structs import replace

from benchmarks.bm25 import BM25
from benchmarks.inquiries import inside, library_site, parser
from benchmarks.throwaway import Site
from benchmarks.timing import WARM_UP, seconds_to_answer, some_questions, started

COPIES = 10
PMID_STEP = 10**8
BATCH = 2000


def multiply() -> None:
    from cds.library.actions import index_pending
    from cds.library.models import Record
    from cds.library.store import StoredLibrary

    library = StoredLibrary()
    pmids = [str(pmid) for pmid in Record.objects.order_by("pmid").values_list("pmid", flat=True)]
    for copy in range(1, COPIES):
        for start in range(0, len(pmids), BATCH):
            studies = [
                replace(study, citation=replace(study.citation, pmid=str(int(pmid) + copy * PMID_STEP)))
                for pmid, study in library.studies(pmids[start : start + BATCH]).items()
            ]
            library.add([study.citation for study in studies])
            library.keep(studies)
    index_pending()
    assert Record.objects.count() == COPIES * len(pmids)


def tenfold(site: Site) -> Site:
    larger, unfinished = Site(site.home.with_name("crowd-tenfold")), Site(site.home.with_name("crowd-tenfold.part"))
    if not larger.home.exists():
        shutil.rmtree(unfinished.home, ignore_errors=True)
        shutil.copytree(site.home, unfinished.home)
        inside(unfinished, multiply)
        unfinished.home.rename(larger.home)
    return larger


def time_site(name: str, site: Site, questions: list[str]) -> float:
    with started(site, CURBSIDE_EUTILS_URL="off") as server:
        seconds_to_answer(server.client, WARM_UP, "library")
        seconds = [seconds_to_answer(server.client, text, "library") for text in questions]
    print(f"{name:<22}median {1000 * median(seconds):6.1f} ms, p95 {1000 * quantiles(seconds, n=20)[-1]:6.1f} ms")
    return median(seconds)


def time_peer(python: Path, questions: list[str]) -> float:
    baseline, work, searching = BM25("crowd"), [], []
    for text in questions:
        began = time.perf_counter()
        work.append([text, [citation.text for citation in baseline.search(text, 100)]])
        searching.append(time.perf_counter() - began)
    # The peer may use every core.
    environment = {name: value for name, value in os.environ.items() if not name.endswith("_NUM_THREADS")}
    command = [python, Path(__file__).with_name("peer.py")]
    output = subprocess.check_output(command, input=json.dumps(work), text=True, env=environment)
    return median(map(sum, zip(searching, json.loads(output), strict=True)))


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--peer-python", type=Path, help="a Python that has sentence-transformers")
    arguments.add_argument("--tenfold", action="store_true", help="its first run builds 3 GB in --homes")
    arguments.add_argument("--questions", type=int, default=150)
    arguments.add_argument("--peer-questions", type=int, default=11)
    options = arguments.parse_args()
    site, questions = library_site(options.homes, "crowd"), some_questions(options.questions)
    ours = time_site("crowd", site, questions)
    if options.peer_python:
        theirs = time_peer(options.peer_python, questions[: options.peer_questions])
        print(
            f"{'BM25 + cross-encoder':<22}median {1000 * theirs:6.0f} ms: Curbside is {theirs / ours:.0f} times faster"
        )
    if options.tenfold:
        print(f"{time_site('ten times the records', tenfold(site), questions) / ours:.2f} times as slow")


if __name__ == "__main__":
    main()
