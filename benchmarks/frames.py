"""The PICO frame of real questions, against model-labelled frames: `python -m benchmarks.frames`.

The slot model is cross-validated in five folds. Rules and features were written from the errors in four of them; the
first is held out. A slot is right if it lacks no required term and holds no other. Only a text's first question counts.
"""

from collections.abc import Iterable, Sequence
from statistics import mean

from benchmarks.data import rows
from benchmarks.throwaway import models_folder
from classifier.ely import ElyClassifier
from classifier.frame.edits import SUBJECT_SLOTS
from classifier.frame.lists import identity
from classifier.frame.review import reviewed
from classifier.question import Frame, Term
from classifier.training.frame_labels import labelled_questions, matches
from classifier.training.frames import Case, case_of, fit_slots
from medtext.concept import Kind
from medtext.toolkit import Toolkit

FOLDS = 5
LONG = 150  # characters
COLUMNS = ("Whole frame", "Terms, any slot", "Problem", "Agents", "Outcome")


def first_of(case: Case, *kinds: Kind) -> tuple[Term, ...]:
    return tuple(phrase.term for phrase in case.setting.whole.phrases if phrase.term.kind in kinds)[:1]


def first_disease_and_drug(case: Case) -> Frame:
    return Frame(problem=first_of(case, Kind.DISEASE, Kind.SYMPTOM), intervention=first_of(case, Kind.DRUG))


def verdicts(frame: Frame, case: Case) -> tuple[bool, ...]:
    def is_right(*slots: str) -> bool:
        found = {identity(term) for slot in slots for term in getattr(frame, slot)}
        return matches(found, [one for one in case.wanted if one.slot in slots])

    whole, terms = all(map(is_right, SUBJECT_SLOTS)), is_right(*SUBJECT_SLOTS)
    return whole, terms, is_right("problem"), is_right("intervention", "comparison"), is_right("outcome")


def cross_validated(cases: Sequence[Case]) -> list[Frame]:
    heads = [fit_slots([case for at, case in enumerate(cases) if at % FOLDS != fold]) for fold in range(FOLDS)]
    return [
        case.ruled if case.is_held_back else reviewed(case.ruled, case.setting, heads[at % FOLDS])
        for at, case in enumerate(cases)
    ]


def print_row(name: str, judged: Iterable[tuple[bool, ...]]) -> None:
    shares = (
        f"{mean(column):{len(title) + 2}.3f}" for title, column in zip(COLUMNS, zip(*judged, strict=True), strict=True)
    )
    print(f"  {name:<26}{''.join(shares)}")


def main() -> None:
    toolkit = Toolkit(models_folder())
    ely = ElyClassifier(toolkit)
    cases = [case_of(labelled, toolkit, ely) for labelled in labelled_questions(lambda name: rows(f"questions/{name}"))]
    frames = {
        "First disease and drug": list(map(first_disease_and_drug, cases)),
        "The rules alone": [case.ruled for case in cases],
        "Curbside": cross_validated(cases),
    }
    parts: dict[str, Sequence[int]] = {
        "Held-out fold": range(0, len(cases), FOLDS),
        "All folds": range(len(cases)),
        "Long texts": [at for at, case in enumerate(cases) if len(case.setting.whole.text) > LONG],
    }
    for part, places in parts.items():
        print(f"{f'{part}: {len(places)}':<30}{'  '.join(COLUMNS)}")
        for name, found in frames.items():
            print_row(name, (verdicts(found[at], cases[at]) for at in places))


if __name__ == "__main__":
    main()
