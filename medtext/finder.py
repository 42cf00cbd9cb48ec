"""Finds the concepts in a text, and whether each is denied, past or a relative's."""

import re
from collections.abc import Iterable, Mapping, Sequence

from medtext.abbreviations import SenseChooser
from medtext.concept import Concept, Kind, Mention
from medtext.context import TextContext
from medtext.matching import NOTHING, Match, Matcher
from medtext.phrases import TOKEN, key_part
from medtext.vocabulary import Vocabulary


class ConceptFinder:
    def __init__(self, vocabulary: Vocabulary, local_terms: Mapping[str, str]) -> None:
        self._vocabulary = vocabulary
        self._matcher = Matcher(vocabulary, local_terms)

    def find(self, text: str, senses: Mapping[str, str]) -> tuple[Mention, ...]:
        tokens = list(TOKEN.finditer(text))
        words = [token[0] for token in tokens]
        matches = self._with_shared_heads(words, self._matcher.matches(words))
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

    def _with_shared_heads(self, words: Sequence[str], matches: Iterable[Match]) -> list[Match]:
        """In "renal or hepatic failure", "renal" names kidney failure."""
        result: list[Match] = []
        for match in matches:
            at = match.first - 2
            if match.last > match.first and at >= 0 and words[at + 1] in ("and", "or") and match.concept:
                shared = self._matcher.phrase("".join(map(key_part, (words[at], *words[at + 3 : match.last + 1]))))[0]
                own = result[-1] if result and result[-1].last == at else None
                if shared and shared is not NOTHING and shared.kind is match.concept.kind and _may_be_replaced(own):
                    result[len(result) - bool(own) :] = [Match(at, at, shared)]
            result.append(match)
        return result


def _may_be_replaced(match: Match | None) -> bool:
    return not match or (match.first == match.last and (not match.concept or match.concept.kind is Kind.ANATOMY))


def _mention(tokens: Sequence[re.Match[str]], match: Match, concept: Concept, others: tuple[str, ...] = ()) -> Mention:
    start, end = tokens[match.first].start(), tokens[match.last].end()
    return Mention(start, end, concept.id, concept.name, concept.kind, other_senses=others)
