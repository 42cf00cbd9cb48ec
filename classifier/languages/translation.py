"""French or Italian to an English gloss, phrase by phrase. Nothing is guessed: what is not known is marked."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from classifier.languages.cognates import Cognates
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
        self._text, self._language = text, language
        self._cognates = Cognates(language, vocabulary) if vocabulary else None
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
            piece = (
                Piece(self._cased(entry, at, length), source, entry.role, entry.translated)
                if entry
                else self._unlisted(at)
            )
            at += length
            if self._is_inverted_pronoun(at) and piece.role is not Role.GRAMMAR:
                piece.role = Role.VERB  # whatever else "produit" can be, in "produit-il" it is a verb
            yield piece
            if entry and entry.role in (Role.TITLE, Role.STREET):
                at += self._words[at : at + 1] == ["."] and len(self._words[at - 1]) < 5
                end = self._name_end(at)
                yield from (Piece(span.of(self._text), span, translated=False) for span in self._spans[at:end])
                at = end

    def _entry(self, at: int) -> tuple[Entry | None, int]:
        word = self._words[at]
        if self._is_inverted_pronoun(at):
            return Entry("", Role.GRAMMAR), 1
        if word in _STREET_IF_CAPITAL_FOLLOWS and self._is_capitalised(at + 1):
            return Entry("Street", Role.STREET), 1
        if self._spans[at].of(self._text) == "SA" and at and self._words[at - 1].isdigit():
            return Entry("weeks pregnant", Role.GRAMMAR), 1  # semaines d'aménorrhée
        if word == "plus" and {"ne", "n'"} & set(self._words[max(at - 2, 0) : at]):
            return Entry("not", Role.GRAMMAR), 1
        if word in ("que", "qu'", "che") and self._opens_sentence(at) and self._match(at)[1] == 1:
            return Entry("what", Role.GRAMMAR), 1
        entry, length = self._match(at)
        if length == 1 and len(word) == 1 and self._is_capitalised(at) and not self._opens_sentence(at):
            return None, 1  # the letter of "vitamine A" or of an initial
        if length == 1 and entry and entry.role in (Role.NOUN, Role.ADJECTIVE) and self._follows_first_name(at):
            return Entry(self._spans[at].of(self._text), Role.GRAMMAR, translated=False), 1
        if entry and entry.english in ("can", "should") and length == 2 and self._opens_sentence(at):
            subject = self._lexicon.longest(self._words[at + 1 : at + 2])  # "peut-elle" with no other subject
            return Entry(f"{entry.english} {subject[0].english}" if subject else entry.english, entry.role), length
        return entry, length

    def _is_inverted_pronoun(self, at: int) -> bool:
        inside = self._language == "fr" and 0 < at < len(self._spans)
        return inside and bool(_INVERTED_PRONOUN.match(self._text, self._spans[at].start - 1))

    def _follows_first_name(self, at: int) -> bool:
        """The "Bianchi" of "Giulia Bianchi" is not "white"."""
        return at > 0 and self._is_capitalised(at) and self._is_capitalised(at - 1) and not self._match(at - 1)[0]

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
        english = self._cognates.english(word) if self._cognates else None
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
