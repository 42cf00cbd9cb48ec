"""Addresses, and the places where somebody lives, works or is cared for."""

from collections.abc import Iterator
from itertools import takewhile

from classifier.privacy.lexicon import has_clinical_form, in_literature, is_descriptor
from classifier.privacy.wording import Word, Wording
from classifier.words import cue, cue_after, cue_before, word_list
from medtext.concept import Kind, Span
from medtext.words import is_stop_word

LONGEST_STREET = 3
BELONGING = ("works_for", "comes_from", "cared_for_at")


def find_places(wording: Wording) -> Iterator[Span]:
    text = wording.text
    yield from (Span(*street.span()) for street in cue("foreign_street").finditer(text))
    for at, word in enumerate(wording.words):
        if at and cue_after("street_ending", text, word.start) and (street := _street(wording, at)):
            yield street
        if word.mention and word.mention.kind is Kind.PLACE and text.endswith(", ", 0, word.start):
            town = list(takewhile(lambda before: before.is_capital, wording.words[max(0, at - 3) : at][::-1]))
            if town:  # "Red Oak, Iowa"
                yield Span(town[-1].start, word.end)
        if not (word.is_plain or is_descriptor(word.text)) and cue_before("lives", text, word.start, 30):
            is_home = cue_before("lives_in", text, word.start) and not in_literature(word.text)
            if is_home or not word.is_medical or word.is_capital:
                yield Span(word.start, wording.run(at, any_word=True)[-1].end)
        if _is_an_employer_or_origin(text, word):
            yield Span(word.start, wording.run(at)[-1].end)


def _is_an_employer_or_origin(text: str, word: Word) -> bool:
    """ "Cashier at Target", "pt from buffalo", but not "works for migraine" or "transferred from ICU"."""
    if word.is_plain or word.in_longer_term or is_descriptor(word.text) or word.text.lower() in word_list("clinical"):
        return False
    if word.is_medical or (word.text.islower() and has_clinical_form(word.text)):
        return False
    if cue_after("staff_after", text, word.end):
        return word.is_capital or word.could_be_name or word.mention is not None
    found = next(filter(None, (cue_before(name, text, word.start) for name in BELONGING)), None)
    return found is not None and (word.is_capital or not cue("also_of_treatments").fullmatch(found[0].strip()))


def _street(wording: Wording, at: int) -> Span | None:
    """The street whose last word is at `at`. "Drive" and "clinic" are plain nouns too, so they need more to go on."""
    words, first = wording.words, at
    while first and at - first < LONGEST_STREET and wording.is_joined(first - 1):
        word = words[first - 1]
        if word.is_plain and (not word.is_capital or is_stop_word(word.text)):
            break
        first -= 1
    ending, name = words[at], words[at - 1]
    if first == at or (ending.in_longer_term and ending.is_medical):
        return None
    is_numbered = first > 0 and words[first - 1].text[0].isdigit() and wording.is_joined(first - 1)
    is_located = cue_before("located", wording.text, words[first].start)
    if (
        cue("plain_street_word").fullmatch(ending.text)
        or (ending.is_capital and name.text.istitle())
        or (is_located and name.could_be_name and not (name.is_medical or is_descriptor(name.text)))
        or (is_numbered and (not name.is_medical or cue_before("located", wording.text, words[first - 1].start)))
    ):
        return Span(words[first - is_numbered].start, ending.end)
    return None
