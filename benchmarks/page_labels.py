"""The sides of a yes-or-no question and the tags of a table of options: `python -m benchmarks.page_labels`.

The cases are in `page_labels.tsv`. The baseline goes by words of praise or denial, whatever they are about.
"""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.data import DATA
from benchmarks.readings import NO_VECTOR, shown, toolkit
from classifier.analyser import Analyser
from classifier.ely import ElyClassifier
from evidence.compose.cautions import Cautions
from evidence.compose.inquiry import Inquiry
from evidence.compose.sources import Statement, Verdict
from evidence.compose.stances import Side, side_of
from evidence.compose.views.offers import worth_of
from evidence.findings import Findings, Ranked
from evidence.policy import Policy
from evidence.read import Reader
from evidence.read.train.corpora import citations
from evidence.read.worth import Worth
from medtext.datafiles import lines
from retrieval.templates import View

PLAIN_SIDES: dict[Verdict | None, str] = {Verdict.BENEFIT: Side.FOR, Verdict.NO_BENEFIT: Side.NO_DIFFERENCE}
PLAIN_TAGS: dict[Verdict | None, str] = {verdict: Worth[verdict.name] for verdict in Verdict}


class Case(NamedTuple):
    statement: Statement
    inquiry: Inquiry
    option: str
    fair: list[str]


def cases(path: Path) -> Iterator[Case]:
    records = {citation.pmid: citation for citation in citations(DATA / "inquiries" / "crowd.xml.gz")}
    analyser, reader = Analyser(toolkit(), ElyClassifier(toolkit())), Reader(toolkit())
    by_question: dict[str, list[list[str]]] = {}
    for line in lines(path):
        if "\t" in line:
            by_question[next(reversed(by_question))].append(line.strip().split("\t"))
        else:
            by_question[line] = []
    for text, rows in by_question.items():
        question = analyser.analyse(text)
        cautions = Cautions(question, Policy(), toolkit().vocabulary)
        for pmid, start, option, fair in rows:
            ranked = Ranked(reader.read(records[pmid], NO_VECTOR), 0, True, 1.0)
            inquiry = Inquiry(Findings(question.questions[0], (ranked,)), View.OPTIONS, cautions, toolkit())
            statement = next(one for one in inquiry.sources[0].statements if one.sentence.end > int(start))
            yield Case(statement, inquiry, option, fair.split(","))


def report(name: str, labelled: list[tuple[str | None, Case]]) -> None:
    shown(name, [label for label, _ in labelled], [label in case.fair for label, case in labelled])
    right = defaultdict(list)
    for label, case in labelled:
        if label:
            right["on unread cases, counted as wrong" if case.fair == ["unread"] else label].append(label in case.fair)
    print("   " + "; ".join(f"{label} {sum(marks)} of {len(marks)}" for label, marks in sorted(right.items())))


def main() -> None:
    every = list(cases(Path(__file__).with_suffix(".tsv")))
    studies, options = [case for case in every if not case.option], [case for case in every if case.option]
    sides = [(side_of(case.statement, case.inquiry), case) for case in studies]
    report("Sides", [(None if side is Side.UNCLEAR else side, case) for side, case in sides])
    read = [case for case in studies if case.fair != ["unread"]]
    report("Baseline, on the labelled studies", [(PLAIN_SIDES.get(case.statement.verdict), case) for case in read])
    report("Tags", [(worth_of(case.option, case.statement, case.inquiry), case) for case in options])
    report("Baseline", [(PLAIN_TAGS.get(case.statement.verdict), case) for case in options])


if __name__ == "__main__":
    main()
