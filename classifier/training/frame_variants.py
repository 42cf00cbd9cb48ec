"""More questions from the labelled ones: the same wording about other things, after a case, or typed in haste."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from classifier.frame.tagger import Tag
from classifier.training.frame_labels import Label, Labelled
from medtext.concept import Span
from medtext.datafiles import table

OPENINGS = Path(__file__).with_name("frame_openings.txt")
SWAPPED, HURRIED, OPENED = 0.7, 0.3, 0.35  # the share of terms, of texts, and of short texts
SHORT = 80  # characters
HAS_A_CASE = re.compile(r"^\d|\b(?:safe|ok|okay|on|this)\b")
LONGEST_TERM = 40  # characters


def variants(questions: Sequence[Labelled], copies: int) -> Iterator[Labelled]:
    terms = defaultdict(list)
    for question in questions:
        for label in filter(_is_plain, question.labels):
            terms[_family(label, question)].append(label.spans[0].of(question.text))
    for copy in range(copies):
        for question in questions:
            chance, varied = random.Random(f"{copy} {question.text}"), question
            for at, label in enumerate(question.labels):
                if _is_plain(label) and _stands_once(label, question) and chance.random() < SWAPPED:
                    varied = _with_term(
                        varied, varied.labels[at].spans[0], chance.choice(terms[_family(label, question)])
                    )
            if _needs_no_case(question) and chance.random() < OPENED:
                varied = _with_background(varied, chance)
            if chance.random() < HURRIED:
                varied = replace(
                    varied, text=re.sub(r"[A-Z]+", lambda found: found[0].lower(), varied.text).rstrip("?.")
                )
            if varied != question:
                yield varied


def other_forms(question: Labelled, texts: Iterable[str]) -> Iterator[Labelled]:
    """The shorter forms that NLM gives of a question, if they hold all its required terms."""
    for text in texts:
        labels = [replace(label, spans=tuple(_found_again(label, question.text, text))) for label in question.labels]
        if text != question.text and labels and all(label.spans for label in labels if label.is_required):
            yield replace(question, text=text, labels=tuple(label for label in labels if label.spans))


def _found_again(label: Label, text: str, other: str) -> Iterator[Span]:
    for span in label.spans:
        if found := re.search(rf"\b{re.escape(span.of(text))}\b", other, re.IGNORECASE):
            yield Span(*found.span())


def _needs_no_case(question: Labelled) -> bool:
    """It names its own problem, and no drug of the case could be what it asks about."""
    has_problem = any(label.tag is Tag.PROBLEM and label.is_required for label in question.labels)
    return has_problem and len(question.text) <= SHORT and not HAS_A_CASE.search(question.text)


def _with_background(question: Labelled, chance: random.Random) -> Labelled:
    conditions, drugs, *scraps = (row[0] for row in table(OPENINGS))
    fillings = {"%": conditions.split("|"), "&": drugs.split("|")}
    end = next(label.spans[0].end for label in question.labels if label.tag is Tag.PROBLEM)
    is_within = question.text[end : end + 1] in (",", ".") and chance.random() < 0.5
    scrap = chance.choice([scrap for scrap in scraps if scrap.startswith(",") == is_within])
    scrap = re.sub("[%&]", lambda mark: chance.choice(fillings[mark[0]]), scrap)
    if is_within:
        return _with_term(question, Span(end, end + 1), scrap + question.text[end])
    return _with_term(question, Span(0, 0), f"{scrap} ")


def _family(label: Label, question: Labelled) -> str:
    """Terms of one family can take each other's place."""
    tags = {other.tag for other in question.labels}
    if label.tag in (Tag.PROBLEM, Tag.EITHER_PROBLEM, Tag.OUTCOME):
        return "outcome" if label.tag is Tag.OUTCOME and Tag.PROBLEM in tags else "condition"
    if label.tag is Tag.INTERVENTION and Tag.OUTCOME in tags:
        return "cause"
    return "agent" if label.tag in (Tag.INTERVENTION, Tag.COMPARISON) else label.tag.name


def _is_plain(label: Label) -> bool:
    is_short = label.spans[0].end - label.spans[0].start <= LONGEST_TERM
    return label.is_required and len(label.spans) == 1 and is_short and label.tag is not Tag.POPULATION


def _stands_once(label: Label, question: Labelled) -> bool:
    """A term that is repeated or glossed in brackets cannot be changed in one place."""
    span, text = label.spans[0], question.text.lower()
    others = (one for other in question.labels if other is not label for one in other.spans)
    return (
        text.count(span.of(text)) == 1 and text[span.end : span.end + 2] != " (" and not any(map(span.overlaps, others))
    )


def _with_term(question: Labelled, old: Span, term: str) -> Labelled:
    shift = len(term) - (old.end - old.start)

    def moved(span: Span) -> Span:
        return Span(span.start + shift * (span.start >= old.end), span.end + shift * (span.end >= old.end))

    labels = tuple(replace(label, spans=tuple(map(moved, label.spans))) for label in question.labels)
    return replace(question, text=question.text[: old.start] + term + question.text[old.end :], labels=labels)
