"""Disease and chemical ids per abstract, on BioCreative V CDR: `python -m benchmarks.concepts [test|train|dev]`.

Rules and word lists were developed on train and dev. The baseline is the longest exact MeSH term, ignoring case.
"""

import sys
import time
from collections.abc import Callable, Iterable
from functools import partial

from benchmarks.data import rows
from medtext.concept import Concept
from medtext.toolkit import Toolkit
from medtext.words import words

# The corpus's guidelines leave out proteins, nucleic acids, mixtures and classes of drug named for their use.
CHEMICAL_TREES = ("D01", "D02", "D03", "D04", "D09", "D10", "D12.125", "D12.644", "D13.570", "D13.695", "D06.472.040")


def is_scored(toolkit: Toolkit, concept: Concept) -> bool:
    headings = [concept, *filter(None, map(toolkit.vocabulary.concept, concept.mapped_to))]
    trees = [tree for heading in headings for tree in heading.trees]
    return concept.kind in ("disease", "symptom") or any(tree.startswith(CHEMICAL_TREES) for tree in trees)


def curbside(toolkit: Toolkit, text: str) -> Iterable[str]:
    return [mention.id for mention in toolkit.find_concepts(text)]


def exact_terms(toolkit: Toolkit, text: str) -> Iterable[str]:
    spans, at = words(text), 0
    while at < len(spans):
        for last in range(min(at + 5, len(spans) - 1), at - 1, -1):
            phrase = text[spans[at].start : spans[last].end]
            concept = toolkit.vocabulary.lookup(phrase)
            if concept and phrase.lower() in map(str.lower, concept.terms):
                yield concept.id
                at = last
                break
        at += 1


def report(name: str, toolkit: Toolkit, find: Callable[[str], Iterable[str]], split: str) -> None:
    abstracts = [row for row in rows("abstracts/bc5cdr.jsonl.gz") if row["split"] == split]
    started = time.process_time()
    found = [set(find(f"{row['title']} {row['abstract']}")) for row in abstracts]
    milliseconds = 1000 * (time.process_time() - started) / len(abstracts)
    right = said = true = 0
    for row, ids in zip(abstracts, found, strict=True):
        ours = {one.id for one in filter(None, map(toolkit.vocabulary.concept, ids)) if is_scored(toolkit, one)}
        theirs = {one for mention in row["mentions"] for one in mention["ids"] if one != "-1"}
        right, said, true = right + len(ours & theirs), said + len(ours), true + len(theirs)
    print(f"{name:12}{right / said:10.3f}{right / true:8.3f}{2 * right / (said + true):7.3f}{milliseconds:16.2f}")


def main() -> None:
    from cds.settings import CURBSIDE_MODELS

    toolkit = Toolkit(CURBSIDE_MODELS)
    toolkit.find_concepts("mitral stenosis (MS)")  # imports spaCy, which is not to be timed
    split = sys.argv[1] if len(sys.argv) > 1 else "test"
    print(f"{split:12}{'precision':>10}{'recall':>8}{'F1':>7}{'ms an abstract':>16}")
    report("Curbside", toolkit, partial(curbside, toolkit), split)
    report("exact terms", toolkit, partial(exact_terms, toolkit), split)


if __name__ == "__main__":
    main()
