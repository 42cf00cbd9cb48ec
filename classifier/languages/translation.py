"""French or Italian to an English gloss, phrase by phrase. Nothing is guessed: what is not known is marked."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from classifier.languages.cognates import english_cognate
from classifier.languages.gloss import Gloss, Piece
from classifier.languages.lexicon import TOKEN, Entry, Role, lexicon_of, tidy
from classifier.languages.word_order import in_english_order
from medtext.concept import Span

if TYPE_CHECKING:
    from medtext.toolkit import Toolkit
    from medtext.vocabulary import Vocabulary

_ADJECTIVE = re.compile(r"(?:ic|al|ar|ary|ory|ous|ive|oid|ent|ant|ile)$")
_INVERTED_PRONOUN = re.compile(r"-(?:t-)?(?:ils?|elles?|on)\b|-t\b", re.IGNORECASE)
_PARTICLES = frozenset({"de", "du", "des", "d'", "la", "le", "l'", "di", "del", "della", "dei", "delle", "degli"})
_STREET_IF_CAPITAL_FOLLOWS = frozenset({"via", "corso", "largo", "place", "route", "cours"})


def to_english(text: str, language: str, toolkit: "Toolkit | None") -> Gloss:
    """Without a toolkit, only the lexicon is used: enough for a question's form, but not for rarer terms."""
    if language == "en":
        return Gloss(text)
    vocabulary = toolkit.vocabulary if toolkit else None
    pieces = [piece for piece in _Translator(text, language, vocabulary).pieces() if piece.english]
    return Gloss.of(in_english_order(pieces, lambda words: bool(vocabulary and vocabulary.lookup(words))), text)


class _Translator:
    def __init__(self, text: str, language: str, vocabulary: "Vocabulary | None") -> None:
        self._text, self._language, self._vocabulary = text, language, vocabulary
        self._lexicon = lexicon_of(language)
        self._spans = [
            Span(*token.span())
            for token in TOKEN.finditer(text)
            if not (token[0] == "-" and text[token.start() - 1 : token.start()].isalpha())
        ]
        self._words = [tidy(span.of(text)) for span in self._spans]

    def pieces(self) -> Iterator[Piece]:
        at = 0
        while at < len(self._words):
            entry, length = self._entry(at)
            source = Span(self._spans[at].start, self._spans[at + length - 1].end)
            if entry is None:
                yield self._unlisted(at)
            else:
                yield Piece(self._cased(entry, at, length), source, entry.role)
            at += length
            if entry and entry.role in (Role.TITLE, Role.STREET):
                at += self._words[at : at + 1] == ["."] and len(self._words[at - 1]) < 5
                end = self._name_end(at)
                yield from (Piece(span.of(self._text), span, translated=False) for span in self._spans[at:end])
                at = end

    def _entry(self, at: int) -> tuple[Entry | None, int]:
        word, start = self._words[at], self._spans[at].start
        if self._language == "fr" and start and _INVERTED_PRONOUN.match(self._text, start - 1):
            return Entry("", Role.GRAMMAR), 1
        if word in _STREET_IF_CAPITAL_FOLLOWS and self._is_capitalised(at + 1):
            return Entry("Street", Role.STREET), 1
        if word == "plus" and {"ne", "n'"} & set(self._words[max(at - 2, 0) : at]):
            return Entry("not", Role.GRAMMAR), 1
        if word in ("que", "qu'", "che") and self._opens_sentence(at) and self._match(at)[1] == 1:
            return Entry("what", Role.GRAMMAR), 1
        entry, length = self._match(at)
        if length == 1 and len(word) == 1 and self._is_capitalised(at) and not self._opens_sentence(at):
            return None, 1  # the letter of "vitamine A" or of an initial
        return entry, length

    def _match(self, at: int) -> tuple[Entry | None, int]:
        return self._lexicon.longest(self._words[at : at + self._lexicon.LONGEST]) or (None, 1)

    def _cased(self, entry: Entry, at: int, length: int) -> str:
        """A capital is kept, for it may mark a name that is also a word."""
        keeps_capital = length == 1 and self._is_capitalised(at) and not self._opens_sentence(at)
        return entry.english[:1].upper() + entry.english[1:] if keeps_capital else entry.english

    def _unlisted(self, at: int) -> Piece:
        span, word = self._spans[at], self._words[at].rstrip("'")
        typed = span.of(self._text)
        if not word.isalpha() or len(word) == 1:
            return Piece(typed, span)
        english = english_cognate(word, self._language, self._vocabulary) if self._vocabulary else None
        if english is None:
            return Piece(typed, span, translated=False)
        role = Role.ADJECTIVE if _ADJECTIVE.search(english) else Role.NOUN
        return Piece(english.capitalize() if self._is_capitalised(at) else english, span, role)

    def _name_end(self, start: int) -> int:
        """A name is its first word, whatever the case, with the particles before it and the capitals after it."""
        at = start
        while at < len(self._words) and self._words[at] in _PARTICLES:
            at += 1
        if at < len(self._words) and not self._is_capitalised(at):
            entry = self._match(at)[0]
            if not self._words[at].isalpha() or (entry and entry.role in (Role.GRAMMAR, Role.VERB)):
                return start
        at += 1
        while self._is_capitalised(at):
            at += 1
        return min(at, len(self._words))

    def _is_capitalised(self, at: int) -> bool:
        return at < len(self._spans) and self._spans[at].of(self._text)[:2].istitle()

    def _opens_sentence(self, at: int) -> bool:
        return at == 0 or self._words[at - 1] in (".", "?", "!", ":")
