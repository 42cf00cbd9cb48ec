"""Drug causes disease, on BioCreative V CDR: `python -m benchmarks.relations [test|dev]`.

Concepts are the reader's own. The baseline pairs every chemical with every disease in its sentence.
"""

import sys
from collections import defaultdict

from benchmarks.data import rows
from benchmarks.readings import NO_VECTOR, row, scores, toolkit
from evidence.read import Reader
from evidence.read.predications import AILMENTS, CHEMICALS
from retrieval.citation import Citation

Relation = tuple[str, str, str]


def main() -> None:
    split = sys.argv[1] if len(sys.argv) > 1 else "test"
    abstracts = [abstract for abstract in rows("abstracts/bc5cdr.jsonl.gz") if abstract["split"] == split]
    truth = {(a["pmid"], relation["a"], relation["b"]) for a in abstracts for relation in a["relations"]}
    reader = Reader(toolkit())
    found: dict[str, set[Relation]] = defaultdict(set)
    for abstract in abstracts:
        pmid = abstract["pmid"]
        reading = reader.read(Citation(pmid, abstract["title"], abstract["abstract"]), NO_VECTOR).reading
        chemicals = {mention.id for mention in reading.concepts if mention.kind in CHEMICALS}
        claims = [
            c for c in reading.predications if c.predicate == "CAUSES" and not c.negated and c.subject in chemicals
        ]
        found["Curbside"] |= {(pmid, claim.subject, claim.object) for claim in claims}
        found["Curbside, only what is stated outright"] |= {(pmid, c.subject, c.object) for c in claims if c.sure}
        for sentence in reading.sentences:
            held = [mention for mention in reading.concepts if sentence.holds(mention)]
            pairs = {(pmid, a.id, b.id) for a in held if a.kind in CHEMICALS for b in held if b.kind in AILMENTS}
            found["in the same sentence"] |= pairs
    row(f"{len(abstracts)} abstracts", ["precision", "recall", "F1"])
    for name, said in found.items():
        row(name, scores((relation in said, relation in truth) for relation in said | truth))


if __name__ == "__main__":
    main()
