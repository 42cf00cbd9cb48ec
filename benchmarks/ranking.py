"""How well the papers that 305 Clinical Inquiries cite are ranked.

python -m benchmarks.ranking [--rankers all] [--standin pubmed_standin.py] [--train]

The fusion is cross-validated: each fifth of the topics is answered, in every collection, with weights fitted to the
other topics. `--train` also fits all the topics and writes the weights that ship.
"""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from benchmarks.bm25 import BM25
from benchmarks.inquiries import ask, inside, judgments, library_site, parser, standin, topics
from benchmarks.throwaway import empty_site
from evidence.evaluation import MEASURES, Run, evaluate, p_value
from evidence.pipeline import Options
from evidence.rank import RANKERS
from evidence.rank.need import need_of
from evidence.rank.pool import Pool
from evidence.rank.training import Example, example, fit
from evidence.rank.weights import FUSION_FILE, Weights

COLLECTIONS = ("indexed", "crowd")
FOLDS = 5
DEPTH = 100
CREDIT = """# Fitted by `python -m benchmarks.ranking --train` to the papers cited in the Journal of Family Practice's
# Clinical Inquiries, as collected by Diego Mollá and María Elena Santiago-Martínez.
"""


def examples() -> dict[str, Example]:
    """The candidates of each topic's first question. No learned weight has a say in choosing them."""
    from cds import engine

    pipeline, found = engine.pipeline(), {}
    for topic, text in topics().items():
        question = engine.analyser().analyse(text)
        first = pipeline.find(question, Options(source="library", ranker="bm25"))[0]
        if first.ranked:
            need = need_of(first.question, question, pipeline.toolkit, pipeline.templates)
            found[topic] = example(Pool(need, (one.study for one in first.ranked)), judgments()[topic])
    return found


def cross_fit(collections: Sequence[Mapping[str, Example]]) -> dict[str, Weights]:
    """For each topic, weights that never saw it."""
    shuffled = random.Random(0).sample(sorted(topics()), len(topics()))
    weights: dict[str, Weights] = {}
    for held in (shuffled[fold::FOLDS] for fold in range(FOLDS)):
        rest = [one for collection in collections for topic, one in collection.items() if topic not in held]
        weights |= dict.fromkeys(held, fit(rest))
    return weights


def from_library(rankers: Sequence[str], weights: Mapping[str, Weights]) -> dict[str, Run]:
    runs: defaultdict[str, dict[str, Sequence[str]]] = defaultdict(dict)
    for topic, text in topics().items():
        for ranker in rankers:
            options = Options(source="library", limit=DEPTH, ranker=ranker)
            runs[ranker][topic] = ask(text, options, weights[topic]).ranking
    return dict(runs)


def from_pubmed(weights: Mapping[str, Weights]) -> tuple[dict[str, Run], int, int]:
    """Also the most requests and the most records that one question took. The library is emptied after each."""
    from django.db import transaction

    from cds import engine

    pipeline = engine.pipeline()
    pipeline.reader.read = cache(pipeline.reader.read)  # type: ignore[method-assign]  # only saves time
    assert pipeline.pubmed
    ours, as_typed, most_requests, most_records = {}, {}, 0, 0
    for topic, text in topics().items():
        question, steps = engine.analyser().analyse(text), []
        with transaction.atomic():
            answer = replace(pipeline, fusion=weights[topic]).answer(question, Options(source="pubmed"), steps.append)
            transaction.set_rollback(True)
        fetches = [int(step.values["count"]) for step in steps if step.text.startswith("Fetching")]
        most_requests = max(most_requests, *(len(part.searches) + bool(fetches) for part in answer.parts))
        most_records = max(most_records, *fetches, 0)
        ours[topic] = answer.ranking
        as_typed[topic] = pipeline.pubmed.search(text.translate(dict.fromkeys(map(ord, '()[]"'), " ")), 10).pmids
    return {"sent as typed": as_typed, "fusion": ours}, most_requests, most_records


def report(title: str, runs: Mapping[str, Run]) -> None:
    """The first run is the baseline."""
    results = {name: evaluate(run, judgments(), unjudged_are_irrelevant=True) for name, run in runs.items()}
    baseline = next(iter(results.values()))
    print(f"\n{title:<20}", *(f"{measure:>8}" for measure in MEASURES), f"{'Wilcoxon p':>11}")
    for name, result in results.items():
        test = "" if result is baseline else f"{p_value(result, baseline):11.1g}"
        print(f"{name:<20}", *(f"{result.mean(measure):8.3f}" for measure in MEASURES), test, flush=True)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--collections", nargs="*", choices=COLLECTIONS, default=COLLECTIONS, help="to report")
    arguments.add_argument("--rankers", nargs="+", choices=(*RANKERS, "all"), default=["fusion"])
    arguments.add_argument("--standin", type=Path, help="a script that stands in for PubMed, to search it too")
    arguments.add_argument("--train", action="store_true")
    options = arguments.parse_args()
    sites = {name: library_site(options.homes, name) for name in COLLECTIONS}
    collected = [inside(site, examples) for site in sites.values()]
    if options.train:
        fitted = fit([one for collection in collected for one in collection.values()])
        FUSION_FILE.write_text(CREDIT + "".join(f"{name} = {weight}\n" for name, weight in fitted.items()), "utf-8")
    weights = cross_fit(collected)
    for name in options.collections:
        baseline = BM25(name)
        plain = {topic: [one.pmid for one in baseline.search(text, DEPTH)] for topic, text in topics().items()}
        rankers = RANKERS if "all" in options.rankers else options.rankers
        report(name, {"plain BM25": plain, **inside(sites[name], from_library, rankers, weights)})
    if options.standin:
        with standin(options.standin, "--rate", 1000) as address, empty_site() as site:
            settings = {"CURBSIDE_EUTILS_URL": address, "CURBSIDE_EUTILS_RATE": "500"}
            runs, requests, records = inside(site, from_pubmed, weights, **settings)
        report("stand-in, top 10", runs)
        print(f"At most {requests} requests and {records} records for one question")


if __name__ == "__main__":
    main()
