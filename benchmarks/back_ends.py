"""The same topics and records on the embedded index and on a search server.

python -m benchmarks.back_ends http://127.0.0.1:9200

It leaves one index on the server, named curbside-benchmark-…, which the next run replaces.
"""

import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path

import ir_measures

from benchmarks.inquiries import inside, judgments, library_site, parser, rankings, topics
from benchmarks.throwaway import Site

MEASURE = ir_measures.nDCG @ 10


def rank(texts: Mapping[str, str]) -> dict[str, tuple[str, ...]]:
    from cds.library.actions import index_pending
    from cds.setup import set_up

    set_up()
    index_pending()
    return rankings(texts, limit=10)


def score(ranked: Mapping[str, tuple[str, ...]]) -> float:
    run = {topic: {pmid: -float(place) for place, pmid in enumerate(pmids)} for topic, pmids in ranked.items()}
    return ir_measures.calc_aggregate([MEASURE], {topic: judgments()[topic] for topic in ranked}, run)[MEASURE]


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("url", help="the search server's address")
    arguments.add_argument("--collection", choices=["indexed", "crowd"], default="indexed")
    arguments.add_argument("--topics", type=int, help="only the first so many")
    options = arguments.parse_args()
    texts = dict(list(topics().items())[: options.topics])
    with tempfile.TemporaryDirectory() as folder:  # a copy, since a site that changes back end rebuilds its index
        site = Site(shutil.copytree(library_site(options.homes, options.collection).home, Path(folder, "home")))
        embedded = inside(site, rank, texts)
        server = inside(site, rank, texts, ELASTICSEARCH_URL=options.url, ELASTICSEARCH_INDEX="curbside-benchmark")
    print(f"nDCG@10 of {len(texts)} topics: embedded {score(embedded):.4f}, server {score(server):.4f} (within 0.01)")
    print(f"The top ten are identical for {sum(embedded[topic] == server[topic] for topic in texts)}")


if __name__ == "__main__":
    main()
