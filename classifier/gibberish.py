"""Tells keyboard noise from a question whose words are merely unfamiliar."""

from classifier.passage import Passage, Role
from classifier.privacy.abbreviations import long_forms
from classifier.privacy.lexicon import is_common_word, is_generic, is_listed_name
from classifier.privacy.spelling import Speller
from medtext.words import words

FAMILIAR_SHARE = 1 / 3


def is_gibberish(passage: Passage, speller: Speller) -> bool:
    if passage.usable(Role.CONDITION, Role.AGENT) or any(len(m.of(passage.text)) > 3 for m in passage.mentions):
        return False
    typed = [word for span in words(passage.text) if len(word := span.of(passage.text)) > 1 and not word.isdigit()]
    familiar = sum(
        is_common_word(word) or is_generic(word) or is_listed_name(word) or bool(long_forms(word)) for word in typed
    )
    if familiar > FAMILIAR_SHARE * len(typed) or passage.usable(Role.TOPIC):
        return False
    return not any(len(word) > 6 and speller.is_misspelt_term(word) for word in typed)
