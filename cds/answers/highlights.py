"""An abstract cut into runs, so that the page can mark its PICO elements and finding even where they overlap."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from msgspec import Struct

from evidence.answer import Card
from evidence.reading import PicoSpan
from medtext.concept import Span
from retrieval.citation import Citation


class Run(Struct, frozen=True):
    text: str
    element: str  # P, I, C, O or empty
    is_finding: bool


class Paragraph(Struct, frozen=True):
    label: str
    runs: tuple[Run, ...]


def elements_of(citation: Citation, pico: Iterable[PicoSpan], card: Card) -> list[PicoSpan]:
    """The reader's spans and, where an element was read from the title, the abstract's first repeat of it."""
    first = len(citation.title) + 1
    spans = [span for span in pico if span.sure and span.start >= first]
    for label, words in (("P", card.population), ("I", card.intervention), ("C", card.comparator)):
        if words and all(span.label != label for span in spans):
            pattern = re.compile(rf"(?<![\w-]){re.escape(words)}(?![\w-])", re.IGNORECASE)
            if found := pattern.search(citation.text, first):
                spans.append(PicoSpan(*found.span(), label, sure=True))
    return spans


def highlight(citation: Citation, elements: Sequence[PicoSpan], finding: Iterable[str]) -> list[Paragraph]:
    text, first = citation.text, len(citation.title) + 1
    found = [Span(at, at + len(sentence)) for sentence in finding if (at := text.find(sentence, first)) >= 0]
    edges = {edge for span in (*elements, *found) for edge in (span.start, span.end)}
    labels = {first: ""} | {first + section.start: section.label for section in citation.sections}

    def runs(start: int, end: int) -> Iterable[Run]:
        for cut in pairwise(sorted({start, end, *(edge for edge in edges if start < edge < end)})):
            run = Span(*cut)
            element = next((span.label for span in elements if span.holds(run)), "")
            yield Run(run.of(text), element, any(span.holds(run) for span in found))

    return [
        Paragraph(labels[start], tuple(runs(start, end)))
        for start, end in pairwise([*sorted(labels), len(text)])
        if start < end
    ]
