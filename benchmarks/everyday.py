"""Ely type, task, view and answer type of questions as doctors type them: `python -m benchmarks.everyday`.

The questions are model-written and model-labelled, and no Ely or answer-type model was trained or tuned on them.
"""

from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from benchmarks.ely import baseline, calibration_error, open_toolkit, read_examples
from classifier.analyser import Analyser
from classifier.ely import ElyClassifier
from classifier.question import AnswerType, SubQuestion, Task, TypeGuess
from classifier.taxonomy import TAXONOMY
from classifier.training.ely_data import Example, everyday_examples
from retrieval.templates import TEMPLATES, View, view_for

SETS = ("plain_questions.tsv", "hurried_questions.tsv")


def print_types(name: str, examples: list[Example], guesses: list[tuple[tuple[TypeGuess, ...], Task]]) -> None:
    scored = [(example.code, *guess) for example, guess in zip(examples, guesses, strict=True)]
    firsts = [(types[0].probability, types[0].code == code) for code, types, _ in scored]
    figures = (
        mean(right for _, right in firsts),
        mean(code in [guess.code for guess in types] for code, types, _ in scored),
        mean(task is TAXONOMY[code].task for code, _, task in scored),
        mean(TEMPLATES[types[0].code].view is TEMPLATES[code].view for code, types, _ in scored),
        calibration_error(firsts),
    )
    print(f"  {name:12}" + "".join(f"{figure:7.3f}" for figure in figures))


def print_detection(name: str, pairs: Sequence[tuple[str, str]], wanted: str) -> None:
    labels, guesses = zip(*pairs, strict=True)
    right = pairs.count((wanted, wanted))
    print(f"  {name}: found {right} of {labels.count(wanted)}, and {guesses.count(wanted) - right} wrongly")


def print_answer_types(examples: list[Example], questions: list[SubQuestion]) -> None:
    pairs = [(e.answer_type, q.answer_type) for e, q in zip(examples, questions, strict=True) if e.answer_type]
    wanted = [label for label, _ in pairs]
    majority = max(map(wanted.count, set(wanted))) / len(wanted)
    print(f"  Answer type of {len(pairs)}: {mean(a == b for a, b in pairs):.3f} (majority {majority:.3f})")
    print_detection("Yes or no", pairs, AnswerType.BOOLEAN)


def main() -> None:
    toolkit, train = open_toolkit(), read_examples()
    analyser = Analyser(toolkit, ElyClassifier(toolkit))
    for name in SETS:
        examples = everyday_examples(Path(__file__).with_name(name))
        questions = [analyser.analyse(example.text).questions[0] for example in examples]
        print(f"{name}, {len(examples)} questions\n{'':14}  top-1  top-3   task   view    ECE")
        svm = [guess.types for _, guess in baseline(train, examples)]
        print_types("TF-IDF SVM", examples, [(types, TAXONOMY[types[0].code].task) for types in svm])
        print_types("Curbside", examples, [(question.types, question.task) for question in questions])
        views = [(TEMPLATES[e.code].view, view_for(q, TEMPLATES)) for e, q in zip(examples, questions, strict=True)]
        print_detection("Dose, which takes the answer's place", views, View.DOSE)
        print_answer_types(examples, questions)


if __name__ == "__main__":
    main()
