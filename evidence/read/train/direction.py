"""Direction of effect, learnt from Evidence Inference's doctors' labels."""

from collections.abc import Sequence

from evidence.read.cues import plain
from evidence.read.direction import Comparison, direction_features
from evidence.read.linear import LinearModel
from evidence.read.lines import line_of
from evidence.read.train.corpora import Row
from evidence.read.train.fitting import fit_classes
from evidence.reading import Direction


def comparison(row: Row) -> Comparison:
    return Comparison(*(plain(row[key]) for key in Comparison._fields))


def label(row: Row) -> Direction:
    return Direction(row["label"].removeprefix("significantly "))


def train(rows: Sequence[Row]) -> LinearModel:
    """Evidence from the papers' full text teaches as well as that from abstracts."""
    pairs = [(row, text) for row in rows for text in sorted({evidence["text"] for evidence in row["evidence"]})[:2]]
    examples = [direction_features(line_of(text), comparison(row)) for row, text in pairs]
    return fit_classes(examples, [label(row).value for row, _ in pairs], penalty=30, min_count=5)
