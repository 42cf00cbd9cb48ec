"""The quoted finding against Clinical Inquiries' summaries of the same paper: `python -m benchmarks.finding [dev]`.

ROUGE-L F of stems, best over a paper's summaries; a paper with no finding scores 0. Rules were developed on even PMIDs,
so odd ones are reported. Sentence roles are checked on the same records, with their headings taken away.
"""

import re
import sys
from collections import defaultdict
from statistics import mean

from msgspec.structs import replace
from rapidfuzz.distance import LCSseq

from benchmarks.data import rows
from benchmarks.readings import NO_VECTOR, indexed, row, scores, toolkit
from evidence.read import Reader
from evidence.read.lines import record_lines
from evidence.read.roles import REPORTING
from evidence.read.train.design import is_held_out
from evidence.reading import Role
from medtext.words import stem


def rouge(text: str, summaries: list[str]) -> float:
    ours, *theirs = ([stem(word) for word in re.findall(r"[a-z0-9]+", part.lower())] for part in (text, *summaries))
    return max(2 * LCSseq.similarity(ours, words) / max(len(ours) + len(words), 1) for words in theirs)


def main() -> None:
    summaries = defaultdict(list)
    for summary in (
        s for topic in rows("inquiries/topics.jsonl") for part in topic["answer"] for s in part["summaries"]
    ):
        for pmid in summary["pmids"]:
            summaries[pmid].append(summary["text"])
    reader, results, quotable = Reader(toolkit()), defaultdict(list), []
    for citation in indexed():
        if not citation.abstract or is_held_out(citation) == ("dev" in sys.argv):
            continue
        reading = reader.read(citation, NO_VECTOR).reading
        sentences = [sentence.of(citation.text) for sentence in reading.sentences]
        if wanted := summaries.get(citation.pmid):
            results["Curbside"].append(rouge(" ".join(sentences[at] for at in reading.finding), wanted))
            unabstaining = [sentences[at] for at in reading.finding] or sentences[1:][-2:]
            results["Curbside, or else the last two sentences"].append(rouge(" ".join(unabstaining), wanted))
            results["last two sentences"].append(rouge(" ".join(sentences[1:][-2:]), wanted))
            results["best single sentence (an oracle)"].append(max(rouge(text, wanted) for text in sentences[1:]))
            results["share of papers with a finding"].append(bool(reading.finding))
        if len(citation.sections) > 2:
            bare = reader.read(replace(citation, sections=()), NO_VECTOR).reading
            found = {sentence.start for sentence in bare.sentences if sentence.is_finding}
            lines = [line for line in record_lines(citation) if len(line.announced - {Role.TITLE}) == 1]
            quotable += [(line.start in found, line.announced <= set(REPORTING)) for line in lines]
    row(f"{len(results['Curbside'])} papers", ["ROUGE-L"])
    for name, values in results.items():
        row(name, [mean(values)])
    row(f"{len(quotable)} sentences without their headings", ["precision", "recall", "F1"])
    row("taken for a result or conclusion", scores(quotable))


if __name__ == "__main__":
    main()
