"""`curbside ask` from a cold process, against only importing the libraries that the product is built on.

python -m benchmarks.cold_start
"""

import argparse
import json
import sys
from statistics import median

from benchmarks.data import DATA, rows
from benchmarks.throwaway import Run, empty_site, measure

IMPORTS = "import django, celery, spacy, scispacy, sklearn, onnxruntime"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--library", default=DATA / "inquiries/indexed.xml.gz", help="the records to answer from")
    parser.add_argument("--runs", type=int, default=9)
    options = parser.parse_args()
    topics = rows("inquiries/topics.jsonl")
    questions = [topic["text"] for topic in topics[:: len(topics) // options.runs][: options.runs]]
    ours: list[Run] = []
    theirs: list[Run] = []
    with empty_site() as site:
        site.run("load", options.library)
        for question in questions:
            theirs.append(measure([sys.executable, "-c", IMPORTS]))
            ours.append(site.run("ask", question, "--source", "library", "--json"))
    answered = sum(json.loads(run.output)["status"] == "answered" for run in ours)
    print(f"Medians of {len(ours)} runs in turn, each on a new question; {answered} answered")
    for name, runs in (("Imports alone", theirs), ("curbside ask", ours)):
        seconds, cpu = median(run.seconds for run in runs), median(run.cpu_seconds for run in runs)
        print(f"{name:<14}{seconds:6.2f} s  (CPU {cpu:.2f} s, slowest {max(run.seconds for run in runs):.2f} s)")
    ratio = median(run.seconds for run in ours) / median(run.seconds for run in theirs)
    print(f"Times as long {ratio:6.2f}    (to reach 2, aim 1.3)")


if __name__ == "__main__":
    main()
