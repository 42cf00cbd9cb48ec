"""An English gloss, and the way back from it to what was typed."""

from collections.abc import Sequence

from msgspec import Struct

from classifier.languages.lexicon import Role
from medtext.concept import Span


class Piece(Struct):
    """English words for a span of the source."""

    english: str
    source: Span
    role: Role | None = None  # None for what is copied: punctuation, numbers, names and unknown words
    translated: bool = True


class Gloss(Struct, frozen=True):
    text: str
    links: tuple[tuple[Span, Span], ...] = ()  # gloss span and source span; none if the text is the source
    untranslated: tuple[Span, ...] = ()  # in the gloss: words that must not be read as English

    @classmethod
    def of(cls, pieces: Sequence[Piece], source: str) -> "Gloss":
        text, links, untranslated = "", [], []
        for before, piece in zip([None, *pieces], pieces, strict=False):
            text += _gap(before, piece, source) if before else ""
            span = Span(len(text), len(text) + len(piece.english))
            text += piece.english
            links.append((span, piece.source))
            if not piece.translated:
                untranslated.append(span)
        return cls(text, tuple(links), tuple(untranslated))

    def source_span(self, span: Span) -> Span:
        """The stretch of the source that holds everything in this span of the gloss."""
        if not self.links:
            return span
        sources = [source for english, source in self.links if english.overlaps(span)]
        if not sources:
            end = max((source.end for english, source in self.links if english.end <= span.start), default=0)
            return Span(end, end)
        return Span(min(source.start for source in sources), max(source.end for source in sources))


def _gap(before: Piece, piece: Piece, source: str) -> str:
    between = source[before.source.end : piece.source.start]
    if "\n" in between:
        return "\n"
    copied_together = before.source.end == piece.source.start and None in (before.role, piece.role)
    return "" if piece.english in ".,;:?!)" or (copied_together and before.source.of(source)[-1] not in "'’´`") else " "
