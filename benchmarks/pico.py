"""PICO spans on EBM-NLP, by 5-fold cross-validation: `python -m benchmarks.pico`. Training needs torch and onnx.

Token F1 against the crowd's labels, in which a comparator is an intervention. The baseline gives each word
the label that it has in a third or more of its uses in training.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from benchmarks.data import rows
from benchmarks.readings import row, scores, toolkit
from evidence.read import Reader
from evidence.read.tagger import LABELS, Tagger
from evidence.read.train import pico
from evidence.read.train.corpora import Row, gold_tokens
from evidence.read.train.fitting import folds
from medtext.pieces import encoder_table


def usual_labels(training: Sequence[Row]) -> dict[str, str]:
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for trial in training:
        for token, (_, _, label) in zip(trial["tokens"], gold_tokens(trial), strict=True):
            uses[token.lower()][label] += 1
    best = {word: max(LABELS, key=counts.__getitem__) for word, counts in uses.items()}
    return {word: label for word, label in best.items() if 3 * uses[word][label] >= uses[word].total()}


def report(
    tested: int, truth: list[str], said: dict[str, list[str]], sure: dict[str, list[bool]], covered: Counter[str]
) -> None:
    """The totals so far: each fold takes a minute."""
    row(f"{tested} abstracts, token F1", [*LABELS, "mean"])
    for name, guesses in said.items():
        f1 = [
            scores((guess == label, true == label) for guess, true in zip(guesses, truth, strict=True))[2]
            for label in LABELS
        ]
        row(name, [*f1, mean(f1)])
    row("shown spans that overlap a labelled one", [mean(sure[label]) for label in LABELS])
    row("abstracts with a span to show", [covered[label] / tested for label in LABELS])


def main() -> None:
    trials, table = rows("abstracts/ebm_nlp.jsonl.gz"), encoder_table(toolkit().folder)
    said: dict[str, list[str]] = defaultdict(list)
    truth: list[str] = []
    sure: dict[str, list[bool]] = defaultdict(list)
    covered: Counter[str] = Counter()
    tested = 0
    for training, held_out in folds(list(zip(trials, pico.examples(trials, toolkit(), table), strict=True))):
        reader, usual = Reader(toolkit()), usual_labels([trial for trial, _ in training])
        with TemporaryDirectory() as folder:
            pico.train([example for _, example in training], table, Path(folder))
            reader.tagger = Tagger(toolkit().encoder, Path(folder))
        for trial, _ in held_out:
            spans, gold = reader.read_text(" ".join(trial["tokens"])).pico, gold_tokens(trial)
            labels = {at: span.label.replace("C", "I") for span in spans for at in range(span.start, span.end)}
            truth += [label for _, _, label in gold]
            said["Curbside"] += [labels.get(start) or labels.get(end - 1, "") for start, end, _ in gold]
            said["each word's usual label"] += [usual.get(token.lower(), "") for token in trial["tokens"]]
            for span in (span for span in spans if span.sure):
                ours = labels[span.start]
                sure[ours].append(
                    any(label == ours and start < span.end and span.start < end for start, end, label in gold)
                )
            covered.update({labels[span.start] for span in spans if span.sure})
        tested += len(held_out)
        report(tested, truth, said, sure, covered)


if __name__ == "__main__":
    main()
