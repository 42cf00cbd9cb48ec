"""Which sense a lone word has in one text: the user's choice, else the text's definition, else its surroundings."""

import re
from bisect import bisect_left
from collections.abc import Mapping, Sequence

from medtext import lexicon
from medtext.concept import Concept, Kind, Mention, Span
from medtext.definitions import find_definitions
from medtext.matching import Matcher
from medtext.vocabulary import Vocabulary
from medtext.words import WORD, fold, is_everyday_word, is_stop_word

NEAR = 150
SHOUTING = re.compile(r"[A-Z]{3}\W+§|§\W+[A-Z]{3}")

Choice = tuple[Concept | None, tuple[str, ...]]  # the concept, and the ids of other senses


class SenseChooser:
    """`spelled_out` are the text's mentions that need no choosing."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        matcher: Matcher,
        text: str,
        spelled_out: Sequence[Mention],
        chosen: Mapping[str, str],
    ) -> None:
        self._vocabulary, self._matcher, self._text, self._mentions = vocabulary, matcher, text, spelled_out
        self._ids = {mention.id for mention in spelled_out}
        self._chosen = {fold(word): concept_id for word, concept_id in chosen.items()}
        self._defined = find_definitions(text)

    def choose(self, word: str, start: int, end: int) -> Choice:
        plural = len(word) > 2 and word[-1] == "s" and (word[-2].isupper() or not is_everyday_word(word))
        forms = (word, word[:-1]) if plural else (word.removesuffix("'s").removesuffix("’s"),)
        concept, senses = self._listed(forms, start, end)
        for form in forms:
            if self._chosen and fold(form) in self._chosen:
                if concept and concept.id not in senses:
                    senses = (concept.id, *senses)
                concept = self._vocabulary.concept(self._chosen[fold(form)])
                break
            if form in self._defined:
                return self._from_definition(self._defined[form], concept), ()
        return concept, tuple(one for one in senses if one != concept.id) if concept else ()

    def _listed(self, forms: Sequence[str], start: int, end: int) -> Choice:
        word = forms[0]
        if self._may_be_acronym(word, start, end):
            for form in forms:
                senses = lexicon.senses().get(form) or (len(form) > 2 and lexicon.senses().get(form.upper()))
                if senses and not self._matcher.is_local(form):
                    return self._from_surroundings(senses, start, end)
                if (len(form) > 2 or form.isupper()) and (concept := self._matcher.acronym(form)):
                    return concept, ()
            if word.isupper() and len(word) < 4 and is_everyday_word(word):
                return None, ()  # "CAT" is no cat
        if senses := lexicon.word_senses(word):
            return self._from_surroundings(senses, start, end)[0], ()
        known = self._matcher.word(word)
        return (known.concept if known else None), ()

    def _may_be_acronym(self, word: str, start: int, end: int) -> bool:
        if not is_everyday_word(word):
            return not (word.istitle() and word.isalpha() and len(word) < 4)
        if word.islower() or word.istitle():
            return False
        around = f"{self._text[max(0, start - 25) : start]}§{self._text[end : end + 25]}"
        return not (around.isupper() and SHOUTING.search(around) and len(WORD.findall(around)) > 2)

    def _from_surroundings(self, senses: Sequence[lexicon.Sense], start: int, end: int) -> Choice:
        around = f"{self._text[max(0, start - NEAR) : start]}§{self._text[end : end + NEAR]}".lower()
        ids = [self._vocabulary.heading_id(sense.heading) or "" for sense in senses]
        is_abbreviation = self._text[start:end].isupper() and len(senses) > 1
        ranked = [
            *(one for one in ids if is_abbreviation and one in self._ids and not _is_vetoed(senses, around)),
            *(one for one, sense in zip(ids, senses, strict=True) if sense.fits(around)),
            *(one for one, sense in zip(ids, senses, strict=True) if not sense.cue),
        ]
        return self._vocabulary.concept(ranked[0]) if ranked else None, tuple(filter(None, ids))

    def _from_definition(self, long: Span, listed: Concept | None) -> Concept | None:
        """An abbreviation defined as something unknown names nothing, whatever it means elsewhere."""
        at = bisect_left(self._mentions, long.end, key=lambda mention: mention.end)
        head = self._mentions[at] if at < len(self._mentions) and self._mentions[at].start < long.end else None
        if head and head.start <= long.start:
            return self._vocabulary.concept(head.id)
        if listed and _is_named_by(listed, long.of(self._text)):
            return listed
        if head and head.kind in (Kind.DISEASE, Kind.SYMPTOM, Kind.DRUG, Kind.PROCEDURE, Kind.TEST):
            return self._vocabulary.concept(head.id)
        return None


def _is_vetoed(senses: Sequence[lexicon.Sense], around: str) -> bool:
    return any(sense.heading == lexicon.NO_CONCEPT and sense.fits(around) for sense in senses)


def _is_named_by(concept: Concept, long_form: str) -> bool:
    """Whether one of its terms has most of the long form's words, judged by their first letters."""
    beginnings = {word[:5] for word in WORD.findall(long_form.lower()) if not is_stop_word(word)}
    return any(3 * sum(one in term.lower() for one in beginnings) >= 2 * len(beginnings) for term in concept.terms)
