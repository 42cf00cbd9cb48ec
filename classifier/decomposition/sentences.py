"""Whether a sentence asks or tells, and what kind of background it gives."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path

from classifier.linear_head import Features, LinearHead
from classifier.passage import Passage, Role
from classifier.words import cue, word_list
from medtext.concept import Kind, Span
from medtext.words import fold, words

WEIGHTS = Path(__file__).with_name("sentences.npz")
BESIDE_MARKS = 0.8
KINDS_OF_CONCEPT = {
    Kind.SYMPTOM: "symptom",
    Kind.TEST: "test",
    Kind.DRUG: "treatment",
    Kind.PROCEDURE: "treatment",
    Kind.BEHAVIOUR: "lifestyle",
}


@cache
def shipped_head() -> LinearHead:
    return LinearHead.from_bytes(WEIGHTS.read_bytes())


def sentence_features(sentence: str) -> Features:
    tokens = ["^", *(fold(word.of(sentence)) for word in words(sentence))]
    cues = [*tokens, *map(" ".join, pairwise(tokens)), " ".join(tokens[:3])]
    return Features.of([*cues, "=request"] if cue("request").search(sentence) else cues)


def asks(sentence: str, head: LinearHead, *, beside_marks: bool = False) -> bool:
    """Marks and set phrases settle most sentences, and the model the rest: "Any advice would be welcome".

    Whoever puts question marks elsewhere in a text seldom asks without one, so the model must then be surer.
    """
    if "?" in sentence or cue("request").search(sentence):
        return True
    return head.probabilities(sentence_features(sentence))["question"] > (BESIDE_MARKS if beside_marks else 0.5)


def is_chatter(sentence: str) -> bool:
    return all(fold(word.of(sentence)) in word_list("chatter") for word in words(sentence))


def background_kinds(passage: Passage, sentence: Span, focus: Span | None) -> tuple[str, ...]:
    """Roberts's seven kinds. A sentence may have several, or none."""
    return tuple(sorted(set(_kinds(passage, sentence, focus))))


def _kinds(passage: Passage, sentence: Span, focus: Span | None) -> Iterator[str]:
    text = sentence.of(passage.text)
    mentions = [mention for mention in passage.mentions if sentence.holds(mention)]
    yield from (KINDS_OF_CONCEPT[mention.kind] for mention in mentions if mention.kind in KINDS_OF_CONCEPT)
    yield from (
        kind for kind in ("family_history", "lifestyle", "symptom", "test", "treatment") if cue(kind).search(text)
    )
    relatives = [mention for mention in mentions if mention.family]
    if relatives:
        yield "family_history"
    for condition in passage.usable(Role.CONDITION, within=sentence):
        if condition.term.kind is Kind.SYMPTOM or any(condition.overlaps(mention) for mention in relatives):
            continue
        is_focus = focus is None or condition.overlaps(focus) or condition.of(passage.text) in focus.of(passage.text)
        yield "diagnosis" if is_focus else "comorbidity"
