"""How a search of the embedded index slows as it grows: `python -m benchmarks.search_speed [RECORDS...]`.

The documents are `crowd`'s texts over and over, with `indexed`'s MeSH headings in rotation. Each query requires one
of the commonest diseases or any of 100 other concepts or its name, and prefers five words.
"""

import sys
import tempfile
import time
from collections import Counter
from itertools import count, cycle, islice
from pathlib import Path
from statistics import median

from msgspec.structs import replace

from benchmarks.data import DATA
from benchmarks.readings import indexed, toolkit
from evidence.document import document_of
from medtext.concept import Kind
from retrieval.embedded_index import EmbeddedIndex
from retrieval.query import AnyOf, Preferring, Topic, Words
from retrieval.readers import read_file

BATCH = 10_000  # as the site writes them
PREFERRED = tuple(map(Words, ["treatment", "children", "risk", "randomized trial", "placebo"]))


def main() -> None:
    named = {heading.name: toolkit().vocabulary.lookup(heading.name) for one in indexed() for heading in one.headings}
    concepts = {name: concept for name, concept in named.items() if concept}
    labelled = [document_of(one, None, lambda name: concepts[name].id if name in concepts else "") for one in indexed()]
    diseases = {concept.id: concept.name for concept in concepts.values() if concept.kind == Kind.DISEASE}
    common = [id for id, _ in Counter(id for one in labelled for id in one.concepts if id in diseases).most_common()]
    topics = [Topic(id, diseases[id], tuple(common[200 + n : 300 + n])) for n, id in enumerate(common[:40])]
    queries = [Preferring(AnyOf((topic, Words(topic.name))), PREFERRED) for topic in topics]
    texts = cycle(read_file(DATA / "inquiries/crowd.xml.gz"))
    documents = (
        replace(labels, pmid=str(pmid), title=text.title, abstract=text.abstract)
        for pmid, labels, text in zip(count(1), cycle(labelled), texts)
    )
    with tempfile.TemporaryDirectory() as folder:
        index, held = EmbeddedIndex(Path(folder, "index")), 0
        index.create("a")
        index.publish("a")
        print("  records   matches   median ms   worst ms   index MB   (CPU time, best 150)")
        for size in map(int, sys.argv[1:] or [50_000, 500_000]):
            while batch := list(islice(documents, min(BATCH, size - held))):
                index.write("a", [one.pmid for one in batch], batch)
                held += len(batch)
            matches, times = [index.search(query, 150).count for query in queries], []
            for query in queries:
                started = time.process_time()
                index.search(query, 150)
                times.append(1000 * (time.process_time() - started))
            megabytes = sum(path.stat().st_size for path in Path(folder).rglob("*")) / 2**20
            print(f"{held:9,} {median(matches):9,.0f} {median(times):11.1f} {max(times):10.1f} {megabytes:10.0f}")


if __name__ == "__main__":
    main()
