"""Question or background, focus and sub-questions on the GARD requests (Roberts and colleagues, NLM).

    python -m benchmarks.decomposition

Both models are cross-validated in five folds. The two sets overlap, so a sentence is tested in the fold of the request
that holds it. Rules and features were written from the errors in three folds; the other two are held out.
"""

import zlib
from collections.abc import Sequence
from operator import eq
from statistics import mean

from benchmarks.data import rows
from benchmarks.throwaway import models_folder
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


def main() -> None:
    toolkit = Toolkit(models_folder())
    requests, sentences = rows("questions/gard_requests.jsonl"), rows("questions/gard_sentences.jsonl")
    folds = [fold_of_sentence(sentence["text"], requests) for sentence in sentences]
    enquiries = [Enquiry(request["text"], toolkit, Corrections()) for request in requests]
    choices = [focus_choice(request, toolkit) for request in requests]
    sentence_heads, focus_heads = [], []
    for fold in range(FOLDS):
        sentence_heads.append(fit_sentences([s for s, own in zip(sentences, folds, strict=True) if own != fold]))
        focus_heads.append(fit_focus([choice for at, choice in enumerate(choices) if at % FOLDS != fold]))
    foci = [find_focus(e.passage, e.parse.identifiers, focus_heads[at % FOLDS]) for at, e in enumerate(enquiries)]

    for name, part in (("All five folds", range(FOLDS)), ("Held-out folds", HELD_OUT_FOLDS)):
        tested = [(s["text"], s["label"] == "QUESTION", f) for s, f in zip(sentences, folds, strict=True) if f in part]
        places = [at for at in range(len(requests)) if at % FOLDS in part]
        print(f"{name}: {len(tested)} sentences, {len(places)} requests")
        ours = mean(asks(text, sentence_heads[fold]) == is_question for text, is_question, fold in tested)
        marks = mean(("?" in text) == is_question for text, is_question, _ in tested)
        print(f"  Question or background, accuracy  {ours:.3f}  (question mark {marks:.3f})")

        gold = [requests[at] for at in places]
        for match, exact in (("exact", True), ("overlapping", False)):
            ours = focus_f1([foci[at] for at in places], gold, exact=exact)
            first = focus_f1([first_disease(enquiries[at]) for at in places], gold, exact=exact)
            print(f"  Focus F1, {match:<22}  {ours:.3f}  (first disease named {first:.3f})")

        wanted = [sum(len(question["subquestions"]) for question in request["questions"]) for request in gold]
        found = [len(decompose(enquiries[at].passage, foci[at], sentence_heads[at % FOLDS]).questions) for at in places]
        ours = mean(map(eq, found, wanted))
        marks = mean(map(eq, [max(1, request["text"].count("?")) for request in gold], wanted))
        print(f"  Right number of sub-questions     {ours:.3f}  (counting question marks {marks:.3f})")


if __name__ == "__main__":
    main()
