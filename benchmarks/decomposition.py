"""Question or background, focus and sub-questions on the GARD requests (Roberts and colleagues, NLM).

    python -m benchmarks.decomposition MODELS_FOLDER

Both models are cross-validated in five folds. The two sets overlap, so a sentence is tested in the fold of the request
that holds it. The rules were written from the development part; the held-out part was never looked at.
"""

import sys
import zlib
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from benchmarks.data import rows
from classifier.decomposition import decompose
from classifier.decomposition.focus import find_focus
from classifier.decomposition.sentences import asks
from classifier.enquiry import Enquiry
from classifier.question import Corrections
from classifier.training.decomposition import Row, fit_focus, fit_sentences, focus_choice
from medtext.concept import Kind, Span
from medtext.toolkit import Toolkit

FOLDS = 5
HELD_OUT_FOLDS = (3, 4)


def fold_of_sentence(sentence: str, requests: Sequence[Row]) -> int:
    holder = next((at for at, request in enumerate(requests) if sentence in request["text"]), None)
    return (zlib.crc32(sentence.encode()) if holder is None else holder) % FOLDS


def focus_f1(found: Sequence[Span | None], requests: Sequence[Row], *, exact: bool) -> float:
    right = sum(
        any(span == Span(*gold) if exact else span.overlaps(Span(*gold)) for gold in request["focus"])
        for span, request in zip(found, requests, strict=True)
        if span
    )
    return 2 * right / (sum(span is not None for span in found) + sum(len(request["focus"]) for request in requests))


def first_disease(enquiry: Enquiry) -> Span | None:
    return next((Span(m.start, m.end) for m in enquiry.passage.mentions if m.kind is Kind.DISEASE), None)


def main(models: Path) -> None:
    toolkit = Toolkit(models)
    requests, sentences = rows("questions/gard_requests.jsonl"), rows("questions/gard_sentences.jsonl")
    folds = [fold_of_sentence(sentence["text"], requests) for sentence in sentences]
    enquiries = [Enquiry(request["text"], toolkit, Corrections()) for request in requests]
    choices = [focus_choice(request, toolkit) for request in requests]
    sentence_heads = [
        fit_sentences([s for s, f in zip(sentences, folds, strict=True) if f != fold]) for fold in range(FOLDS)
    ]
    focus_heads = [fit_focus([c for at, c in enumerate(choices) if at % FOLDS != fold]) for fold in range(FOLDS)]

    is_question = [sentence["label"] == "QUESTION" for sentence in sentences]
    ours = [asks(s["text"], sentence_heads[fold]) for s, fold in zip(sentences, folds, strict=True)]
    marks = ["?" in sentence["text"] for sentence in sentences]
    accuracy = [mean(a == b for a, b in zip(guesses, is_question, strict=True)) for guesses in (ours, marks)]
    print(f"Question or background, accuracy ({len(sentences)}): {accuracy[0]:.3f}; question mark {accuracy[1]:.3f}")

    foci = [find_focus(e.passage, e.parse.identifiers, focus_heads[at % FOLDS]) for at, e in enumerate(enquiries)]
    baseline = [first_disease(enquiry) for enquiry in enquiries]
    for name, exact in (("exact", True), ("overlapping", False)):
        scores = [focus_f1(found, requests, exact=exact) for found in (foci, baseline)]
        print(f"Focus F1, {name} ({len(requests)}): {scores[0]:.3f}; first disease named {scores[1]:.3f}")

    for name, held_out in (("development", False), ("held out", True)):
        counted, marked = [], []
        for at, request in enumerate(requests):
            if (at % FOLDS in HELD_OUT_FOLDS) == held_out:
                parts = decompose(enquiries[at].passage, foci[at], sentence_heads[at % FOLDS])
                wanted = sum(len(question["subquestions"]) for question in request["questions"])
                counted.append(len(parts.questions) == wanted)
                marked.append(max(1, request["text"].count("?")) == wanted)
        print(f"Right number of sub-questions, {name} ({len(counted)}): {mean(counted):.3f}; marks {mean(marked):.3f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
