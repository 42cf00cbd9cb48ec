"""What a single word is. Only a word with positive evidence of being clinical may be sent."""

import re
from enum import Enum, auto
from functools import cache

from classifier.words import FOLDER, cue, cue_after, cue_before, word_list
from medtext.concept import Span
from medtext.datafiles import table
from medtext.vocabulary import Vocabulary
from medtext.words import base_form, fold, is_everyday_word, is_stop_word

SHORTEST_COINAGE = 8  # shorter words with a clinical ending are too often names: Paloma, Tanvir
MOSTLY_A_WORD = -2.0  # of `name_odds`
PAIR_AFTER, PAIR_BEFORE = re.compile(r"(\w+)(?:'s)?([ -])(\w+)"), re.compile(r"\b(\w+)(-)(\w+)$")


class Standing(Enum):
    FILLER = auto()  # says nothing about the topic
    ORDINARY = auto()  # plain English that medicine seldom uses
    CLINICAL = auto()
    COINED = auto()  # in no list, but built like a clinical word; it may be a misspelling
    UNKNOWN = auto()


def standing(word: str, vocabulary: Vocabulary) -> Standing:
    """Of a word that is also a name, as a word. `persons.py` tells whether it is meant as the name."""
    folded = fold(word)
    if folded in word_list("clinical") or folded in word_list("descriptors"):
        return Standing.FILLER if is_generic(folded) else Standing.CLINICAL
    if len(folded) < 2 or is_stop_word(folded) or is_generic(folded):
        return Standing.FILLER
    if not folded.isalpha():
        return _code_standing(folded, vocabulary)
    if is_listed_name(folded) and name_odds(folded) is None:
        return Standing.UNKNOWN
    known, everyday = vocabulary.knows_word(folded), is_everyday_word(folded)
    if folded.endswith("ly") and everyday and not has_clinical_form(folded):
        return Standing.FILLER
    if in_literature(folded):
        return Standing.CLINICAL if known or not everyday or has_clinical_form(folded) else Standing.ORDINARY
    if (prefix := cue("plain_prefix").match(folded)) and in_literature(folded[prefix.end() :]):
        return Standing.CLINICAL  # "nongenital"
    if has_clinical_form(folded):
        return Standing.CLINICAL if known else Standing.COINED
    if everyday:
        return Standing.ORDINARY
    if word.islower() and len(word) >= SHORTEST_COINAGE and cue("word_form").fullmatch(word):
        return Standing.CLINICAL if known else Standing.COINED
    return Standing.FILLER if len(folded) == 2 and word.islower() else Standing.UNKNOWN


def is_generic(word: str) -> bool:
    return fold(word) in _generic_forms()


def is_descriptor(word: str) -> bool:
    return fold(word) in word_list("descriptors") or base_form(word) in word_list("descriptors")


def is_listed_name(word: str) -> bool:
    return is_given_name(word) or fold(word) in word_list("surnames")


def is_a_namesake(word: str) -> bool:
    """Whether somebody, or some town, is known to be called by it."""
    return is_listed_name(word) or fold(word) in word_list("namesakes")


def is_a_world_name(word: str) -> bool:
    """A given name that the census lacks, and that is no word."""
    return fold(word) in word_list("world_given_names")


def is_a_collocation(left: str, right: str) -> bool:
    """Whether medical authors put the two words together. Only pairs with a name in them are listed."""
    return any(pair_key(left, right) in word_list(name) for name in ("collocations", "bedside_pairs"))


def pair_key(left: str, right: str) -> str:
    return f"{base_form(left)}_{base_form(right)}"


def name_odds(word: str) -> float | None:
    """The logarithm of the odds that a word is meant as a name. None unless it is both a word and a name."""
    return _name_odds().get(fold(word))


def is_seldom_a_name(word: str) -> bool:
    """A surname that medical authors use far oftener than people bear it: "loss", "eye"."""
    return (name_odds(word) or 0) <= MOSTLY_A_WORD and not (is_given_name(word) or fold(word) in word_list("pet_names"))


def is_given_name(word: str) -> bool:
    return fold(word) in word_list("given_names")


def is_known_eponym(text: str, word: Span) -> bool:
    """ "Wells score", "Lisch nodules", and both names of "Child-Pugh"."""
    pairs = (PAIR_AFTER.match(text, word.start), PAIR_BEFORE.search(text, max(0, word.start - 20), word.end))
    for left, gap, right in (pair.groups() for pair in pairs if pair):
        is_double = gap == "-" and not is_common_word(right) and is_a_namesake(right)
        if (is_double or cue("named_thing").fullmatch(right)) and is_a_collocation(left, right):
            return right != word.of(text) or is_double
    if fold(word.of(text)) in word_list("eponyms"):
        return bool(cue_after("known_eponym_after", text, word.end))
    is_an_inventor = word.of(text).istitle() and cue_before("article", text, word.start)
    return bool(is_an_inventor and cue_after("invention_after", text, word.end))


def in_literature(word: str) -> bool:
    """Whether medical authors write it in lower case."""
    return fold(word) in word_list("literature") or base_form(word) in word_list("literature")


def is_common_word(word: str) -> bool:
    return in_literature(word) or is_everyday_word(word)


def has_clinical_form(word: str) -> bool:
    forms = ("disease_form", "procedure_form", "drug_form", "clinical_form")
    return len(word) >= SHORTEST_COINAGE and any(cue(form).fullmatch(word) for form in forms)


def _code_standing(word: str, vocabulary: Vocabulary) -> Standing:
    """ "CIN1" and "22q11" are clinical; "72yo" and "500mg" are filler; "jsmith42" is unknown."""
    if cue("parity").fullmatch(word):
        return Standing.FILLER
    if cue("clinical_code").fullmatch(word):
        if word[0].isdigit() or vocabulary.knows_word(word) or word.rstrip("0123456789") in word_list("clinical"):
            return Standing.CLINICAL
        return Standing.FILLER if word[1].isdigit() else Standing.UNKNOWN
    if "'" in word:
        return Standing.FILLER if is_stop_word(word.partition("'")[0]) and word[1] != "'" else Standing.UNKNOWN
    return Standing.FILLER if word[0].isdigit() else Standing.UNKNOWN


@cache
def _name_odds() -> dict[str, float]:
    return {word: float(odds) for word, odds in table(FOLDER / "name_odds.tsv")}


@cache
def _generic_forms() -> frozenset[str]:
    """Inflections are listed, not stemmed: a stem would join "useful" to "user" and "general" to "gene"."""
    forms = set()
    for word in word_list("generic"):
        root = word.removesuffix("e")
        forms |= {word, f"{word}s", f"{root}ed", f"{root}ing", f"{word}{word[-1]}ed", f"{word}{word[-1]}ing"}
        if word.endswith("y"):
            forms |= {f"{word[:-1]}ies", f"{word[:-1]}ied"}
        elif word.endswith(("s", "x", "ch", "sh")):
            forms.add(f"{word}es")
    return frozenset(forms - word_list("not_generic"))
