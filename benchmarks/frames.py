"""The PICO frame against model-labelled frames, on questions that the tagger never saw: `python -m benchmarks.frames`.

A term matches a label if they share a concept or a telling word. A slot is right if it lacks no required term and holds
no other. "No word lost" also asks that the terms keep every telling word of their labels: "myringitis" will not do for
"bullous myringitis". "Exact" further asks that they add none: "steroids beat" will not do for "steroids". Only a text's
first question counts.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from benchmarks.data import rows
from benchmarks.throwaway import models_folder
from classifier.analyser import Analyser
from classifier.ely import ElyClassifier
from classifier.enquiry import Enquiry
from classifier.frame.stretches import SLOT_TAGS
from classifier.privacy.lexicon import is_descriptor, is_generic
from classifier.question import SUBJECT_SLOTS, Corrections, Frame, Term
from classifier.training.frame_labels import Labelled, marked_questions, real_questions, written_questions
from medtext.concept import Kind
from medtext.datafiles import table
from medtext.toolkit import Toolkit
from medtext.words import WORD, base_form, is_stop_word

EVERYDAY = Path(__file__).with_name("everyday_frames.txt")
KEYWORDS = Path(__file__).with_name("keyword_frames.txt")
LONG = 150  # characters
COLUMNS = ("Whole frame", "No word lost", "Exact", "Problem", "Agents", "Outcome")


class Wanted(NamedTuple):
    slot: str
    choices: list[list[Term]]  # the terms of each span that would do
    is_required: bool


def telling_words(term: Term) -> set[str]:
    plain = (is_stop_word, is_generic, is_descriptor, str.isdigit)
    words = {base_form(word) for word in WORD.findall(term.text)}
    return {word for word in words if not any(test(word) for test in plain)} or words


def is_like(term: Term, other: Term) -> bool:
    return bool((term.concept_id and term.concept_id == other.concept_id) or telling_words(term) & telling_words(other))


def wanted_terms(labelled: Labelled, enquiry: Enquiry) -> list[Wanted]:
    """A held-back word counts like any other, since the library is searched for it."""
    units, wanted = list(map(enquiry.in_source, enquiry.parse.units)), []
    for label in labelled.labels:
        choices = [[unit.term for unit in units if span.overlaps(unit)] for span in label.spans]
        slot = next(slot for slot, tags in SLOT_TAGS.items() if label.tag in tags)
        wanted.append(Wanted(slot, list(filter(None, choices)), label.is_required))
    return wanted


def is_right(found: Sequence[Term], wanted: Sequence[Wanted]) -> bool:
    def names(term: Term, label: Wanted) -> bool:
        return any(is_like(term, other) for choice in label.choices for other in choice)

    is_whole = all(any(names(term, label) for term in found) for label in wanted if label.is_required)
    return is_whole and all(any(names(term, label) for label in wanted) for term in found)


def keeps_words(found: Sequence[Term], label: Wanted) -> bool:
    def is_kept(other: Term) -> bool:
        return is_descriptor(other.text) or any(is_like(term, other) for term in found)

    return any(all(map(is_kept, choice)) for choice in label.choices)


def adds_no_word(term: Term, wanted: Sequence[Wanted]) -> bool:
    labelled = [other for label in wanted for choice in label.choices for other in choice]
    words = {word for other in labelled for word in telling_words(other)}
    is_their_concept = term.concept_id in {other.concept_id for other in labelled} - {None}
    return all(telling_words(part) <= words for part in (term.narrowed_by if is_their_concept else (term,)))


def verdicts(frame: Frame, wanted: Sequence[Wanted]) -> tuple[bool, ...]:
    right = {
        slot: is_right(getattr(frame, slot), [one for one in wanted if one.slot == slot]) for slot in SUBJECT_SLOTS
    }
    required = [one for one in wanted if one.is_required and one.slot in SUBJECT_SLOTS]
    whole, kept = all(right.values()), all(keeps_words(getattr(frame, one.slot), one) for one in required)
    is_exact = whole and kept and all(adds_no_word(term, wanted) for term in frame.subjects)
    agents = right["intervention"] and right["comparison"]
    return whole, whole and kept, is_exact, right["problem"], agents, right["outcome"]


def first_disease_and_drug(enquiry: Enquiry) -> Frame:
    def first_of(*kinds: Kind) -> tuple[Term, ...]:
        return tuple(phrase.term for phrase in enquiry.passage.phrases if phrase.term.kind in kinds)[:1]

    return Frame(problem=first_of(Kind.DISEASE, Kind.SYMPTOM), intervention=first_of(Kind.DRUG))


def print_row(name: str, judged: Iterable[tuple[bool, ...]]) -> None:
    columns = zip(COLUMNS, zip(*judged, strict=True), strict=True)
    print(f"  {name:<26}{''.join(f'{mean(column):{len(title) + 2}.3f}' for title, column in columns)}")


def main() -> None:
    toolkit = Toolkit(models_folder())
    analyser = Analyser(toolkit, ElyClassifier(toolkit))
    real = [one for one in real_questions(lambda name: rows(f"questions/{name}")) if one.is_for_testing]
    written = [one for one in written_questions() if one.is_for_testing]
    everyday, keywords = (marked_questions(path, is_for_testing=True) for path in (EVERYDAY, KEYWORDS))
    judged, tasks = {}, {}
    for one in (*real, *written, *everyday, *keywords):
        enquiry = Enquiry(one.text, toolkit, Corrections())
        question = analyser.analyse(one.text).questions[0]
        frames, tasks[one] = (first_disease_and_drug(enquiry), question.pico), question.task
        judged[one] = [verdicts(frame, wanted_terms(one, enquiry)) for frame in frames]
    parts = {"Real": real, "Real and long": [one for one in real if len(one.text) > LONG]}
    parts |= {
        "Model-written, hurried": written,
        "Model-written, everyday": everyday,
        "Model-written, keywords": keywords,
    }
    for part, questions in parts.items():
        print(f"{f'{part}: {len(questions)}':<30}{'  '.join(COLUMNS)}")
        for at, name in enumerate(("First disease and drug", "Curbside")):
            print_row(name, (judged[one][at] for one in questions))
    are_right = [tasks[one] == task for one, (_, task) in zip(keywords, table(KEYWORDS), strict=True)]
    print(f"The clinical task of keywords: {mean(are_right):.3f}")


if __name__ == "__main__":
    main()
