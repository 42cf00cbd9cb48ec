"""The training sets as records and sentences."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Any

from evidence.read.linear import shipped
from evidence.read.lines import Line, attach_mentions, record_lines, text_lines
from evidence.read.roles import assign_roles
from medtext.toolkit import Toolkit
from retrieval.citation import Citation, Section
from retrieval.readers import read_file

Row = dict[str, Any]


@cache
def citations(path: Path) -> list[Citation]:
    return [entry for entry in read_file(path) if isinstance(entry, Citation)]


def trial_citation(row: Row) -> Citation:
    sections, at = [], 0
    for section in row["sections"]:
        sections.append(Section(at, at + len(section["text"]), section["label"] or ""))
        at += len(section["text"]) + 1
    abstract = " ".join(section["text"] for section in row["sections"])
    return Citation(row["pmid"] or "", row["title"] or "", abstract, tuple(sections))


def prepared(source: Citation | str, toolkit: Toolkit | None = None) -> Sequence[Line]:
    """Sentences with their roles, and their concepts if there is a toolkit, as the reader has them."""
    text, lines = (source, text_lines(source)) if isinstance(source, str) else (source.text, record_lines(source))
    assign_roles(lines, shipped("roles"))
    if toolkit:
        attach_mentions(lines, toolkit.find_concepts(text))
    return lines


def gold_tokens(row: Row) -> list[tuple[int, int, str]]:
    """Each EBM-NLP token's offsets in the tokens joined by spaces, and its label."""
    labels = [""] * len(row["tokens"])
    for start, end, name in row["spans"]:
        labels[start:end] = [name[0]] * (end - start)
    ends = accumulate(len(token) + 1 for token in row["tokens"])
    return [
        (end - 1 - len(token), end - 1, label) for token, end, label in zip(row["tokens"], ends, labels, strict=True)
    ]
