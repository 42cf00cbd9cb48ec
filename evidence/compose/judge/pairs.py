"""What the model reads: the question, a study's title and one of its sentences, with each word marked.

The marks tell it what MeSH knows and a small model cannot: that "Zithromax" is the study's "macrolide", or that the
question's "pregnant" is nowhere in the record.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from classifier.question import Question, SubQuestion, Task, Term
from evidence.tried import as_a_next_step
from medtext.concept import DISORDERS, Kind, Mention, Span
from medtext.toolkit import Toolkit
from medtext.words import WORD, is_stop_word, stem
from retrieval.citation import Citation

QUESTION_PIECES, TITLE_PIECES, SENTENCE_PIECES = 48, 36, 72
START, END = 101, 102  # BERT's [CLS] and [SEP]
# Statistics in brackets and the decimals of a number would use up many pieces, and say nothing of the subject.
STATISTICS = r"\((?=[^()]{0,160}\d(?:\.\d|%)|[pP] ?[<=])[^()]{1,160}\)"
TOKEN = re.compile(rf"{STATISTICS}|\d*\.\d+|{WORD.pattern}|\S")
SORTS = {
    **dict.fromkeys(DISORDERS, 2),
    **dict.fromkeys((Kind.DRUG, Kind.PROCEDURE, Kind.DEVICE, Kind.FOOD, Kind.TEST, Kind.SUBSTANCE), 3),
}

Inputs = NDArray[np.int64]  # three rows: word pieces, 0 or 1 for question or study, and marks


class Match(IntEnum):
    NONE = 0  # a stop word or punctuation
    IN_SENTENCE = 1
    IN_TITLE = 2
    IN_RECORD = 3
    NOT_IN_RECORD = 4
    ASKED = 5
    WIDER_THAN_ASKED = 6
    NOT_ASKED = 7


MARKS = len(Match) * 4


class Word(NamedTuple):
    text: str
    stem: str  # empty for a stop word or punctuation
    mention: Mention | None

    def mark(self, match: Match) -> int:
        return match * 4 + (SORTS.get(self.mention.kind, 1) if self.mention else 0) if self.stem else 0


class Said(NamedTuple):
    stems: frozenset[str]
    concepts: frozenset[str]  # with all that they fall under

    def has(self, word: Word) -> bool:
        return word.stem in self.stems or (word.mention is not None and word.mention.id in self.concepts)


def case_of(question: Question, part: SubQuestion, tried: Sequence[Term] = ()) -> str:
    """The question, and those of its terms that stand elsewhere in the text. On safety, other illnesses count too."""
    frame, asked = part.pico, as_a_next_step(part, tried) or part.english
    illnesses = question.patient.conditions if part.task is Task.HARM else ()
    terms = (*frame.problem, *frame.population, *frame.intervention, *frame.comparison, *frame.outcome, *illnesses)
    return " ".join([asked, *dict.fromkeys(f"{one.text}." for one in terms if one.text.lower() not in asked.lower())])


class Pairs:
    """The model's inputs for one question."""

    def __init__(self, case: str, toolkit: Toolkit) -> None:
        self._pieces: Callable[[str], list[int]] = toolkit.encoder.pieces
        self._broader = toolkit.vocabulary.broader
        mentions = toolkit.find_concepts(case)
        self._asked = list(islice(_words(case, Span(0, len(case)), mentions), QUESTION_PIECES))
        self._ids = frozenset(mention.id for mention in mentions)
        self._stands_for = {other: one.id for one in mentions for other in toolkit.vocabulary.equivalents(one.id)}
        self._question = self._said_in(self._asked)
        self._records: dict[str, Said] = {}

    def inputs(self, citation: Citation, mentions: Sequence[Mention], sentence: Span) -> Inputs:
        text, title = citation.text, Span(0, len(citation.title))
        in_title, in_sentence = list(_words(text, title, mentions)), list(_words(text, sentence, mentions))
        if text not in self._records:
            self._records[text] = self._said(map(stem, set(WORD.findall(text))), mentions)
        places = {
            Match.IN_SENTENCE: self._said_in(in_sentence),
            Match.IN_TITLE: self._said_in(in_title),
            Match.IN_RECORD: self._records[text],
        }

        def place(word: Word) -> Match:
            return next((match for match, said in places.items() if said.has(word)), Match.NOT_IN_RECORD)

        question = [(START, 0), *self._marked(self._asked, place, QUESTION_PIECES)]
        study = [
            *self._marked(in_title, self._in_question, TITLE_PIECES),
            *self._marked(in_sentence, self._in_question, SENTENCE_PIECES),
        ]
        pieces, marks = zip(*question, *study, strict=True)
        return np.array([pieces, [0] * len(question) + [1] * len(study), marks], dtype=np.int64)

    def _in_question(self, word: Word) -> Match:
        concept = word.mention.id if word.mention else ""
        is_a_kind = bool(concept) and not self._ids.isdisjoint(self._broader(concept))
        if word.stem in self._question.stems or concept in self._ids or concept in self._stands_for or is_a_kind:
            return Match.ASKED
        return Match.WIDER_THAN_ASKED if concept in self._question.concepts else Match.NOT_ASKED

    def _said_in(self, words: Sequence[Word]) -> Said:
        return self._said((word.stem for word in words), (word.mention for word in words if word.mention))

    def _said(self, stems: Iterable[str], mentions: Iterable[Mention]) -> Said:
        ids = frozenset(mention.id for mention in mentions)
        return Said(frozenset(stems), ids.union(map(self._stands_for.get, ids, ids), *map(self._broader, ids)))

    def _marked(self, words: Sequence[Word], match: Callable[[Word], Match], most: int) -> list[tuple[int, int]]:
        marked = ([(piece, word.mark(match(word))) for piece in self._pieces(word.text)] for word in words)
        return [*islice(chain.from_iterable(marked), most), (END, 0)]


def _words(text: str, span: Span, mentions: Sequence[Mention]) -> Iterator[Word]:
    ahead = (mention for mention in mentions if mention.end > span.start)
    mention = next(ahead, None)
    for token in TOKEN.finditer(text, span.start, span.end):
        while mention is not None and mention.end <= token.start():
            mention = next(ahead, None)
        word = "%" if len(token[0]) > 1 and token[0][0] == "(" else token[0].partition(".")[0] or token[0]
        root = stem(word) if word[0].isalnum() and not is_stop_word(word) else ""
        yield Word(word, root, mention if mention and mention.start <= token.start() else None)
