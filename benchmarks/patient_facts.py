"""Whether what is said to be true of the patient is true, and whether any of it is missed.

    python -m benchmarks.patient_facts

The cases are model-written and model-labelled. The baseline takes every group
and drug that the text names for the patient's, and knows no exclusions.
"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.throwaway import models_folder
from classifier.analyser import Analyser
from classifier.ely import ElyClassifier
from classifier.question import Group, Question
from classifier.words import cue
from medtext.concept import Kind
from medtext.datafiles import lines
from medtext.toolkit import Toolkit

KINDS = {"x": "Exclusions", "on": "Drugs taken", "age": "Ages", "has": "Other people's or imagined conditions"}


def stated(question: Question) -> set[str]:
    patient = question.patient
    facts = {one.group.value for one in patient.qualifiers}
    facts |= {f"x {one.term.text}" for one in patient.exclusions} | {f"on {term.text}" for term in patient.drugs}
    facts |= {f"has {term.text}" for term in patient.conditions}
    return facts | ({f"age {int(patient.age_years)}"} if patient.age_years is not None else set())


def named(question: Question) -> set[str]:
    facts = {group.value for group in Group if cue(group.value).search(question.text)}
    verbs = {Kind.DRUG: "on", Kind.DISEASE: "has"}
    return facts | {f"{verbs[one.kind]} {one.of(question.text)}" for one in question.concepts if one.kind in verbs}


def judged(found: set[str], labels: str) -> Iterator[tuple[str, str]]:
    """Each fact, and whether it is right, false or missed. Only the conditions marked "!" are judged."""
    given, found = {label.strip().lower() for label in labels.split(",")} - {""}, set(map(str.lower, found))
    true = {label for label in given if label[0] not in "!?"}
    for fact in sorted(true):
        yield fact, "right" if any(one.startswith(fact) for one in found) else "missed"
    for fact in sorted(found):
        is_open = any(label[1:] in fact for label in given if label[0] == "?")
        is_denied = any(label[1:] in fact for label in given if label[0] == "!")
        if is_denied if fact.startswith("has ") else not (is_open or fact.startswith(tuple(true))):
            yield fact, "false"


def main() -> None:
    toolkit = Toolkit(models_folder())
    analyser = Analyser(toolkit, ElyClassifier(toolkit))
    cases = [line.split("|") for line in lines(Path(__file__).with_suffix(".txt"))]
    questions = [(analyser.analyse(text.strip()), labels) for text, labels in cases]
    for name, read in (("Ours", stated), ("Baseline", named)):
        verdicts = (one for question, labels in questions for one in judged(read(question), labels))
        counts = Counter((KINDS.get(fact.split()[0], "Qualifiers"), verdict) for fact, verdict in verdicts)
        for kind in ("Qualifiers", *KINDS.values()):
            right, false, missed = (counts[kind, verdict] for verdict in ("right", "false", "missed"))
            print(f"{name}, {len(cases)} cases. {kind}: {right} right, {false} false, {missed} missed")


if __name__ == "__main__":
    main()
