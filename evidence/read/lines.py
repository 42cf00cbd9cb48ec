"""A record as the extractors see it: sentences with their tokens, headings and concepts."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from evidence.read.cues import plain
from evidence.read.headings import announced_roles, split_at_headings
from evidence.reading import Role
from medtext.concept import Mention, Span
from medtext.sentences import split_sentences
from retrieval.citation import Citation, Section

# Anything longer is a list or has lost its punctuation: it is not searched for statements.
MAX_STATEMENT = 1200

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_][^\W_]*|\S")
_TAIL = re.compile(
    r"[(\[]\s?ABSTRACT TRUNCATED|\(?(?:Copyright )?(?:©|\([cC]\) ?(?=(?:19|20)\d\d))"
    r"|\(PsycI[A-Za-z]{3} Database|\(Funded by"
)


@dataclass(slots=True)
class Line:
    """One sentence. `spans` and `mentions` index the record's text, not the sentence's."""

    start: int
    text: str
    plain: str
    words: list[str]
    shapes: list[str]  # the words, with every number alike
    spans: list[tuple[int, int]]
    announced: frozenset[Role]  # by its heading
    section: int
    role: Role = Role.OTHER
    reports: float = 0.0  # the probability that it is a result or a conclusion
    mentions: list[Mention] = field(default_factory=list)

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def positions(self, span: Span) -> range:
        """The tokens that begin inside the span."""
        return range(bisect_left(self.spans, (span.start, 0)), bisect_left(self.spans, (span.end, 0)))

    def span(self, start: int, end: int) -> Span:
        """Offsets in this sentence as offsets in the record."""
        return Span(self.start + start, self.start + end)


def line_of(text: str, start: int = 0, announced: frozenset[Role] = frozenset(), section: int = 0) -> Line:
    lowered = plain(text)
    tokens = list(_TOKEN.finditer(lowered))
    spans = [(start + token.start(), start + token.end()) for token in tokens]
    words = [token[0] for token in tokens]
    shapes = ["0" if word[0].isdigit() else word for word in words]
    return Line(start, text, lowered, words, shapes, spans, announced, section)


def record_lines(citation: Citation) -> list[Line]:
    """The title, then the abstract's sentences."""
    offset = len(citation.title) + 1
    sections, at = [], 0
    for section in (*citation.sections, Section(len(citation.abstract), len(citation.abstract))):
        sections.append(Section(offset + at, offset + section.start))
        sections.append(Section(offset + section.start, offset + section.end, section.label, section.category))
        at = section.end
    return [line_of(citation.title, 0, frozenset({Role.TITLE})), *_lines(citation.text, sections)]


def text_lines(text: str) -> list[Line]:
    """The sentences of a pasted abstract, which may or may not begin with its title."""
    first, _, rest = text.partition("\n")
    stands_alone = rest.lstrip(" \r")[:1] == "\n" or (rest[:1].isupper() and not 60 < len(first) < 90)
    cut = len(first) if stands_alone else 0
    return _lines(text, [Section(0, cut), Section(cut, len(text))])


def attach_mentions(lines: Sequence[Line], mentions: Sequence[Mention]) -> None:
    starts = [line.start for line in lines]
    for mention in mentions if lines else ():
        line = lines[max(bisect_left(starts, mention.start + 1) - 1, 0)]
        if line.start <= mention.start and mention.end <= line.end:
            line.mentions.append(mention)


def _lines(text: str, sections: Sequence[Section]) -> list[Line]:
    lowered = plain(text)
    parts = [part for whole in sections for part in split_at_headings(text, lowered, whole) if part.end > part.start]
    lines = []
    for number, part in enumerate(parts, start=1):
        announced = announced_roles(part.label, part.category)
        # Pasted text is often wrapped, so a line break ends no sentence.
        body = text[part.start : part.end].replace("\n", " ").replace("\r", " ")
        cuts = [0, *(tail.start() for tail in _TAIL.finditer(body)), len(body)]
        for left, right in pairwise(cuts):
            for span in split_sentences(body[left:right]):
                start = part.start + left + span.start
                line = line_of(text[start : start + span.end - span.start], start, announced, number)
                if any(word.isalnum() for word in line.words):
                    lines.append(line)
    return lines
