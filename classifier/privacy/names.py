"""People's names. A word is judged by its use: "Mrs. Wilson" and "rose is 54" are names, "Wilson disease" is not."""

from collections.abc import Iterator

from classifier.passage import Phrase
from classifier.privacy.lexicon import (
    MOSTLY_A_WORD,
    in_literature,
    is_common_word,
    is_descriptor,
    is_given_name,
    is_known_eponym,
    is_listed_name,
    name_odds,
)
from classifier.privacy.persons import is_a_common_noun
from classifier.privacy.wording import Word, Wording
from classifier.words import cue, cue_after, cue_before, word_list
from medtext.concept import DISORDERS, Kind, Span
from medtext.words import fold, is_stop_word


def find_names(wording: Wording) -> Iterator[Span]:
    named = {word for at in range(len(wording.words)) if _starts_name(wording, at) for word in wording.run(at)}
    spellings = {fold(word.text) for word in named if len(word.text) > 1}
    for word in wording.words:
        # A name stays one wherever it recurs, except inside a longer term: "Mr Wilson has Wilson disease".
        if word in named or (fold(word.text) in spellings and not word.in_longer_term and not word.is_plain):
            yield Span(word.start, word.end)


def may_be_somebody(text: str, phrase: Phrase) -> bool:
    """A lone word that is also a name, with nothing to show which. It is sent only if the question is about it."""
    is_lone = not phrase.modifiers and is_listed_name(phrase.term.text)
    return is_lone and not cue_before("shows_a_thing", text, phrase.start)


def _starts_name(wording: Wording, at: int) -> bool:
    word, text = wording.words[at], wording.text
    if not word.text[0].isalpha() or cue("title").fullmatch(word.text):
        return False
    if len(word.text) == 1 and "/" in text[max(0, word.start - 1) : word.end + 1]:
        return False  # "s/p"
    if title := cue_before("title", text, word.start, 14) or cue_before("naming", text, word.start, 24):
        return _follows_title(word, title[0].strip())
    if word.is_a_role or (name_odds(word.text) is not None and is_a_common_noun(text, word)):
        return False
    if word.is_plain:
        return word.could_be_name and word.is_capital and not word.mention
    run = wording.run(at)
    after = run[-1].end - 2 * run[-1].is_possessive
    if cue_before("ms_or_miss", text, word.start, 8) and cue_after("acts_as_a_person", text, after):
        return True
    if _is_a_surname_in_a_persons_place(wording, at, after) or _is_filed_surname_first(wording, at):
        return True
    if (word.text.islower() and is_descriptor(word.text)) or _is_acronym(word):
        return False  # "high (14)", "ELISA"
    is_unusual = word.could_be_name or not (is_common_word(word.text) or word.is_medical)
    if not (is_unusual or word.is_capital):
        return False
    if cue_after("is_a_person", text, after) and not run[-1].in_longer_term and (is_unusual or not word.is_medical):
        return True
    if cue_before("kind_of_disease", text, word.start) and word.is_possessive:
        return False  # "short segment Barrett's"
    if _is_the_disease(wording, at) or (not run[-1].mention and _is_the_disease(wording, at + len(run) - 1)):
        return False
    if word.mention and word.in_longer_term and (word.is_medical or word.mention.start < word.start):
        return False
    if _is_full_name(text, run):
        return True
    if cue_before("weak_title", text, word.start, 16):
        if word.is_capital:
            return word.could_be_name or not word.is_medical or bool(cue_after("acts_as_a_person", text, after))
        if is_unusual and (is_given_name(word.text) or not in_literature(word.text)):
            return True
    if name_odds(word.text) is not None and not word.is_possessive:
        return False  # `persons.py` weighs these
    return not word.in_longer_term and word.could_be_name and _is_used_as_name(text, word, after)


def _is_a_surname_in_a_persons_place(wording: Wording, at: int, after: int) -> bool:
    """Hand and Silver are clinical words, but not in "Hand has gout" or "my patient silver, who..."."""
    word, text = wording.words[at], wording.text
    is_a_flower = word.text.istitle() and word.mention is not None and word.mention.kind in (Kind.ORGANISM, Kind.FOOD)
    if not (is_listed_name(word.text) or is_a_flower) or word.in_longer_term or cue("child").fullmatch(word.text):
        return False
    if cue_before("spoken_to", text, word.start) and cue_after("about_a_person", text, after):
        return True
    if word.mention and word.mention.kind in DISORDERS and in_literature(word.text):
        return False
    if cue_before("introduces", text, word.start, 20) and cue_after("ends_a_name", text, after):
        return True
    has = cue_after("has_after", text, after)
    had = next((other.mention for other in wording.words[at : at + 8] if has and other.start == has.end()), None)
    return had is not None and had.kind in DISORDERS and not cue_before("owner", text, word.start)


def _is_filed_surname_first(wording: Wording, at: int) -> bool:
    """ "Stone, Mary", as charts have it."""
    word, *following = wording.words[at : at + 2]
    if not following or word.in_longer_term or wording.text[word.end : following[0].start] not in (",", ", "):
        return False
    given = following[0]
    is_only_a_name = is_given_name(given.text) and not (given.mention or given.is_plain or in_literature(given.text))
    is_a_thing = word.text.istitle() and word.mention is not None and word.mention.kind is Kind.SUBSTANCE
    return is_only_a_name and (is_listed_name(word.text) or word.is_eponym or is_a_thing)


def _follows_title(word: Word, title: str) -> bool:
    if title.lower().startswith(("doctor", "professor")) or title in ("MR", "DR"):  # also nouns and shorthand
        return not title.endswith(".") and not word.is_plain and (word.could_be_name or word.is_capital)
    return not is_stop_word(word.text) or word.text.istitle()


def _is_full_name(text: str, run: list[Word]) -> bool:
    if len(run) < 2 or run[0].in_longer_term:
        return False
    first, second = run[:2]
    if is_given_name(first.text):
        is_mostly_a_word = (name_odds(first.text) or 0) < MOSTLY_A_WORD  # "brain zaps"
        return second.is_capital or not (is_mostly_a_word or (in_literature(first.text) and in_literature(second.text)))
    if text[first.end] == "-" or not second.is_capital or second.in_longer_term or not second.could_be_name:
        return False  # "Sturge-Weber" is held back as unknown, so that it can be confirmed
    is_strange = first.could_be_name and not cue_before("agent_before", text, first.start)
    return is_strange or bool(cue_before("weak_title", text, first.start, 16))


def _is_used_as_name(text: str, word: Word, after: int) -> bool:
    """For a word that is a name among other things."""
    is_given, is_listed = is_given_name(word.text), is_listed_name(word.text) or word.is_eponym
    if cue_after("acts_as_a_person", text, after) and (is_given or word.is_capital or not in_literature(word.text)):
        return is_listed or not cue_after("acts_as_a_drug", text, after)
    has_a_problem = cue_after("has_a_problem", text, after) and cue_before("cared_for", text, word.start)
    if is_listed and (word.is_possessive or (has_a_problem and (word.is_eponym or not word.is_medical or is_given))):
        return True
    if word.text.isupper() and word.is_medical and len(word.text) < 4:
        return False  # MI, ANA
    if not is_listed or (
        word.is_medical and not (is_given or word.is_capital) and (word.is_eponym or in_literature(word.text))
    ):
        return False
    if "-" in (text[word.start - 1 : word.start], text[word.end : word.end + 1]) and not is_given:
        return False
    if word.mention is None:
        return word.is_capital and not (is_descriptor(word.text) and text[word.end : word.end + 1] == " ")
    if fold(word.text) in word_list("clinical") and not word.is_capital:
        return False
    return (is_given or word.is_capital or not is_common_word(word.text)) and not _is_used_clinically(text, word)


def _is_used_clinically(text: str, word: Word) -> bool:
    opens = not text[max(0, word.start - 3) : word.start].strip(" .?")
    before = opens or cue_before("clinical_before", text, word.start, 14)
    if word.mention and word.is_medical and word.mention.kind is Kind.DISEASE:
        return bool(
            before or cue_before("object_before", text, word.start) or cue_before("context_before", text, word.start)
        )
    if word.is_medical and not is_given_name(word.text) and cue_before("agent_before", text, word.start):
        return not word.is_capital or (word.mention is not None and word.mention.kind is Kind.DRUG)
    ends = not word.is_capital and not text[word.end : word.end + 1].strip("?.,")
    return bool(before and (ends or cue_after("clinical_after", text, word.end))) and not word.is_possessive


def _is_the_disease(wording: Wording, at: int) -> bool:
    """True of "Parkinson's" and "Barakat syndrome", but not of "Mary's disease" or "Wilson's asthma"."""
    word, text = wording.words[at], wording.text
    if is_known_eponym(text, word):
        return True
    if word.mention and word.mention.kind is Kind.DISEASE and (word.is_possessive or word.in_longer_term):
        owned = wording.words[at + 1].mention if wording.is_joined(at) and not word.in_longer_term else None
        return not (owned and owned.kind is Kind.DISEASE) or bool(cue_after("complication_after", text, word.end))
    return not (word.is_possessive and is_given_name(word.text)) and bool(cue_after("eponym_after", text, word.end))


def _is_acronym(word: Word) -> bool:
    return word.text.isupper() and word.mention is not None and word.mention.kind is Kind.TEST
