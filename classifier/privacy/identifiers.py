"""Finds the names, places, dates and numbers in a text. A word is judged by how it is used, so "Mrs. Wilson" and
"rose is 54" are names, while "Wilson disease" and "rose hips" are not."""

from collections.abc import Iterator, Sequence

from classifier.privacy.lexicon import (
    in_literature,
    is_common_word,
    is_descriptor,
    is_generic,
    is_given_name,
    is_known_eponym,
    is_listed_name,
)
from classifier.words import cue, cue_after, cue_before, word_list
from medtext.concept import Kind, Mention, Span
from medtext.words import fold, is_stop_word, words

LONGEST_NAME = 3
NEVER_PEOPLE = (Kind.DISEASE, Kind.SYMPTOM, Kind.DRUG, Kind.TEST, Kind.PROCEDURE, Kind.SUBSTANCE)


class Identifier(Span, frozen=True):
    reason: str  # as in `HeldBack`


def find_identifiers(text: str, mentions: Sequence[Mention]) -> list[Identifier]:
    """In order, and none overlapping."""
    found = [Identifier(*m.span(), reason) for reason in ("date", "number") for m in cue(reason).finditer(text)]
    found += [Identifier(*street.span(), "place") for street in cue("foreign_street").finditer(text)]
    found += [Identifier(m.start, m.end, "place") for m in mentions if m.kind is Kind.PLACE]
    reader = _Reader(text, mentions)
    found += [*reader.places(), *reader.names()]
    merged: list[Identifier] = []
    for one in sorted(found, key=lambda one: (one.start, -one.end)):
        last = merged[-1] if merged else None
        if last and (one.start < last.end or (one.reason == last.reason and text[last.end : one.start] in " -")):
            merged[-1] = Identifier(last.start, max(last.end, one.end), last.reason)
        else:
            merged.append(one)
    return merged


class _Word(Span, frozen=True):
    text: str
    mention: Mention | None

    @property
    def in_longer_term(self) -> bool:
        return self.mention is not None and self.mention.end - self.mention.start > len(self.text) + 1

    @property
    def is_plain(self) -> bool:
        return is_stop_word(self.text) or is_generic(self.text) or self.text[0].isdigit()

    @property
    def is_medical(self) -> bool:
        return self.mention is not None and self.mention.kind in NEVER_PEOPLE

    @property
    def could_be_name(self) -> bool:
        """Listed as one, or a word that neither the dictionary nor MeSH explains."""
        if self.is_plain:
            return self.text.istitle() and is_given_name(self.text) and len(self.text) > 2
        return is_listed_name(self.text) or not (is_common_word(self.text) or self.mention or not self.text.isalpha())


class _Reader:
    def __init__(self, text: str, mentions: Sequence[Mention]) -> None:
        self.text = text
        covering = {at: mention for mention in mentions for at in range(mention.start, mention.end)}
        self.words = [_Word(w.start, w.end, w.of(text), covering.get(w.start)) for w in words(text)]
        longer = [word.text for word in self.words if len(word.text) > 3]
        self.capitals_tell = sum(word.islower() for word in longer) > len(longer) / 4

    def places(self) -> Iterator[Identifier]:
        for at, word in enumerate(self.words):
            if word.text[0].isalpha() and cue_after("street_ending", self.text, word.start) and at:
                yield from self._street(at)
            if cue_before("lives", self.text, word.start, 30) and not word.is_plain:
                run = self._run(at, lower_case_too=True)
                is_home = cue_before("lives_in", self.text, word.start) and not in_literature(word.text)
                if is_home or not word.is_medical or self._capital(word):
                    yield Identifier(word.start, run[-1].end, "place")

    def names(self) -> Iterator[Identifier]:
        named = {word for at in range(len(self.words)) if self._starts_name(at) for word in self._run(at)}
        spelled = {fold(word.text) for word in named if len(word.text) > 1}
        for word in self.words:
            # A name stays one wherever it recurs, unless there it is plainly the disease: "Mr Wilson has Wilson disease".
            again = fold(word.text) in spelled and not word.in_longer_term and not word.is_plain
            if word in named or (again and not self._is_the_disease(word)):
                yield Identifier(word.start, word.end, "name")

    def _street(self, at: int) -> Iterator[Identifier]:
        ending, first = self.words[at], at
        while first and at - first < LONGEST_NAME and self._joined(first - 1) and self._may_name_street(first - 1):
            first -= 1
        if first == at or (ending.in_longer_term and ending.is_medical):
            return
        numbered = first > 0 and self.words[first - 1].text[0].isdigit() and self._joined(first - 1)
        capitals = ending.text.istitle() and self.words[at - 1].text.istitle()
        plain = cue("plain_street_word").fullmatch(ending.text)
        named = self.words[at - 1].could_be_name and not self.words[at - 1].is_medical
        located = cue_before("located", self.text, self.words[first].start)
        if plain or capitals or (named and located) or (numbered and not self.words[at - 1].is_medical):
            yield Identifier(self.words[first - numbered].start, ending.end, "place")

    def _may_name_street(self, at: int) -> bool:
        word = self.words[at]
        return not word.is_plain or (self._capital(word) and not is_stop_word(word.text))

    def _starts_name(self, at: int) -> bool:
        word, text = self.words[at], self.text
        if not word.text[0].isalpha() or cue("title").fullmatch(word.text):
            return False
        if title := cue_before("title", text, word.start, 14) or cue_before("naming", text, word.start, 24):
            return self._follows_title(word, title[0].strip())
        if word.is_plain:
            return word.could_be_name and self._capital(word) and not word.mention
        unusual = word.could_be_name or not (in_literature(word.text) or word.is_medical)
        if not (unusual or self._capital(word)):
            return False
        run = self._run(at)
        if self._is_the_disease(word) or (not run[-1].mention and self._is_the_disease(run[-1])):
            return False
        after = run[-1].end - 2 * run[-1].text.endswith("'s")
        if cue_after("is_a_person", text, after) and (unusual or not word.is_medical):
            return True
        if word.in_longer_term and word.mention and (word.is_medical or word.mention.start < word.start):
            return False
        if cue_before("weak_title", text, word.start, 16) and not (word.is_medical and not word.could_be_name):
            return self._capital(word) or (unusual and (is_given_name(word.text) or not in_literature(word.text)))
        if len(run) > 1 and is_given_name(word.text) and not word.in_longer_term:
            return self._capital(run[1]) or not in_literature(word.text) or not in_literature(run[1].text)
        if "-" in (text[word.start - 1 : word.start], text[word.end : word.end + 1]) and not is_given_name(word.text):
            return False  # "Sturge-Weber" is held back as unknown, so that it can be confirmed
        if len(run) > 1 and all(part.could_be_name and not part.mention for part in run) and self._capital(run[1]):
            return not cue_before("agent_before", text, word.start)  # two strange words with capitals
        return not word.in_longer_term and word.could_be_name and self._used_as_name(word, after)

    def _follows_title(self, word: _Word, title: str) -> bool:
        if title.lower().startswith(("doctor", "professor")) or title in ("MR", "DR"):  # also nouns and shorthand
            return not title.endswith(".") and not word.is_plain and (word.could_be_name or self._capital(word))
        return not is_stop_word(word.text) or word.text.istitle()

    def _used_as_name(self, word: _Word, after: int) -> bool:
        """For a lone word that is a name among other things."""
        given, common = is_given_name(word.text), in_literature(word.text)
        if cue_after("acts_as_a_person", self.text, after) and (given or not common or self._capital(word)):
            return is_listed_name(word.text) or not cue_after("acts_as_a_drug", self.text, after)
        if not is_listed_name(word.text) or (word.is_medical and not given and not self._capital(word)):
            return False
        if word.mention is None:
            return self._capital(word) and not is_descriptor(word.text)
        if fold(word.text) in word_list("clinical") and not self._capital(word):
            return False
        return (given or self._capital(word) or not is_common_word(word.text)) and not self._used_clinically(word)

    def _used_clinically(self, word: _Word) -> bool:
        before = cue_before("clinical_before", self.text, word.start, 14) or not self.text[: word.start].strip()
        if word.mention and word.is_medical and (word.mention.kind is Kind.DISEASE or not is_given_name(word.text)):
            return bool(before or cue_before("object_before", self.text, word.start))
        ends = not self._capital(word) and not self.text[word.end : word.end + 1].strip("?.,")
        return bool(before and (ends or cue_after("clinical_after", self.text, word.end)))

    def _is_the_disease(self, word: _Word) -> bool:
        """ "Parkinson's" and "Barakat syndrome", but not "Mary's disease"."""
        possessive = word.text.endswith("'s")
        if is_known_eponym(self.text, word):
            return True
        if word.mention and word.mention.kind is Kind.DISEASE and (possessive or word.in_longer_term):
            return not cue_after("is_a_person", self.text, word.end - 2 * possessive)
        return not (possessive and is_given_name(word.text)) and bool(cue_after("eponym_after", self.text, word.end))

    def _run(self, at: int, lower_case_too: bool = False) -> list[_Word]:
        """The word and those after it that belong to the same name."""
        run = [self.words[at]]
        while len(run) < LONGEST_NAME + 1 and at + 1 < len(self.words) and self._joined(at):
            at += 1
            word = self.words[at]
            initial = len(word.text) == 1 and word.text.isupper() and word.text != "I"
            capital = self._capital(word) and not is_stop_word(word.text)
            listed = word.could_be_name and (run[-1].text.islower() or not word.text.islower())
            if run[-1].text.endswith("'s") or not (
                initial or capital or listed or (lower_case_too and not word.is_plain)
            ):
                break
            run.append(word)
        return run

    def _joined(self, at: int) -> bool:
        word = self.words[at]
        gap = self.text[word.end : self.words[at + 1].start]
        return gap in (" ", "  ", "-") or (gap in (". ", ".") and len(word.text) == 1 and word.text.isupper())

    def _capital(self, word: _Word) -> bool:
        """Capitalised where neither the start of a sentence nor a heading explains it."""
        before = self.text[max(0, word.start - 4) : word.start].rstrip(" \"'(")
        opens = not before or before[-1] in ".?!:\n"
        return self.capitals_tell and word.text[0].isupper() and not word.text.isupper() and not opens
