"""Finds concepts in a text by the longest phrase that the vocabulary knows."""

from collections.abc import Mapping

from medtext.concept import Kind, Mention
from medtext.phrases import TOKEN, acronym_key, key_part
from medtext.vocabulary import Vocabulary
from medtext.words import is_everyday_word, is_stop_word


class ConceptFinder:
    def __init__(self, vocabulary: Vocabulary, local_terms: Mapping[str, str]) -> None:
        self.vocabulary = vocabulary

    def find(self, text: str, senses: Mapping[str, str]) -> tuple[Mention, ...]:
        tokens = list(TOKEN.finditer(text))
        mentions = []
        at = 0
        while at < len(tokens):
            word = tokens[at][0]
            key, last, found = "", at, None
            for end in range(at, len(tokens)):
                key += key_part(tokens[end][0])
                if is_stop_word(word) or not self.vocabulary.has_longer_key(key):
                    break
                if one := self.vocabulary.id_for_key(key):
                    last, found = end, one
            if not found and (word.isupper() or not is_everyday_word(word)):
                found = self.vocabulary.id_for_key(acronym_key(word))
            concept = self.vocabulary.concept(found or "")
            if concept and not (last == at and concept.kind is Kind.OTHER and is_everyday_word(word)):
                mentions.append(Mention(tokens[at].start(), tokens[last].end(), concept.id, concept.name, concept.kind))
            at = last + 1
        return tuple(mentions)
