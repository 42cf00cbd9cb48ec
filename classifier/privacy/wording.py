"""The words of a text, with what the lists and the vocabulary say of each."""

from collections.abc import Sequence

from classifier.privacy.lexicon import in_literature, is_common_word, is_generic, is_given_name, is_listed_name
from classifier.words import cue
from medtext.concept import Kind, Mention, Span
from medtext.words import fold, is_stop_word, words

MEDICAL = (Kind.DISEASE, Kind.SYMPTOM, Kind.DRUG, Kind.TEST, Kind.PROCEDURE, Kind.SUBSTANCE)
LONGEST_NAME = 4


class Word(Span, frozen=True):
    text: str
    mention: Mention | None
    is_capital: bool  # capitalised where neither the start of a sentence nor a heading explains it
    is_plain: bool  # a function word, a generic word or a number

    @property
    def in_longer_term(self) -> bool:
        return self.mention is not None and self.mention.end - self.mention.start > len(self.text) + 1

    @property
    def is_medical(self) -> bool:
        return self.mention is not None and self.mention.kind in MEDICAL

    @property
    def is_possessive(self) -> bool:
        return self.text.lower().endswith("'s")

    @property
    def is_a_role(self) -> bool:
        """Child is a surname, but not in "child says he was bitten"."""
        return not self.is_capital and bool(cue("role_noun").fullmatch(self.text))

    @property
    def is_eponym(self) -> bool:
        """The person in a disease's name: Alzheimer, Crohn."""
        if self.mention is None or self.mention.kind is not Kind.DISEASE or in_literature(self.text):
            return False
        return f"{fold(self.text)} " in self.mention.name.lower() and len(self.text) > 3

    @property
    def could_be_name(self) -> bool:
        """Listed as one, or a word that neither the dictionary nor MeSH explains."""
        if self.is_plain:
            return self.text.istitle() and is_given_name(self.text) and len(self.text) > 2
        is_explained = is_common_word(self.text) or self.mention or not fold(self.text).isalpha()
        return is_listed_name(self.text) or self.is_eponym or not is_explained


class Wording:
    def __init__(self, text: str, mentions: Sequence[Mention]) -> None:
        self.text = text
        covering = {at: mention for mention in mentions for at in range(mention.start, mention.end)}
        spans = words(text)
        longer = [span.of(text) for span in spans if span.end - span.start > 3]
        capitals_tell = sum(word.islower() for word in longer) > len(longer) / 4
        self.words = []
        for span in spans:
            word = span.of(text)
            is_capital = capitals_tell and word[0].isupper() and not word.isupper() and not self._opens(span.start)
            is_plain = is_stop_word(word) or is_generic(word) or word[0].isdigit()
            self.words.append(Word(span.start, span.end, word, covering.get(span.start), is_capital, is_plain))

    def run(self, at: int, *, any_word: bool = False) -> list[Word]:
        """The word and those after it that belong to the same name."""
        run = [self.words[at]]
        while len(run) < LONGEST_NAME and self.is_joined(at) and not run[-1].is_possessive:
            at += 1
            word = self.words[at]
            is_initial = len(word.text) == 1 and word.text.isupper() and word.text != "I"
            is_capital = word.is_capital and not is_stop_word(word.text)
            is_alike = word.could_be_name and (run[-1].text.islower() or not word.text.islower())
            is_alike = is_alike and not (word.text.islower() and word.in_longer_term and word.is_medical)
            if not (is_initial or is_capital or is_alike or (any_word and not word.is_plain)):
                break
            run.append(word)
        return run

    def is_joined(self, at: int) -> bool:
        """Whether nothing but a space, a hyphen or an initial's full stop parts the word from the next."""
        if at + 1 >= len(self.words):
            return False
        word = self.words[at]
        gap = self.text[word.end : self.words[at + 1].start]
        return gap in (" ", "  ", "-") or (gap in (". ", ".") and len(word.text) == 1 and word.text.isupper())

    def _opens(self, start: int) -> bool:
        before = self.text[max(0, start - 4) : start].rstrip(" \"'(")
        return not before or before[-1] in ".?!:\n"
