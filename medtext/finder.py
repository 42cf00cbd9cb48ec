"""Finds the concepts in a text, and whether each is denied, past or a relative's."""

import re
from collections.abc import Mapping, Sequence

from medtext.abbreviations import SenseChooser
from medtext.concept import Concept, Mention
from medtext.context import TextContext
from medtext.coordination import with_coordinated
from medtext.matching import Match, Matcher
from medtext.phrases import TOKEN
from medtext.vocabulary import Vocabulary


class ConceptFinder:
    def __init__(self, vocabulary: Vocabulary, local_terms: Mapping[str, str]) -> None:
        self._vocabulary = vocabulary
        self._matcher = Matcher(vocabulary, local_terms)

    def find(self, text: str, senses: Mapping[str, str]) -> tuple[Mention, ...]:
        tokens = list(TOKEN.finditer(text))
        words = [token[0] for token in tokens]
        matches = with_coordinated(self._matcher, words, self._matcher.matches(words))
        plain = {match.first: _mention(tokens, match, match.concept) for match in matches if match.concept}
        chooser = SenseChooser(self._vocabulary, self._matcher, text, list(plain.values()), senses)
        mentions = []
        for match in matches:
            if match.is_settled:
                mentions.append(plain[match.first])
                continue
            concept, others = chooser.choose(words[match.first], *tokens[match.first].span())
            if concept:
                mentions.append(_mention(tokens, match, concept, others))
        return TextContext(text, mentions, tokens).mark(mentions)


def _mention(tokens: Sequence[re.Match[str]], match: Match, concept: Concept, others: tuple[str, ...] = ()) -> Mention:
    start, end = tokens[match.first].start(), tokens[match.last].end()
    return Mention(start, end, concept.id, concept.name, concept.kind, other_senses=others)
