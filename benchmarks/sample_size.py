"""The number of participants, on Mutinda and colleagues' trials, by 5-fold cross-validation.

`python -m benchmarks.sample_size`. An abstract may have several marked totals: enrolled, and analysed.
"""

import re
from statistics import mean

from benchmarks.data import rows
from benchmarks.readings import row, shown, toolkit, with_model
from evidence.read import Reader
from evidence.read.linear import LinearModel
from evidence.read.train import size
from evidence.read.train.fitting import folds


def first_count(text: str) -> int | None:
    found = re.search(r"(\d[\d,]*) (?:\w+ ){0,2}(?:patients|women|participants|subjects)", text)
    return int(found[1].replace(",", "")) if found else None


def reader_with(model: LinearModel) -> Reader:
    return Reader(toolkit(), with_model("size", model))


def main() -> None:
    read = []
    for training, held_out in folds(rows("abstracts/trial_numbers.jsonl.gz")):
        reader = reader_with(size.train(training))
        read += [(trial, reader.read_text(trial["text"]), size.totals(trial)) for trial in held_out]
    stated = [(trial, reading, totals) for trial, reading, totals in read if totals]
    row(f"{len(stated)} abstracts with a total", ["any total", "the first"])
    for name, guesses in (
        ("Curbside", [reading.likely_sample_size for _, reading, _ in stated]),
        ('the first "N patients"', [first_count(trial["text"]) for trial, _, _ in stated]),
    ):
        pairs = [(guess, totals) for guess, (_, _, totals) in zip(guesses, stated, strict=True)]
        row(
            name,
            [mean(guess in totals for guess, totals in pairs), mean(guess == totals[0] for guess, totals in pairs)],
        )
    sizes = [reading.sample_size for _, reading, _ in read]
    shown("Shown, counting abstracts with no total", sizes, [r.sample_size in totals for _, r, totals in read])


if __name__ == "__main__":
    main()
